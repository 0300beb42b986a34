import { DAY_LENGTH, DAY_MS, type ColumnType } from '../../tables/types/cells.js';
import type { Locale } from '../../i18n/locale.js';

/** From this span on, the time of day is noise. */
const DAYS_ONLY_FROM_MS = 30 * DAY_MS;

/** A computed value of a column, among others that lie `span` apart. Dates are written as in the file, in UTC. */
export function formatValue(value: number, type: ColumnType, locale: Locale, span = 0): string {
  if (type === 'date') {
    const time = new Date(value).toISOString();
    const isDay = span >= DAYS_ONLY_FROM_MS || value % DAY_MS === 0;
    return isDay ? time.slice(0, DAY_LENGTH) : time.slice(0, 19).replace('T', ' ');
  }
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-6)) return locale.number(value, { notation: 'scientific' });
  return locale.number(value, size < 1 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 3 });
}

const TIME_UNITS = { week: 7 * DAY_MS, day: DAY_MS, hour: 3_600_000, minute: 60_000, second: 1000 };

/** The distance between two numbers or two dates. */
export function formatWidth(width: number, isTime: boolean, locale: Locale): string {
  const [unit, ms = 1] = (isTime && Object.entries(TIME_UNITS).find(([, length]) => width >= length)) || [];
  return unit
    ? locale.number(width / ms, { style: 'unit', unit, unitDisplay: 'long' })
    : formatValue(width, 'number', locale);
}
