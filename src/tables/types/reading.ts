// The one reading of a cell, given its column's format. Cells themselves are never rewritten.
import { plainAmount, splitAmount } from './amounts.js';
import type { ColumnFormat, DecimalMark, TypeName } from './column-type.js';
import { plainDate } from './dates.js';
import { exactDecimal, readDecimal, SAFE_DIGITS, type CellReader, type ExactDecimal } from './decimal.js';
import { readInstant, readWallClock } from './iso-dates.js';
import { amountRule, readingByLayout, timeRule } from './layouts.js';
import { millisecondsOf, plainDuration, plainTime } from './times.js';

const MISSING = /^(?:[-–—]+|\*+|[.?]|\.\.\.?|n\/?a|n\.a\.|#n\/a|#nv|nan|nat|null|none|nil|\\n|k\.\s?a\.)?$/i;

/** Whether a cell is blank, or says that there is no value. In a column of text, `NA` may well be Namibia. */
export const isMissing = (cell: string, type?: TypeName): boolean =>
  cell === '' || (type !== 'text' && MISSING.test(cell.trim()));

export const isDateType = (type: TypeName): boolean => type === 'date' || type === 'datetime';

/** Whether adding values up means anything. */
export const isQuantity = (type: TypeName): boolean => type === 'number' || type === 'percent' || type === 'duration';

export const decimalMarkIn = ({ type, decimal = '.' }: ColumnFormat): DecimalMark => (type === 'id' ? '.' : decimal);

/** How the cells of a column are put in order: by a double, and where two doubles are equal, by what they lost. */
export interface Scale {
  /** A number's value, or the milliseconds of a date, time or duration. `NaN` if the cell is missing or does not fit. */
  read: CellReader;
  /** The same, but with a date's zone ignored. */
  readAsWritten: CellReader;
  /** The quick part of `read`, which gives `NaN` for a cell that is not written as a program would. */
  readPlain?: CellReader;
  /** Cells up to this length lose nothing. */
  safeLength: number;
  exact: (cell: string) => ExactDecimal;
}

function plainNumber(cell: string, { type, decimal = '.', currency }: ColumnFormat): string | undefined {
  if (type !== 'percent' && decimal === '.' && !Number.isNaN(readDecimal(cell))) return cell;
  const amount = splitAmount(cell);
  if (!amount) return undefined;
  const { unit } = amount;
  const plain = plainAmount(amount, decimal);
  // Among percentages, a bare 0.5 could be a half or half a percent.
  if (type === 'percent') return unit === '%' || (unit === '' && Number(plain) === 0) ? plain : undefined;
  return unit === '' || (currency ? unit === currency : unit !== '%') ? plain : undefined;
}

/**
 * A cell as a program would write it: `-1234.50`, `2024-03-01T09:00:00`, `36:00:00` or `true`. Text and ids stay as
 * they are. Gives `undefined` for a cell that is missing or does not fit.
 */
export function plainCell(cell: string, format: ColumnFormat): string | undefined {
  switch (format.type) {
    case 'number':
    case 'percent':
      return plainNumber(cell, format);
    case 'date':
    case 'datetime':
      return plainDate(cell, format.order, format.lastYear);
    case 'time':
      return plainTime(cell);
    case 'duration':
      return plainDuration(cell);
    case 'boolean':
      return /^(?:true|false)$/i.exec(cell.trim())?.[0].toLowerCase();
    case 'id':
    case 'text':
      return isMissing(cell, format.type) ? undefined : cell;
  }
}

/** Most cells are plain, and need no more than `readPlain`. */
const either =
  (readPlain: CellReader, readWritten: CellReader): CellReader =>
  (text, start, end) => {
    const value = readPlain(text, start, end);
    return Number.isNaN(value) ? readWritten(text, start, end) : value;
  };

/** The scale of a column, or `undefined` for one that sorts by alphabet. */
export function scaleOf(format: ColumnFormat): Scale | undefined {
  const { type } = format;
  if (type === 'text' || type === 'boolean') return undefined;
  const plainOf = (cell: string) => (type === 'id' ? cell.trim() : plainCell(cell, format));

  /** Reads a cell by way of its plain form. */
  const measuring = (measure: (plain: string) => number) => (cell: string) => {
    const plain = plainOf(cell);
    return plain === undefined ? NaN : measure(plain);
  };
  const readingTimes = (measure: (plain: string) => number) => {
    const read = measuring(measure);
    return readingByLayout(read, (cell) => timeRule(cell, read));
  };
  const fractionOf = (cell: string) => exactDecimal(/\.\d+/.exec(plainOf(cell) ?? '')?.[0] ?? '0');

  if (isDateType(type)) {
    const safeLength = '2000-01-01T00:00:00.000000'.length;
    const read = either(readInstant, readingTimes(readInstant));
    const readAsWritten = either(readWallClock, readingTimes(readWallClock));
    return { read, readAsWritten, readPlain: readInstant, safeLength, exact: fractionOf };
  }
  if (type === 'time' || type === 'duration') {
    const read = readingTimes(millisecondsOf);
    return { read, readAsWritten: read, safeLength: Infinity, exact: (cell) => exactDecimal(String(read(cell))) };
  }
  const decimal = decimalMarkIn(format);
  const mark = decimal.charCodeAt(0);
  const readWritten: CellReader =
    type === 'id'
      ? (text, start, end) => readDecimal(text.slice(start, end).trim())
      : readingByLayout(measuring(Number), (cell) => amountRule(cell, plainOf(cell) ?? ''));
  const read =
    type === 'percent' ? readWritten : either((text, start, end) => readDecimal(text, start, end, mark), readWritten);
  return {
    read,
    readAsWritten: read,
    readPlain: type !== 'percent' && decimal === '.' ? readDecimal : undefined,
    safeLength: SAFE_DIGITS,
    exact: (cell) => exactDecimal(plainOf(cell) ?? ''),
  };
}
