/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
import { compareExact, DATES, DAY_LENGTH, NUMBERS, readDay, type Scale } from '../types/cells.js';
import { BLOCK_ROWS, type Column } from './column.js';
import type { Filter, Query } from './protocol.js';

const ACCEPTS = {
  less: (order: number) => order < 0,
  atMost: (order: number) => order <= 0,
  atLeast: (order: number) => order >= 0,
  greater: (order: number) => order > 0,
  is: (order: number) => order === 0,
  isNot: (order: number) => order !== 0,
};

/** For each row, 1 if it has the searched text in some column and passes every filter. */
export function matchRows(columns: readonly Column[], { search, filters }: Query, lang: string): Uint8Array {
  const matches = new Uint8Array(columns[0]?.length ?? 0);
  if (search) for (const column of columns) markContaining(column, search, matches);
  else matches.fill(1);
  for (const filter of filters) {
    const passes = testOf(columns[filter.column] as Column, filter, lang);
    for (let row = 0; row < matches.length; row++) if (matches[row] && !passes(row)) matches[row] = 0;
  }
  return matches;
}

/** Searches whole blocks, without regard to case. A pattern keeps positions true, which lower-casing would not. */
function markContaining(column: Column, needle: string, marks: Uint8Array): Uint8Array {
  const pattern = new RegExp(needle.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'giu');
  column.blocks.forEach(({ text, starts }, block) => {
    const firstRow = block * BLOCK_ROWS;
    for (let cell = 0; cell < starts.length - 1; cell++) {
      if (marks[firstRow + cell]) continue;
      pattern.lastIndex = starts[cell]!;
      if (!pattern.test(text)) return;
      const start = pattern.lastIndex - needle.length;
      while (starts[cell + 1]! <= start) cell++;
      if (pattern.lastIndex < starts[cell + 1]!) marks[firstRow + cell] = 1;
    }
  });
  return marks;
}

function testOf(column: Column, { operator, value }: Filter, lang: string): (row: number) => boolean {
  if (operator === 'empty' || operator === 'filled') {
    return (row) => (column.cellLength(row) === 0) === (operator === 'empty');
  }
  if (operator === 'contains' || operator === 'lacks') {
    const marks = markContaining(column, value, new Uint8Array(column.length));
    return (row) => (marks[row] === 1) === (operator === 'contains');
  }
  const accepts = ACCEPTS[operator];
  const isEquality = operator === 'is' || operator === 'isNot';
  // `420` is not the id `00420`, though `5` is the amount `5.00`.
  const scales = isEquality ? { number: [NUMBERS], date: [DATES], id: [], text: [] }[column.type] : [NUMBERS, DATES];
  const scale = scales.find(({ read }) => !Number.isNaN(read(value)));
  if (scale) {
    const orderOf = orderOnScale(column, scale, value);
    return (row) => accepts(orderOf(row));
  }
  if (isEquality)
    return (row) => accepts(Number(column.cellLength(row) !== value.length || column.cell(row) !== value));
  const { compare } = new Intl.Collator(lang);
  return (row) => column.cellLength(row) > 0 && accepts(compare(column.cell(row), value));
}

/** How a row's cell compares to `value`: below zero if it is less, and `NaN` if it is not on the scale. */
function orderOnScale(column: Column, scale: Scale, value: string): (row: number) => number {
  const bound = scale.read(value);
  if (scale === DATES && value.length === DAY_LENGTH) {
    // A bare date stands for that whole day, as the cells write it.
    return (row) => column.read(row, readDay) - bound;
  }
  const exactBound = scale.exact(value);
  return (row) => {
    const measured = column.read(row, scale.read);
    if (measured !== bound) return measured - bound;
    const cell = column.cell(row);
    return cell === value ? 0 : compareExact(scale.exact(cell), exactBound);
  };
}
