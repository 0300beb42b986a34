// Computed values as text. They follow their column's cells, so that one view has one decimal mark.
import type { Locale } from '../../i18n/locale.js';
import type { Interval } from '../../tables/engine/protocol.js';
import type { ColumnFormat, DecimalMark } from '../../tables/types/column-type.js';
import { decimalMarkOf } from '../../tables/types/conventions.js';
import { SAFE_DIGITS } from '../../tables/types/decimal.js';
import { DAY_LENGTH, DAY_MS } from '../../tables/types/iso-dates.js';
import { isDateType } from '../../tables/types/reading.js';

const FEWEST_DIGITS = 6;
const MAX_DECIMALS = 20;
const NARROW_SPACE = '\u202f';
const COMPACT = { from: 10_000, below: 1e15, digits: 4 };

export interface Notation {
  locale: Locale;
  mark: DecimalMark;
}

export type Formatter = (value: number) => string;

/** The notation of the first of these columns that holds numbers, or else the page's. */
export function notationOf(locale: Locale, ...formats: (ColumnFormat | undefined)[]): Notation {
  const numeric = formats.find((format) => format?.type === 'number' || format?.type === 'percent');
  return { locale, mark: numeric ? (numeric.decimal ?? '.') : decimalMarkOf(locale.lang) };
}

/** Where the mark is not the page's own, a space groups the digits, since nobody takes that for a decimal mark. */
export function formatNumber(value: number | string, { locale, mark }: Notation, options?: Intl.NumberFormatOptions) {
  // `Intl` formats a decimal that is given as text exactly.
  const number = value as number;
  if (mark === decimalMarkOf(locale.lang)) return locale.number(number, options);
  return new Intl.NumberFormat('en', options).format(number).replaceAll(',', NARROW_SPACE).replace('.', mark);
}

/** The fewest significant digits that keep different values apart. */
function digitsToTellApart(values: readonly number[]): number {
  const countAt = (digits: number) => new Set(values.map((value) => value.toPrecision(digits))).size;
  const all = countAt(SAFE_DIGITS);
  let digits = FEWEST_DIGITS;
  while (countAt(digits) < all) digits++;
  return digits;
}

const isExtreme = (value: number) => Math.abs(value) >= 1e21 || (value !== 0 && Math.abs(value) < 1e-6);

function numberFormatter(notation: Notation, values: readonly number[], options: FormatterOptions): Formatter {
  const digits = options.areMeans ? digitsToTellApart(values) : SAFE_DIGITS;
  const useGrouping = !options.areYears;
  return (value) => {
    // Rounding never reaches the whole part, nor the first two decimals.
    const wholeDigits = Math.ceil(Math.log10(Math.abs(value) + 1));
    const maximumSignificantDigits = Math.max(
      digits,
      Math.min(wholeDigits + 2, SAFE_DIGITS),
      Math.min(wholeDigits, 17),
    );
    const style = isExtreme(value) ? 'scientific' : 'standard';
    return formatNumber(value + 0, notation, { maximumSignificantDigits, useGrouping, notation: style });
  };
}

/** How much of `2030-12-31 18:00:00.000` it takes to show all of these times. */
function lengthToShow(times: readonly number[]): number {
  const areWhole = (unit: number) => times.every((time) => time % unit === 0);
  if (areWhole(DAY_MS)) return DAY_LENGTH;
  if (areWhole(60_000)) return '2030-12-31 18:00'.length;
  return areWhole(1000) ? '2030-12-31 18:00:00'.length : '2030-12-31 18:00:00.000'.length;
}

function dateFormatter(times: readonly number[], interval?: Interval): Formatter {
  const isWithinDay = interval === 'hour' || interval === 'minute';
  const length = isWithinDay ? '2030-12-31 18:00'.length : lengthToShow(times);
  return (time) => {
    const date = new Date(time);
    const text = date.toISOString().replace('T', ' ');
    if (interval === 'year') return text.slice(0, 4);
    if (interval === 'quarter') return `${text.slice(0, 4)}-Q${Math.floor(date.getUTCMonth() / 3) + 1}`;
    return text.slice(0, interval === 'month' ? '2030-12'.length : length);
  };
}

function formatClock(ms: number, { mark }: Notation): string {
  const length = Math.round(Math.abs(ms));
  const hours = String(Math.floor(length / 3_600_000)).padStart(2, '0');
  const rest = new Date(length % 3_600_000).toISOString().slice('1970-01-01T00'.length, -1);
  return `${ms < 0 ? '-' : ''}${hours}${rest.replace(/(?::00)?\.000$/, '').replace('.', mark)}`;
}

interface FormatterOptions {
  /** Only means are rounded, and never so far that two look alike. */
  areMeans?: boolean;
  /** Years are not grouped. */
  areYears?: boolean;
  interval?: Interval;
}

/** Writes values of a column that are shown together. Dates are written in ISO 8601. */
export function formatterOf(
  { type }: ColumnFormat,
  notation: Notation,
  values: readonly number[],
  options: FormatterOptions = {},
): Formatter {
  if (isDateType(type)) return dateFormatter(values, options.interval);
  if (type === 'time' || type === 'duration') return (ms) => formatClock(ms, notation);
  const format = numberFormatter(notation, values, options);
  return type === 'percent' ? (value) => `${format(value)}%` : format;
}

/** A sum or median with all its digits. */
export function formatExact(plain: string, format: ColumnFormat, notation: Notation, useGrouping = true): string {
  const { type, currency } = format;
  if (type !== 'number' && type !== 'percent') return formatterOf(format, notation, [Number(plain)])(Number(plain));
  const decimals = plain.split('.')[1]?.length ?? 0;
  const minimumFractionDigits = currency && decimals > 0 ? 2 : 0;
  const text =
    decimals > MAX_DECIMALS || !Number.isFinite(Number(plain))
      ? plain.replace('.', notation.mark)
      : formatNumber(plain, notation, { minimumFractionDigits, maximumFractionDigits: MAX_DECIMALS, useGrouping });
  return type === 'percent' ? `${text}%` : text;
}

/** Whether numbers that a column holds are likely to be years. */
export const areYears = (values: readonly number[]): boolean =>
  values.every((value) => Number.isInteger(value) && value >= 1000 && value < 3000);

/** Writes amounts with both of their decimals, if that is what they have. */
export function centsFormatter({ type }: ColumnFormat, notation: Notation, values: readonly number[]) {
  const haveAtMost = (decimals: number) => values.every((value) => Number(value.toFixed(decimals)) === value);
  if (type !== 'number' || haveAtMost(1) || !haveAtMost(2)) return;
  const options = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return (value: number): string => formatNumber(value + 0, notation, options);
}

/** Writes the ticks of an axis as `1.5M`, unless they are small or would take too many digits to tell apart. */
export function compactFormatter({ type }: ColumnFormat, notation: Notation, ticks: readonly number[]) {
  const isRound = (tick: number) => Number(tick.toPrecision(COMPACT.digits)) === tick && Math.abs(tick) < COMPACT.below;
  if (type !== 'number' || !ticks.some((tick) => Math.abs(tick) >= COMPACT.from) || !ticks.every(isRound)) return;
  const options = { notation: 'compact', maximumSignificantDigits: COMPACT.digits } as const;
  return (value: number): string => formatNumber(value + 0, notation, options);
}
