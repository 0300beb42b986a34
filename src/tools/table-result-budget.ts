import { asStored } from '../tables/csv/writer.js';

export const jsonLength = (value: unknown): number => JSON.stringify(value).length;

/** At most `length` of `text`, starting at `from`, and an ellipsis if more follows. */
export function clip(text: string, length: number, from = 0): string {
  // A cut inside a surrogate pair moves to its start, so consecutive pieces still meet.
  const cut = (at: number) => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at);
  return asStored(text.slice(cut(from), cut(from + length))) + (from + length < text.length ? '…' : '');
}

/** The leading items that come to at most `budget` characters as a JSON array. */
export function takeWithin<T>(items: readonly T[], budget: number): T[] {
  let used = 1;
  const over = items.findIndex((item) => (used += jsonLength(item) + 1) > budget);
  return items.slice(0, over === -1 ? undefined : over);
}

/** The greatest cell length, halving from `longest`, at which `row` fits in `budget`. 0 if there is none. */
export function cellLengthWithin(row: readonly string[], budget: number, longest: number, from = 0): number {
  let length = longest;
  while (length > 0 && jsonLength([row.map((cell) => clip(cell, length, from))]) > budget) length >>= 1;
  return length;
}
