// Dates as people write them: in any order, with the month's name, or with a time after them.
import type { DateOrder } from './column-type.js';
import { readInstant } from './iso-dates.js';
import { plainTime } from './times.js';

const MAX_LENGTH = 60;
const DEFAULT_LAST_YEAR = 2049;
/** The last year that two digits can mean. Excel and POSIX disagree on those in between. */
const LAST_YEAR_IN = { excel: 2029, posix: 2068 };

const WITH_TIME = /^(.+?)(?:,?\s+|T)(\d\d?:\d\d[\d:.,]*(?:\s*[ap]\.?m\.?)?)\s*(?:UTC|GMT)?(Z|[+-]\d\d(?::?\d\d)?)?$/i;
const NUMERIC = /^(\d{4}|\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d?)$/;
const YEAR_FIRST = /^(\d{4})(?:[-/](\d\d)|\s?[年년]\s?(\d\d?)\s?[月월](?:\s?(\d\d?)\s?[日일])?)$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+/i;
const DAY_THEN_NAME = /^(?:(\d\d?)(?:st|nd|rd|th|er|\.)?[\s/-]*)?(\p{L}{3,})\.?,?[\s/-]*(\d{4}|\d\d)$/u;
const NAME_THEN_DAY = /^(\p{L}{3,})\.?[\s/-]*(\d\d?)(?:st|nd|rd|th)?,?[\s/-]+(\d{4}|\d\d)$/u;

/** English, German and French, in full or shortened. */
const MONTH_NAMES = [
  'jan january januar jänner janv janvier',
  'feb february februar févr février',
  'mar march mär mrz märz mars',
  'apr april avr avril',
  'may mai',
  'jun june juni juin',
  'jul july juli juil juillet',
  'aug august août',
  'sep sept september septembre',
  'oct october okt oktober octobre',
  'nov november novembre',
  'dec december dez dezember déc décembre',
];
const MONTHS: ReadonlyMap<string, string> = new Map(
  MONTH_NAMES.flatMap((names, index) => names.split(' ').map((name) => [name, String(index + 1)])),
);

interface DateParts {
  year?: string;
  month?: string;
  /** Missing from `2024-03` and `March 2024`. */
  day?: string;
}

function numericParts([, first = '', separator, second = '', third = '']: string[], order: DateOrder): DateParts {
  if (first.length === 4) return { year: first, month: second, day: third };
  // `1.2.10` is a version.
  if (separator === '.' && third.length < 4 && first.length + second.length < 4) return {};
  if (order === 'ymd') return { year: first, month: second, day: third };
  return order === 'dmy' ? { day: first, month: second, year: third } : { month: first, day: second, year: third };
}

/** The parts of a date that can be read in one way only. */
function unorderedParts(date: string): DateParts {
  const yearFirst = YEAR_FIRST.exec(date);
  if (yearFirst) return { year: yearFirst[1], month: yearFirst[2] ?? yearFirst[3], day: yearFirst[4] };

  const named = date.replace(WEEKDAY, '');
  const monthOf = (name = '') => MONTHS.get(name.toLowerCase());
  const nameFirst = NAME_THEN_DAY.exec(named);
  if (nameFirst) return { month: monthOf(nameFirst[1]), day: nameFirst[2], year: nameFirst[3] };
  const [, day, name, year] = DAY_THEN_NAME.exec(named) ?? [];
  // In `Mar 24`, the number may be a day or a year.
  return day || year?.length === 4 ? { day, month: monthOf(name), year } : {};
}

/** A day in ISO 8601, if it exists. A month stands for its first day. */
function plainDay({ year = '', month, day = '1' }: DateParts, lastYear: number): string | undefined {
  if (!month || year.length < 2 || day.length > 2 || Number(month) > 12) return undefined;
  const fullYear = year.length === 4 ? year : lastYear - ((lastYear - Number(year)) % 100);
  const plain = `${fullYear}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  return Number.isNaN(readInstant(plain)) ? undefined : plain;
}

/** The date in ISO 8601 for each of `orders`, which matter only where the cell leaves the order open. */
export function plainDates(
  cell: string,
  orders: readonly DateOrder[],
  lastYear = DEFAULT_LAST_YEAR,
): (string | undefined)[] {
  const text = cell.trim();
  if (!Number.isNaN(readInstant(text))) return orders.map(() => text);
  if (text.length > MAX_LENGTH) return [];
  const [, date = text, writtenTime, zone = ''] = (text.includes(':') && WITH_TIME.exec(text)) || [];
  const time = writtenTime && plainTime(writtenTime);
  if (writtenTime && !time) return [];
  const numeric = NUMERIC.exec(date);
  const fixed = numeric ? undefined : plainDay(unorderedParts(date), lastYear);
  return orders.map((order) => {
    const day = numeric ? plainDay(numericParts(numeric, order), lastYear) : fixed;
    return day && time ? `${day}T${time}${zone}` : day;
  });
}

export const plainDate = (cell: string, order: DateOrder = 'ymd', lastYear?: number): string | undefined =>
  plainDates(cell, [order], lastYear)[0];

/** Whether programs disagree on the century of a cell that has this plain form. */
export function isCenturyOpen(cell: string, plain: string): boolean {
  const year = 2000 + Number(plain.slice(2, 4));
  return year > LAST_YEAR_IN.excel && year <= LAST_YEAR_IN.posix && !cell.includes(plain.slice(0, 4));
}

/** What `lastYear` may be where the century is open: no date is in the future, some are, or all are 19xx. */
export const possibleLastYears = (): number[] => [new Date().getFullYear(), LAST_YEAR_IN.posix, 1999];

/** Such as `1969–2068`. */
export const yearsUpTo = (lastYear: number): string => `${lastYear - 99}–${lastYear}`;

/** Whether a date names a whole month, as `2024-03` does. */
export function namesMonth(cell: string): boolean {
  const { month, day } = unorderedParts(cell.trim());
  return month !== undefined && day === undefined;
}

/** The orders that people use with a date's separator: nobody writes the month first with points, or `24/12/31`. */
export function usualOrders(cell: string): readonly DateOrder[] {
  const separator = /[-/.]/.exec(cell)?.[0];
  if (separator === '.') return ['dmy'];
  return separator === '/' ? ['dmy', 'mdy'] : ['dmy', 'mdy', 'ymd'];
}
