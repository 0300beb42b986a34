import { Util, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Drawing } from './drawing.js';
import { toFlows } from './flows.js';
import { toLines, type Piece } from './lines.js';
import { linesOfQuads, strikeMarker } from './struck-out.js';
import type { LineWriter } from './tables.js';

type TextContent = Awaited<ReturnType<PDFPageProxy['getTextContent']>>;
type TextItem = Extract<TextContent['items'][number], { str: string }> & Pick<Piece, 'spans'>;

/** In degrees. The lines of a scanned page lean a little, each in its own way. */
const ANGLE_STEP = 15;
/** Word's bullets, which lie in Unicode's private area. */
const SYMBOL_BULLETS = /[\uf0a7\uf0b7]/g;

interface Annotation {
  fieldName?: string;
  fieldValue?: string | string[] | null;
  subtype: string;
  quadPoints?: Float32Array | null;
  contentsObj?: { str: string };
}

/** What people typed into form fields and comments is not part of a page's content. */
function annotationText({ fieldName, fieldValue, subtype, contentsObj }: Annotation): string {
  if (fieldName && fieldValue?.length) return `[Field ${fieldName}: ${String(fieldValue)}]`;
  return contentsObj?.str && subtype !== 'Popup' && subtype !== 'Link' ? `[Comment: ${contentsObj.str}]` : '';
}

/** Not `getTextContent`, which iterates a stream in a way that WebKit lacks. */
export async function itemsOf(page: PDFPageProxy): Promise<TextItem[]> {
  const items: TextItem[] = [];
  const reader = (page.streamTextContent() as ReadableStream<TextContent>).getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    for (const item of next.value.items) if ('str' in item) items.push(item);
  }
  return items;
}

/** The pieces that run in each direction, since a sideways table or a stamp has lines of its own. */
function piecesByAngle(items: TextItem[], toPage: number[]): Piece[][] {
  const byAngle = new Map<number, Piece[]>();
  for (const { str, spans, transform, width } of items) {
    if (!str.trim()) continue;
    const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = Util.transform(toPage, transform) as number[];
    const degrees = (Math.round((Math.atan2(b, a) * 180) / Math.PI / ANGLE_STEP) * ANGLE_STEP + 360) % 360;
    const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
    const left = x * cos + y * sin;
    const text = str.replace(SYMBOL_BULLETS, '•');
    const pieces = byAngle.get(degrees) ?? [];
    pieces.push({ text, spans, left, right: left + width, baseline: y * cos - x * sin, size: Math.hypot(c, d) });
    byAngle.set(degrees, pieces);
  }
  return [...byAngle.values()];
}

function withStrikes(items: TextItem[], { letters, lines }: Drawing, annotations: Annotation[]): TextItem[] {
  const reviewed = annotations.flatMap(({ subtype, quadPoints }) =>
    subtype === 'StrikeOut' && quadPoints ? linesOfQuads(quadPoints) : [],
  );
  const mark = strikeMarker({ letters, lines: [...lines, ...reviewed] });
  return items.map((item) => {
    const [, slant, , , left = 0, y = 0] = item.transform as number[];
    const isLevel = item.dir === 'ltr' && slant === 0;
    return isLevel ? { ...item, spans: mark(item.str, { left, right: left + item.width, y }) } : item;
  });
}

export async function pageText(page: PDFPageProxy, drawing: Drawing, writer: LineWriter): Promise<string> {
  const annotations = (await page.getAnnotations()) as Annotation[];
  const items = withStrikes(await itemsOf(page), drawing, annotations);
  const isVertical = ({ dir }: TextItem) => dir === 'ttb';
  const { transform } = page.getViewport({ scale: 1 / page.userUnit });
  const flows = piecesByAngle(
    items.filter((item) => !isVertical(item)),
    transform,
  ).flatMap(toFlows);
  return [
    ...flows.map((flow) => writer.textOf(toLines(flow))),
    items.flatMap((item) => (isVertical(item) ? item.str + (item.hasEOL ? '\n' : '') : [])).join(''),
    ...annotations.map(annotationText),
  ]
    .filter(Boolean)
    .join('\n');
}
