// DuckDB's text for a value, as the cell of a table. Both engines cast every value to text, so nothing is rounded.
import type { ColumnType } from '../types/column-type.js';
import { SAFE_DIGITS } from '../types/decimal.js';

export type Cell = string | null;

export interface ResultColumn {
  type: ColumnType | null;
  toCell?: (text: string) => string;
}

/** Up to this scale, zeros at the end are kept, as in `0.30`. */
const PADDED_PLACES = 6;
/** The last digits of a double that has just missed a shorter decimal. In a larger number they may be cents. */
const NOISE = /^-?\d{1,11}\.\d*(?:(?:0{4}|9{4})\d{1,3}|(?:00|99)\d)$/;
const MIDNIGHT = ' 00:00:00';

const withLeadingZero = (text: string) => text.replace(/^(-?)\./, '$10.');
const withoutPadding = (text: string) => withLeadingZero(text).replace(/\.0*$|(?<=\.\d*[1-9])0+$/, '');
const isoTime = (text: string) => text.replace(/(?<=\d) (?=\d)/, 'T').replace(/\+00$/, 'Z');

/** `1 day 12:00:00` as `36:00:00`. Months have no fixed length, and stay as they are. */
function hoursFirst(text: string): string {
  const [, days, sign = '', hours = '0', rest = ':00:00'] = /^(-?\d+) days?(?: (-?)(\d+)(:.+))?$/.exec(text) ?? [];
  if (!days || (text.includes(':') && days.startsWith('-') !== (sign === '-'))) return text;
  return `${days.startsWith('-') ? '-' : ''}${Math.abs(Number(days)) * 24 + Number(hours)}${rest}`;
}

const placesOf = (sqlType: string) => Number(/^DECIMAL\(\d+, ?(\d+)\)$/.exec(sqlType)?.[1]);

/** Drops zeros beyond the places that the query has as it was written. */
function decimalCell(places: number, writtenPlaces: number): (text: string) => string {
  if (!(writtenPlaces > 0 && writtenPlaces <= PADDED_PLACES)) return places > 0 ? withoutPadding : withLeadingZero;
  if (places <= writtenPlaces) return withLeadingZero;
  const spareZeros = new RegExp(`0{1,${places - writtenPlaces}}$`);
  return (text) => withLeadingZero(text).replace(spareZeros, '');
}

/** `0.15000000000000002` is as near as arithmetic on doubles came to `0.15`. */
function doubleCell(text: string): string {
  const isNoisy = text.length > SAFE_DIGITS + 1 && NOISE.test(text);
  return isNoisy ? String(Number(Number(text).toPrecision(SAFE_DIGITS - 1))) : text.replace(/\.0$/, '');
}

/** `writtenType` is the column's type in the query as it was written, and `sample` is its first values. */
export function resultColumn(
  { sqlType, writtenType }: { sqlType: string; writtenType: string },
  sample: readonly Cell[],
): ResultColumn {
  const places = placesOf(sqlType);
  if (places >= 0) return { type: 'number', toCell: decimalCell(places, placesOf(writtenType)) };
  if (/^(?:U?(?:TINY|SMALL|BIG|HUGE)INT|U?INTEGER|BIGNUM)$/.test(sqlType)) return { type: 'number' };
  if (/^(?:DOUBLE|FLOAT)$/.test(sqlType)) return { type: 'number', toCell: doubleCell };
  if (/^TIMESTAMP[\w ]*$/.test(sqlType)) {
    // `date_trunc('month', …)` is a date in one version of DuckDB and a time in the next.
    const areDays = sample.some(Boolean) && sample.every((text) => text?.endsWith(MIDNIGHT) ?? true);
    if (!areDays) return { type: 'datetime', toCell: isoTime };
    return {
      type: null,
      toCell: (text) => (text.endsWith(MIDNIGHT) ? text.slice(0, -MIDNIGHT.length) : isoTime(text)),
    };
  }
  if (sqlType === 'INTERVAL') return { type: null, toCell: hoursFirst };
  const others: Partial<Record<string, ColumnType>> = { DATE: 'date', TIME: 'time', BOOLEAN: 'boolean' };
  return { type: others[sqlType] ?? 'text' };
}
