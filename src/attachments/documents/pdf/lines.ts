import { joinSpans, type Span } from '../marks.js';

/** A stretch of text on a page, turned so that it runs to the right. `baseline` grows down the page. */
export interface Piece {
  text: string;
  /** The same text, if some of it is struck out. */
  spans?: Span[];
  left: number;
  right: number;
  baseline: number;
  size: number;
}

/** Text with no wide gap in it: a line of prose, or of a table's cell. */
export interface Phrase {
  text: string;
  left: number;
  right: number;
}

export interface Line {
  baseline: number;
  size: number;
  phrases: Phrase[];
}

// As shares of the font's size.
const WORD_GAP = 0.13;
const NUMBER_GAP = 0.65;
const COLUMN_GAP = 0.9;
const SCRIPT_SHIFT = 0.12;
const SAME_SIZE_SHIFT = 0.25;
const LINE_REACH = 0.55;
/** Text that is this much smaller is no mark on a line: it stands beside a watermark or a large initial. */
const SMALLEST_SCRIPT = 0.4;

const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/gu;
const LIST_LABEL = /^(?:[•◦▪■●○‣·*–\uf020-\uf0ff-]|\(?(?:\d{1,2}|[a-z]|[ivx]+)[.)]|\[\d+\])$/iu;

export function onOneBaseline(a: Pick<Piece, 'baseline' | 'size'>, b: Pick<Piece, 'baseline' | 'size'>): boolean {
  const [small, large] = [Math.min(a.size, b.size), Math.max(a.size, b.size)];
  return Math.abs(a.baseline - b.baseline) <= LINE_REACH * (small < large * SMALLEST_SCRIPT ? small : large);
}

export function startsColumn(before: Piece, piece: Piece): boolean {
  const gap = Math.max(piece.left - before.right, before.left - piece.right) / Math.max(before.size, piece.size);
  return gap > (/\d$/.test(before.text) && /^[-\d]/.test(piece.text) ? NUMBER_GAP : COLUMN_GAP);
}

/** Some programs make text bold by printing it twice. */
const repeats = (a: Piece, b: Piece) => a.text === b.text && Math.abs(a.left - b.left) < (a.right - a.left) / 10;

function markOf(piece: Piece, base: Piece): Span['mark'] {
  const rise = (base.baseline - piece.baseline) / base.size;
  if (Math.abs(rise) < (piece.size < base.size * 0.9 ? SCRIPT_SHIFT : SAME_SIZE_SHIFT)) return undefined;
  return rise > 0 ? 'raised' : 'lowered';
}

function toPhrase(pieces: Piece[]): Phrase {
  const letters = pieces.map(({ text }) => text).join('');
  const isRightToLeft = (letters.match(RIGHT_TO_LEFT)?.length ?? 0) > (letters.match(/\p{L}/gu)?.length ?? 0) / 2;
  const ordered = isRightToLeft ? pieces.toReversed() : pieces;
  const base = ordered.reduce((largest, piece) => (piece.size > largest.size * 1.05 ? piece : largest));

  const spansOf = (piece: Piece) => piece.spans ?? [{ text: piece.text, mark: markOf(piece, base) }];
  const spans = ordered.flatMap((piece, index): Span[] => {
    const own = spansOf(piece);
    const before = ordered[index - 1];
    if (!before) return own;
    const gap = isRightToLeft ? before.left - piece.right : piece.left - before.right;
    // Text that lies over other text is not part of it either.
    const isApart = Math.abs(gap) > base.size * (gap > 0 ? WORD_GAP : COLUMN_GAP);
    const mark = own[0]?.mark === spansOf(before).at(-1)?.mark ? own[0]?.mark : undefined;
    return isApart ? [{ text: ' ', mark }, ...own] : own;
  });
  const right = pieces.reduce((most, piece) => Math.max(most, piece.right), -Infinity);
  return { text: joinSpans(spans), left: pieces[0]?.left ?? right, right };
}

function toPhrases(pieces: Piece[]): Phrase[] {
  const groups: Piece[][] = [];
  let furthest: Piece | undefined;
  for (const piece of pieces.toSorted((a, b) => a.left - b.left)) {
    if (furthest && repeats(furthest, piece)) continue;
    if (!furthest || startsColumn(furthest, piece)) groups.push([]);
    groups.at(-1)?.push(piece);
    if (!furthest || piece.right > furthest.right) furthest = piece;
  }
  const phrases = groups.map(toPhrase);
  const [label, item] = phrases;
  const isListItem = label && item && phrases.length === 2 && LIST_LABEL.test(label.text);
  return isListItem ? [{ text: `${label.text} ${item.text}`, left: label.left, right: item.right }] : phrases;
}

/** From the top down, in whatever order the pieces were drawn. */
export function toLines(pieces: readonly Piece[]): Line[] {
  const lines: { baseline: number; size: number; pieces: Piece[] }[] = [];
  // Large and long pieces set the lines, and raised marks then join the nearest.
  const byWeight = pieces.toSorted((a, b) => Math.round(b.size) - Math.round(a.size) || b.text.length - a.text.length);
  for (const piece of byWeight) {
    const distance = (line: Pick<Line, 'baseline'>) => Math.abs(line.baseline - piece.baseline);
    const [nearest] = lines.filter((line) => onOneBaseline(line, piece)).sort((a, b) => distance(a) - distance(b));
    if (nearest) nearest.pieces.push(piece);
    else lines.push({ baseline: piece.baseline, size: piece.size, pieces: [piece] });
  }
  return lines
    .sort((a, b) => a.baseline - b.baseline)
    .map(({ baseline, size, pieces }) => ({ baseline, size, phrases: toPhrases(pieces) }));
}
