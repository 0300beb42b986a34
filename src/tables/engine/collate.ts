/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
import { type Column } from './column.js';
import { letterWeights, type Weights } from './letter-weights.js';
import { forEachTie, sortByKeys } from './radix.js';

/**
 * Sorts `rows` in place and stably, as a collator for `lang` would sort their cells.
 *
 * A collator needs seconds for a million texts, so they are sorted by the weights of their letters instead. The
 * collator then places only the rows for which those are not the whole truth, in a list that is nearly in order.
 */
export function collate(column: Column, rows: Uint32Array, lang: string, direction: number): void {
  const { compare } = new Intl.Collator(lang);
  const byText = (a: number, b: number) => {
    const [first, second] = [column.cell(a), column.cell(b)];
    return (first === second ? 0 : compare(first, second) * direction) || a - b;
  };
  const weights = letterWeights(column, rows, lang);
  sortByWeights(column, rows, weights, direction, (tied) => resort(tied, byText));
  if (weights.irregularRows.length === 0) return;

  /** From 1, and 0 for a row that only the collator can place. */
  const ranks = new Uint32Array(column.length);
  for (let at = 0; at < rows.length; at++) ranks[rows[at]!] = at + 1;
  for (const row of weights.irregularRows) ranks[row] = 0;
  resort(rows, (a, b) => (ranks[a] && ranks[b] ? ranks[a] - ranks[b] : byText(a, b)));
}

/** An array's sort makes use of the order that is already there; a typed array's does not. */
function resort(rows: Uint32Array, compare: (a: number, b: number) => number): void {
  const list = new Array<number>(rows.length);
  for (let at = 0; at < rows.length; at++) list[at] = rows[at]!;
  rows.set(list.sort(compare));
}

/** Sorts by as many letters as fit in a double, then each tie by the next ones. `finish` gets those that stay tied. */
function sortByWeights(
  column: Column,
  rows: Uint32Array,
  { of, radix }: Weights,
  direction: number,
  finish: (tied: Uint32Array) => void,
): void {
  const lettersPerKey = Math.floor(52 / Math.log2(radix));
  const allKeys = new Float64Array(rows.length);
  let skipped = 0;
  const keyOf = (text: string, start: number, end: number) => {
    let key = 0;
    for (let at = start + skipped, last = at + lettersPerKey; at < last; at++) {
      key = key * radix + (at < end ? of[text.charCodeAt(at)]! : 0);
    }
    return key * direction + 0;
  };

  const ties = [{ start: 0, end: rows.length, depth: 0 }];
  for (let tie = ties.pop(); tie; tie = ties.pop()) {
    const { start: offset, depth } = tie;
    const part = rows.subarray(offset, tie.end);
    const keys = allKeys.subarray(offset, tie.end);
    skipped = depth;
    for (let at = 0; at < keys.length; at++) keys[at] = column.read(part[at]!, keyOf);
    sortByKeys(part, keys);
    forEachTie(keys, (start, end) => {
      const hasEnded = keys[start]! % radix === 0;
      if (hasEnded) finish(part.subarray(start, end));
      else ties.push({ start: offset + start, end: offset + end, depth: depth + lettersPerKey });
    });
  }
}
