// Reads numbers and dates out of cells. Each reader takes a span of a larger text, so that no cell need be cut out.

/** `id` is made of digits but is no quantity: it sorts like a number and is otherwise text. */
export type ColumnType = 'number' | 'date' | 'id' | 'text';

/** Gives a cell's value, or `NaN` when it is not of the reader's kind. */
export type CellReader = (text: string, start?: number, end?: number) => number;

/** Any decimal of this many digits survives being a double, and Excel keeps no more. */
export const SAFE_DIGITS = 15;
export const DAY_MS = 86_400_000;
export const DAY_LENGTH = '2000-01-01'.length;

const [PLUS, MINUS, POINT, ZERO] = [43, 45, 46, 48];
export const POWERS_OF_TEN = Array.from({ length: SAFE_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
// An exponent needs a point or a sign, since `12E3` is more often a code.
const DECIMAL = /^[+-]?(?:\d+(?:e[+-]\d{1,3})?|\d*\.\d+(?:e[+-]?\d{1,3})?)$/i;
const ISO_DATE = /\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?)?/y;
const DAYS_IN_MONTH = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const DAYS_BEFORE_1970 = 719_469;

const digitAt = (text: string, at: number) => text.charCodeAt(at) - ZERO;
const isDigit = (digit: number) => digit >= 0 && digit <= 9;
const pairAt = (text: string, at: number) => digitAt(text, at) * 10 + digitAt(text, at + 1);

/** The double nearest to a decimal. */
export const readNumber: CellReader = (text, start = 0, end = text.length) => {
  const sign = text.charCodeAt(start);
  let at = sign === MINUS || sign === PLUS ? start + 1 : start;
  let value = 0;
  let digits = 0;
  let point = -1;
  for (; at < end && digits <= SAFE_DIGITS; at++) {
    const digit = digitAt(text, at);
    if (isDigit(digit)) {
      value = value * 10 + digit;
      digits++;
    } else if (digit === POINT - ZERO && point < 0) point = at;
    else break;
  }
  if (digits === 0 || point === end - 1) return NaN;
  if (at < end || digits > SAFE_DIGITS) {
    if (digits <= SAFE_DIGITS && text[at] !== 'e' && text[at] !== 'E') return NaN;
    const cell = text.slice(start, end);
    return DECIMAL.test(cell) ? Number(cell) : NaN;
  }
  // Both operands are exact, so the quotient is correctly rounded.
  if (point >= 0) value /= POWERS_OF_TEN[end - point - 1] ?? NaN;
  return sign === MINUS ? -value : value;
};

/** Milliseconds since 1970 at the start of the day that an ISO 8601 date or time names. */
export const readDay: CellReader = (text, start = 0, end = text.length) => {
  ISO_DATE.lastIndex = start;
  if (text.charCodeAt(start + 4) !== MINUS || !ISO_DATE.test(text) || ISO_DATE.lastIndex !== end) return NaN;
  const year = pairAt(text, start) * 100 + pairAt(text, start + 2);
  const month = pairAt(text, start + 5);
  const day = pairAt(text, start + 8);
  const isLeapDay = month === 2 && day === 29 && year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  if (day < 1 || (day > (DAYS_IN_MONTH[month] ?? 0) && !isLeapDay)) return NaN;
  // Counted from March, which puts the leap day last. `Date.UTC` is slower, and takes years below 100 for 19xx.
  const years = month < 3 ? year - 1 : year;
  const leapDays = Math.floor(years / 4) - Math.floor(years / 100) + Math.floor(years / 400);
  const daysInYear = Math.floor((153 * ((month + 9) % 12) + 2) / 5) + day;
  return (years * 365 + leapDays + daysInYear - DAYS_BEFORE_1970) * DAY_MS;
};

/** Milliseconds since 1970 for an ISO 8601 date or time. One without a zone is read as UTC. */
export const readDate: CellReader = (text, start = 0, end = text.length) => {
  const day = readDay(text, start, end);
  return Number.isNaN(day) || end === start + DAY_LENGTH ? day : day + readTime(text, start + DAY_LENGTH + 1, end);
};

function readTime(text: string, start: number, end: number): number {
  const hours = pairAt(text, start);
  let minutes = pairAt(text, start + 3);
  let ms = 0;
  let at = start + 5;
  if (at < end && text[at] === ':') {
    ms = pairAt(text, at + 1) * 1000;
    at += 3;
  }
  if (at < end && text[at] === '.') {
    for (let unit = 100; ++at < end && isDigit(digitAt(text, at)); unit /= 10) ms += digitAt(text, at) * unit;
  }
  if (hours > 24 || minutes > 59 || ms >= 61_000) return NaN;
  if (at < end && text[at] !== 'Z') {
    const offset = pairAt(text, at + 1) * 60 + (end > at + 3 ? pairAt(text, end - 2) : 0);
    minutes += text[at] === '-' ? offset : -offset;
  }
  return (hours * 60 + minutes) * 60_000 + ms;
}

/** A decimal as `sign × 0.digits × 10^exponent`, with no zeros at either end of `digits`. */
export interface ExactDecimal {
  sign: number;
  exponent: number;
  digits: string;
}

/** Takes any text that `readNumber` does. */
export function exactDecimal(cell: string): ExactDecimal {
  const [, sign, whole = '', fraction = '', power = 0] = /^([+-]?)(\d*)\.?(\d*)(?:e(.+))?$/i.exec(cell) ?? [];
  const all = whole + fraction;
  const first = all.search(/[1-9]/);
  if (first < 0) return { sign: 0, exponent: 0, digits: '' };
  let last = all.length;
  while (all[last - 1] === '0') last--;
  return {
    sign: sign === '-' ? -1 : 1,
    exponent: whole.length - first + Number(power),
    digits: all.slice(first, last),
  };
}

export function compareExact(a: ExactDecimal, b: ExactDecimal): number {
  if (a.sign !== b.sign) return a.sign - b.sign;
  return a.sign * (a.exponent - b.exponent || (a.digits < b.digits ? -1 : Number(a.digits > b.digits)));
}

/** How numbers or dates are put in order: by a double, and where two doubles are equal, by what they lost. */
export interface Scale {
  read: CellReader;
  /** Cells up to this length lose nothing. */
  safeLength: number;
  exact: (cell: string) => ExactDecimal;
}

export const NUMBERS: Scale = { read: readNumber, safeLength: SAFE_DIGITS, exact: exactDecimal };
export const DATES: Scale = {
  read: readDate,
  safeLength: '2000-01-01T00:00:00.000000'.length,
  exact: (cell) => exactDecimal(/\.\d+/.exec(cell)?.[0] ?? '0'),
};
