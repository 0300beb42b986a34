import { guard } from 'lit/directives/guard.js';
import type { ImageBlock } from '../../../chat/messages.js';
import { drawScaled } from '../../../attachments/draw-scaled.js';

async function paint(canvas: HTMLCanvasElement, { data, mimeType }: ImageBlock, maxSide: number): Promise<void> {
  const binary = atob(data);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const bitmap = await createImageBitmap(new Blob([bytes], { type: mimeType }));
  drawScaled(bitmap, canvas, Math.min(1, maxSide / Math.max(bitmap.width, bitmap.height)));
  bitmap.close();
}

/** An image block on a canvas, because a strict CSP allows neither `data:` nor `blob:` in an `<img>`. */
export const picture = (block: ImageBlock, maxSide: number, label?: string): unknown =>
  guard([block.data, label], () => {
    const canvas = document.createElement('canvas');
    if (label) Object.assign(canvas, { role: 'img', ariaLabel: label });
    // A damaged image from a host or an imported chat stays blank.
    paint(canvas, block, maxSide).catch(() => undefined);
    return canvas;
  });
