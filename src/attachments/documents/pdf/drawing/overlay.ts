// What lies over a page's picture: its text, to be selected, and its links. Lengths are in points, from the top left.
import { Util, type PDFDocumentProxy, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { itemsOf } from '../page.js';
import { surface } from './canvas.js';

export interface PlacedText {
  text: string;
  x: number;
  /** Of the baseline. */
  y: number;
  size: number;
  /** In radians. */
  angle: number;
  /** What makes the text, in a sans-serif font, as wide as it is on the page. */
  stretch: number;
  endsLine: boolean;
}

export interface PlacedLink {
  box: { left: number; top: number; width: number; height: number };
  url?: string;
  page?: number;
}

interface LinkAnnotation {
  subtype: string;
  rect: number[];
  url?: string;
  dest?: string | unknown[];
}

const MEASURED_SIZE = 100;

export async function placeText(page: PDFPageProxy): Promise<PlacedText[]> {
  const toPage = page.getViewport({ scale: 1 }).transform;
  const ruler = Object.assign(surface(1, 1).context, { font: `${MEASURED_SIZE}px sans-serif` });
  return (await itemsOf(page)).map(({ str: text, transform, width, height, dir, hasEOL }) => {
    const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = Util.transform(toPage, transform) as number[];
    const size = Math.hypot(c, d);
    const isVertical = dir === 'ttb';
    const natural = (ruler.measureText(text).width * size) / MEASURED_SIZE;
    const stretch = ((isVertical ? height : width) * page.userUnit) / natural;
    const angle = Math.atan2(b, a) + (isVertical ? Math.PI / 2 : 0);
    return { text, x, y, size, angle, stretch: Number.isFinite(stretch) ? stretch : 1, endsLine: hasEOL };
  });
}

async function pageOf(destination: LinkAnnotation['dest'], pdf: PDFDocumentProxy): Promise<number | undefined> {
  const [target] = ((typeof destination === 'string' ? await pdf.getDestination(destination) : destination) ?? []) as (
    number | { num: number; gen: number }
  )[];
  if (target === undefined) return undefined;
  return 1 + (typeof target === 'number' ? target : await pdf.getPageIndex(target));
}

export async function placeLinks(page: PDFPageProxy, pdf: PDFDocumentProxy): Promise<PlacedLink[]> {
  const viewport = page.getViewport({ scale: 1 });
  const links = ((await page.getAnnotations()) as LinkAnnotation[]).filter(({ subtype }) => subtype === 'Link');
  const place = async ({ rect, url, dest }: LinkAnnotation) => {
    const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = viewport.convertToViewportRectangle(rect) as number[];
    const box = { left: Math.min(x1, x2), top: Math.min(y1, y2), width: Math.abs(x2 - x1), height: Math.abs(y2 - y1) };
    return { box, url, page: await pageOf(dest, pdf).catch(() => undefined) };
  };
  return Promise.all(links.map(place));
}
