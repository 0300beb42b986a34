import type { Line, Phrase } from './lines.js';

export type Extent = Pick<Phrase, 'left' | 'right'>;

interface Column extends Extent {
  /** The first and last row that have text in it. */
  first: number;
  last: number;
  hasDigits: boolean;
}

export const overlap = (a: Extent, b: Extent): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);
export const hasColumns = (line?: Line): boolean => (line?.phrases.length ?? 0) > 1;

function widen(column: Column, other: Column): void {
  column.left = Math.min(column.left, other.left);
  column.right = Math.max(column.right, other.right);
  column.first = Math.min(column.first, other.first);
  column.last = Math.max(column.last, other.last);
  column.hasDigits ||= other.hasDigits;
}

/** A heading set to the left may not reach over its numbers, which are set to the right. */
function joinHeadings(columns: Column[]): Column[] {
  return columns.filter((heading, index) => {
    if (heading.first < heading.last || heading.hasDigits) return true;
    const body = [columns[index + 1], columns[index - 1]].find((column) => column && column.first > heading.last);
    if (body) widen(body, heading);
    return !body;
  });
}

/** Narrow cells come first, so that one which spans several columns does not make one of them. */
export function columnsOf(lines: readonly Line[]): Extent[] {
  const rows = lines.filter(hasColumns);
  const cells = rows
    .flatMap(({ phrases }, row) =>
      phrases.map(({ left, right, text }) => ({ left, right, first: row, last: row, hasDigits: /\d/.test(text) })),
    )
    .sort((a, b) => a.right - a.left - (b.right - b.left));
  const columns: Column[] = [];
  for (const cell of cells) {
    const [column, second] = columns.filter((each) => overlap(each, cell) > 0);
    if (!column) columns.push(cell);
    else if (!second) widen(column, cell);
  }
  return joinHeadings(columns.sort((a, b) => a.left - b.left));
}

/**
 * pdf.js joins cells that are only a space apart. This parts them again where other rows show the columns, but leaves
 * words that run on across a wide gap, as a title does.
 */
export function partCells(phrase: Phrase, columns: readonly Extent[], fontSize: number): Phrase[] {
  const spanned = columns.filter((column) => overlap(column, phrase) > 0);
  const [first, second] = spanned;
  if (!first || !second) return [phrase];
  const words = [...phrase.text.matchAll(/\S+/g)];
  const isTight = second.left - first.right < fontSize;
  if (!isTight && words.length !== spanned.length && /\p{L}/u.test(phrase.text)) return [phrase];
  const letterWidth = (phrase.right - phrase.left) / phrase.text.length;
  return words.map(({ 0: text, index }) => {
    // Only its middle, since the widths of letters are guessed.
    const middle = phrase.left + (index + text.length / 2) * letterWidth;
    return { text, left: middle - 0.5, right: middle + 0.5 };
  });
}

/** The first column that a phrase reaches into, or else the nearest. */
export function indexIn(columns: readonly Extent[], phrase: Extent): number {
  const overlaps = columns.map((column) => overlap(column, phrase));
  const first = overlaps.findIndex((length) => length > 0);
  return first >= 0 ? first : overlaps.indexOf(Math.max(...overlaps));
}

/** Whether each of these columns lies under one of an earlier table, and under no other. */
export function continues(columns: readonly Extent[], earlier: readonly Extent[]): boolean {
  const matches = columns.map((column) => earlier.filter((each) => overlap(each, column) > 0));
  return matches.every(({ length }) => length === 1) && new Set(matches.flat()).size === columns.length;
}
