import type { DrawnPage, PageSize } from '../../../attachments/documents/pdf/drawing/drawer.js';
import type { PlacedLink, PlacedText } from '../../../attachments/documents/pdf/drawing/overlay.js';
import { isSafeLink } from '../../../markdown/urls.js';

/** A page of a map or a dense table has thousands of pieces of text, which are laid out over several frames. */
const TEXTS_AT_ONCE = 400;
/** How much of a line's height lies above its baseline. */
const ASCENT = 0.82;

export interface PageLinks {
  labelOf: (pageNumber: number) => string;
  goTo: (pageNumber: number) => void;
}

/** Lengths are shares of the page's width, so that zooming moves nothing by script. */
type ToLength = (points: number) => string;

export function pictureOf(bitmap: ImageBitmap): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: bitmap.width, height: bitmap.height });
  canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
  return canvas;
}

function textOf({ text, x, y, size, angle, stretch, endsLine }: PlacedText, length: ToLength): Node[] {
  const span = Object.assign(document.createElement('span'), { textContent: text });
  Object.assign(span.style, {
    left: length(x),
    top: length(y),
    fontSize: length(size),
    transform: `rotate(${angle}rad) scaleX(${stretch}) translateY(${-ASCENT}em)`,
  });
  return [...(text ? [span] : []), ...(endsLine ? [document.createElement('br')] : [])];
}

function linkOf({ box, url, page }: PlacedLink, length: ToLength, { labelOf, goTo }: PageLinks): Node[] {
  let link: HTMLElement;
  if (url && isSafeLink(url)) {
    link = Object.assign(document.createElement('a'), { href: url, title: url, target: '_blank', rel: 'noreferrer' });
  } else if (page) {
    link = Object.assign(document.createElement('button'), { type: 'button', title: labelOf(page) });
    link.addEventListener('click', () => goTo(page));
  } else return [];
  for (const [side, points] of Object.entries(box)) link.style.setProperty(side, length(points));
  return [link];
}

/** The unseen text and the links that lie over a page's picture. */
export function overlayOf({ texts, links }: DrawnPage, { width }: PageSize, pageLinks: PageLinks): HTMLElement {
  const length: ToLength = (points) => `${((100 * points) / width).toFixed(3)}cqw`;
  const overlay = Object.assign(document.createElement('div'), { className: 'overlay' });
  const addFrom = (start: number) => {
    const end = start + TEXTS_AT_ONCE;
    overlay.append(...texts.slice(start, end).flatMap((text) => textOf(text, length)));
    if (end < texts.length) requestAnimationFrame(() => overlay.isConnected && addFrom(end));
    else overlay.append(...links.flatMap((link) => linkOf(link, length, pageLinks)));
  };
  addFrom(0);
  return overlay;
}
