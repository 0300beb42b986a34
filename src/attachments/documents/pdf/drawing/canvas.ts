// What pdf.js takes from a document, for a worker that has none.

type TransferMap = Uint8Array | null;
type ToAlpha = (red: number, green: number, blue: number, alpha: number) => number;

interface Surface {
  canvas: OffscreenCanvas;
  context: OffscreenCanvasRenderingContext2D;
}

export function surface(width: number, height: number): Surface {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new RangeError(`No canvas of ${width} by ${height} could be made.`);
  return { canvas, context };
}

function toAlphaMask(mask: OffscreenCanvas, [x = 0, y = 0, width = 1, height = 1]: number[], toAlpha: ToAlpha) {
  const { canvas, context } = surface(width, height);
  context.drawImage(mask, -x, -y);
  const image = context.getImageData(0, 0, width, height);
  const { data } = image;
  for (let at = 0; at < data.length; at += 4) {
    data[at + 3] = toAlpha(data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0, data[at + 3] ?? 0);
  }
  context.putImageData(image, 0, 0);
  return canvas;
}

/**
 * The options of `getDocument` that make it draw in a worker. pdf.js applies a soft mask by asking for an SVG filter
 * and then drawing the mask. A worker has no such filters, so that one drawing is filtered here.
 */
export function offscreenOptions(): { ownerDocument: HTMLDocument; CanvasFactory: object; FilterFactory: object } {
  let nextMask: ToAlpha | undefined;
  const filterNextMask = (toAlpha: ToAlpha, map: TransferMap) => {
    nextMask = map ? (...pixel) => map[Math.round(toAlpha(...pixel))] ?? 0 : toAlpha;
    return 'none';
  };

  class FilterFactory {
    addAlphaFilter = (map: TransferMap) => filterNextMask((_red, _green, _blue, alpha) => alpha, map);
    addLuminosityFilter = (map: TransferMap) =>
      filterNextMask((red, green, blue) => 0.3 * red + 0.59 * green + 0.11 * blue, map);
    addFilter = () => 'none';
    destroy = () => undefined;
  }

  class CanvasFactory {
    create(width: number, height: number): Surface {
      const { canvas, context } = surface(width, height);
      const draw = context.drawImage.bind(context) as (image: CanvasImageSource, ...place: number[]) => void;
      context.drawImage = (image: CanvasImageSource, ...place: number[]) => {
        const toAlpha = nextMask;
        nextMask = undefined;
        if (toAlpha) draw(toAlphaMask(image as OffscreenCanvas, place, toAlpha), ...place.slice(4));
        else draw(image, ...place);
      };
      return { canvas, context };
    }

    reset({ canvas }: Surface, width: number, height: number): void {
      Object.assign(canvas, { width, height });
    }

    destroy(used: Surface): void {
      this.reset(used, 0, 0);
    }
  }

  const { fonts } = globalThis as { fonts?: FontFaceSet };
  return { ownerDocument: { fonts } as HTMLDocument, CanvasFactory, FilterFactory };
}
