// DuckDB's text for a value, as the cell of a table. Both engines cast every value to text, so nothing is rounded.
import type { ColumnType } from '../types/column-type.js';

export type Cell = string | null;

export interface ResultColumn {
  type: ColumnType | null;
  toCell?: (text: string) => string;
}

/** Up to this scale, zeros at the end are kept, as in `0.30`. */
const PADDED_PLACES = 6;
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

/** `sample` is the column's first values. */
export function resultColumn(sqlType: string, sample: readonly Cell[]): ResultColumn {
  const places = /^DECIMAL\(\d+, ?(\d+)\)$/.exec(sqlType)?.[1];
  if (places) return { type: 'number', toCell: Number(places) > PADDED_PLACES ? withoutPadding : withLeadingZero };
  if (/^(?:U?(?:TINY|SMALL|BIG|HUGE)INT|U?INTEGER|BIGNUM)$/.test(sqlType)) return { type: 'number' };
  if (/^(?:DOUBLE|FLOAT)$/.test(sqlType)) return { type: 'number', toCell: (text) => text.replace(/\.0$/, '') };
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
