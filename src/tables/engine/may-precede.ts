/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
// Quick tests that keep every row which sorts before a given one, and few others.
import { placeOf } from '../../shared/place-of.js';
import { decimalMarkIn, isDateType } from '../types/reading.js';
import type { CellSkipper, CellTest } from './column.js';
import { Initials } from './initials.js';
import { amountsPast, datesPast, timesPast } from './past-patterns.js';
import { literalPattern } from './protocol.js';
import type { Ordering } from './sort.js';
import { Turns } from './turns.js';

/** So many cells show how a column writes its amounts. */
const EXAMPLES = 64;

/** With a line break in it, a pattern could take two cells for one. */
const suitsPattern = (cell: string) => /^.{1,80}$/.test(cell);

/**
 * A test that `bound` passes, and every row that `sortRows` puts before it. Of the cells that equal its own, those later
 * in the file fail, since a column of few values has a great many.
 */
export function mayPrecede(bound: number, ordering: Ordering): CellTest {
  const { column } = ordering;
  const { scale } = column;
  if (column.cellLength(bound) === 0) return (_, start, end, row) => start < end || row <= bound;
  if (!scale) return column.isMissing(bound) ? () => true : byText(bound, ordering);
  return Number.isNaN(column.value(bound)) ? () => true : byValue(bound, ordering);
}

/** Gets past cells that would fail `mayPrecede`: empty ones, and those whose digits or first letters show it. */
export function skipPast(bound: number, ordering: Ordering): CellSkipper | undefined {
  if (ordering.column.isMissing(bound)) return undefined;
  return ordering.column.scale ? skipByDigits(bound, ordering) : skipByInitial(bound, ordering);
}

function skipByInitial(bound: number, { column, direction, lang }: Ordering): CellSkipper {
  const initials = new Initials(column.cell(bound), direction, lang);
  return ({ text, starts }, first) => {
    let cell = first;
    for (; cell < starts.length - 1; cell++) {
      const isEmpty = starts[cell + 1] === starts[cell]! + 1;
      if (!isEmpty && !initials.isPast(text.charCodeAt(starts[cell]!))) break;
    }
    return cell;
  };
}

function skipByDigits(bound: number, ordering: Ordering): CellSkipper | undefined {
  const patterns = patternsPast(bound, ordering);
  if (patterns.length === 0) return undefined;
  const runOf = (cells: string[]) => new RegExp(`(?:(?:${cells.join('|')}|)[\\n"])*`, 'y');
  const [before, after] = [runOf(patterns), runOf([...patterns, literalPattern(ordering.column.cell(bound))])];
  return ({ text, starts }, cell, row) => {
    const run = row > bound ? after : before;
    run.lastIndex = starts[cell]!;
    run.test(text);
    // A run may end inside a cell, at a line break or a quote.
    return placeOf(run.lastIndex + 1, starts, cell) - 1;
  };
}

function patternsPast(bound: number, { column, direction }: Ordering): string[] {
  const { scale, format } = column;
  const [cell, value] = [column.cell(bound), column.value(bound)];
  if (!scale || Number.isNaN(value) || !suitsPattern(cell)) return [];
  if (isDateType(format.type)) return datesPast(cell, value, direction);
  if (format.type === 'time' || format.type === 'duration') return timesPast(cell, direction);
  const rows = Array.from({ length: EXAMPLES }, (_, at) => Math.floor((at * column.length) / EXAMPLES));
  const examples = rows.map((row) => column.cell(row)).filter(suitsPattern);
  return amountsPast(scale.exact(cell), direction, decimalMarkIn(format), examples);
}

function byValue(bound: number, { column, direction }: Ordering): CellTest {
  const boundCell = column.cell(bound);
  const limit = column.value(bound) * direction;
  return (text, start, end, row) => {
    const key = column.valueIn(text, start, end, row) * direction;
    // Two long decimals may share a double and still differ.
    return key < limit || (key === limit && (row <= bound || text.slice(start, end) !== boundCell));
  };
}

function byText(bound: number, { column, direction, lang }: Ordering): CellTest {
  const { compare } = new Intl.Collator(lang);
  const boundCell = column.cell(bound);
  const units = Uint16Array.from(boundCell.split(''), (unit) => unit.charCodeAt(0));
  const turns = new Turns(boundCell, direction, lang);
  return (text, start, end, row) => {
    const most = Math.min(end - start, units.length);
    let shared = 0;
    while (shared < most && text.charCodeAt(start + shared) === units[shared]) shared++;
    if (shared === end - start && shared === units.length) return row <= bound;
    if (start === end || turns.leadsPast(shared, text, start + shared, end)) return false;
    return compare(text.slice(start, end), boundCell) * direction <= 0;
  };
}
