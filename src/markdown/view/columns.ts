import type { MarkdownBlock } from '../parse/blocks.js';

const WIDEST = 40;

/** In widths of a digit, without link targets. Capitals are a little wider, and East Asian characters twice as wide. */
function widthOf(source: string): number {
  const text = source.replace(/\]\([^)]*\)|[*`[]/g, '').slice(0, WIDEST);
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return Math.min(WIDEST, Math.ceil(text.length + count(/[\u1100-\uffff]/g) + count(/[A-Z%@mw]/g) * 0.4));
}

export const widest = (a: number[], b: number[]): number[] => a.map((width, column) => Math.max(width, b[column] ?? 0));

/** How wide each column must be for `rows`, judged by their text so that nothing has to be laid out. */
export const columnWidths = (rows: MarkdownBlock[]): number[] =>
  rows.map(({ children }) => children.map(({ source }) => widthOf(source))).reduce(widest);

/** The custom properties that give every row of a long table the same columns. */
export function columnProperties(widths: number[]): Record<string, string> {
  // Long text may wrap; short values must not.
  const least = widths.map((width) => Math.min(width, WIDEST * 0.6) + 1);
  return {
    '--_columns': widths
      .map((width, column) => `minmax(calc(${least[column] ?? 0}ch + var(--_6)), ${width + 4}fr)`)
      .join(' '),
    '--_least': `calc(${least.reduce((sum, width) => sum + width)}ch + ${widths.length} * var(--_6))`,
  };
}
