import type { ColumnFormat } from './column-type.js';
import { decimalMarkOf } from './conventions.js';
import { plainDates, usualOrders } from './dates.js';
import { readDecimal } from './decimal.js';
import { isDateType, plainCell } from './reading.js';

/**
 * The plain form of a value that a person typed for a column, or `undefined` if it makes no sense there. It is read
 * as the column's cells are. Where that fails, it may still be a number in the person's language, or a date that can
 * be read in one way only.
 */
export function plainTypedValue(typed: string, format: ColumnFormat, lang: string): string | undefined {
  const { type } = format;
  const text = typed.trim();
  if (type === 'text') return text;
  const value = type === 'percent' && !/[%％]/.test(text) ? `${text}%` : text;
  const plain = plainCell(value, format);
  if (plain !== undefined) return plain;
  if (type === 'number' || type === 'percent') return plainCell(value, { ...format, decimal: decimalMarkOf(lang) });
  if (!isDateType(type) || (format.order ?? 'ymd') !== 'ymd') return undefined;
  const dates = new Set(plainDates(text, usualOrders(text), format.lastYear).filter(Boolean));
  return dates.size === 1 ? [...dates][0] : undefined;
}

/** The same for a bound of a range. Any text can be an id, but only digits have a place among ids. */
export function plainBound(typed: string, format: ColumnFormat, lang: string): string | undefined {
  const plain = plainTypedValue(typed, format, lang);
  return format.type === 'id' && Number.isNaN(readDecimal(plain ?? '')) ? undefined : plain;
}

/** Whether a typed number has one value in its column and another in the person's language, as `1.000` has in German. */
export function readsTwoWays(typed: string, format: ColumnFormat, lang: string): boolean {
  if (format.type !== 'number' && format.type !== 'percent') return false;
  const local = plainTypedValue(typed, { ...format, decimal: decimalMarkOf(lang) }, lang);
  return local !== undefined && local !== plainTypedValue(typed, format, lang);
}
