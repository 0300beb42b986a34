import { POWERS_OF_TEN, readDate, readNumber, SAFE_DIGITS, type ColumnType } from './cells.js';

/** Calls back with the span of each cell of a column, until the callback returns `false`. */
export type CellWalk = (visit: (text: string, start: number, end: number) => boolean) => void;

const PHONE_DIGITS = 10;
const UNSAFE_FROM = 10 ** SAFE_DIGITS;
const CODE_NAME =
  /(?:^|[^a-z])(?:(?:tele)?phone|tel|mobile|fax|msisdn|zip|postal|postcode|plz|telefon)(?:[^a-z]*(?:no|number|code))?$|téléphone$|电话$|手机号?$|号码$|邮编$/i;

/** Whether reading this decimal as a number would lose a plus sign, a leading zero or the end of an integer. */
function isCode(text: string, start: number, end: number, value: number): boolean {
  const first = text[start] === '-' ? start + 1 : start;
  if (text[first] === '+' || (text[first] === '0' && end > first + 1 && text[first + 1] !== '.')) return true;
  return Math.abs(value) >= UNSAFE_FROM && !/[.e]/i.test(text.slice(start, end));
}

/** A column is a number or a date only if every cell that is not empty is one. */
export function inferType(name: string, walk: CellWalk): ColumnType {
  const seen = { numbers: 0, dates: 0, text: 0, codes: 0, wholes: 0 };
  const wholesByLength = new Array<number>(SAFE_DIGITS + 1).fill(0);
  walk((text, start, end) => {
    if (start === end) return true;
    const value = seen.dates ? NaN : readNumber(text, start, end);
    if (!Number.isNaN(value)) {
      seen.numbers++;
      if (isCode(text, start, end, value)) seen.codes++;
      // Written with no sign, point or exponent, a number has as many digits as characters.
      else if (Number.isInteger(value) && value >= (POWERS_OF_TEN[end - start - 1] ?? Infinity)) {
        seen.wholes++;
        wholesByLength[end - start] = (wholesByLength[end - start] ?? 0) + 1;
      }
    } else if (!seen.numbers && !Number.isNaN(readDate(text, start, end))) seen.dates++;
    else seen.text++;
    return !seen.text;
  });
  if (seen.text || !(seen.numbers || seen.dates)) return 'text';
  if (seen.dates) return 'date';
  // Quantities vary in length, while phone and account numbers are long and nearly all alike.
  const isPhoneLike = Math.max(...wholesByLength.slice(PHONE_DIGITS)) >= seen.numbers * 0.9;
  return seen.codes || isPhoneLike || (seen.wholes && CODE_NAME.test(name)) ? 'id' : 'number';
}

export const inferTypeOfCells = (name: string, cells: readonly string[]): ColumnType =>
  inferType(name, (visit) => cells.every((cell) => visit(cell, 0, cell.length)));
