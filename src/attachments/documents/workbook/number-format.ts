import {
  format,
  getFormatInfo,
  isValidFormat,
  tokenize,
  TOKEN_BREAK,
  TOKEN_CHAR,
  TOKEN_CONDITION,
  TOKEN_CURRENCY,
  TOKEN_DURATION,
  TOKEN_ESCAPED,
  TOKEN_GENERAL,
  TOKEN_GROUP,
  TOKEN_HASH,
  TOKEN_LOCALE,
  TOKEN_POINT,
  TOKEN_QMARK,
  TOKEN_SPACE,
  TOKEN_STRING,
  TOKEN_ZERO,
} from 'numfmt';
import type { TypeName } from '../../../tables/types/column-type.js';

export interface Cell {
  /** Numbers have a point and no grouping, and dates follow ISO 8601. */
  text: string;
  type: TypeName;
  /** The currency or unit that a number is shown with. */
  unit?: string;
}

/** Makes a cell of a number as the file stores it. */
export type NumberReader = (stored: string) => Cell;

type Token = ReturnType<typeof tokenize>[number];

/** Spreadsheets show 15 digits, and store 0.1 + 0.2 with 17. */
const SHOWN_DIGITS = 15;
const DAY_MS = 86_400_000;
/** Excel counts days from here, once past a 29 February 1900 that never was. */
const EPOCH = Date.UTC(1899, 11, 30);
const FIRST_OF_MARCH_1900 = 61;
const DAYS_FROM_1900_TO_1904 = 1462;
const [YEAR_100, YEAR_10000] = [-657_434, 2_958_466];

const PLACEHOLDERS: string[] = [TOKEN_ZERO, TOKEN_HASH, TOKEN_QMARK, TOKEN_GENERAL];
const LITERALS: string[] = [TOKEN_STRING, TOKEN_ESCAPED, TOKEN_CHAR, TOKEN_CURRENCY, TOKEN_SPACE];

const isPlaceholder = ({ type }: Token) => PLACEHOLDERS.includes(type);
const rounded = (value: number) => String(Number(value.toPrecision(SHOWN_DIGITS)));
const twoDigits = (value: number) => String(Math.floor(value)).padStart(2, '0');

function plainNumber(stored: string, unit?: string): Cell {
  const value = Number(stored);
  if (!Number.isFinite(value)) return { text: stored, type: 'text' };
  // Other programs store integers that are too long for Excel, such as account numbers.
  if (stored.length > SHOWN_DIGITS && /^\d+$/.test(stored)) return { text: stored, type: 'id' };
  return { text: stored.length > SHOWN_DIGITS ? rounded(value) : String(value), type: 'number', unit };
}

/** Hours first, however many they are. */
function clockText(ms: number, withSeconds: boolean): string {
  const size = Math.abs(ms);
  const fraction = size % 1000 ? String((size % 1000) / 1000).slice(1) : '';
  const seconds = withSeconds || size % 60_000 ? `:${twoDigits((size / 1000) % 60)}${fraction}` : '';
  return `${ms < 0 ? '-' : ''}${twoDigits(size / 3_600_000)}:${twoDigits((size / 60_000) % 60)}${seconds}`;
}

function dateReader(tokens: Token[], shows: string, date1904: boolean): NumberReader {
  const isElapsed = tokens.some(({ type }) => type === TOKEN_DURATION);
  const withSeconds = tokens.some(({ raw }) => /^\[?s+\]?$/i.test(raw));
  // Where no fraction of a second shows, there is only the noise of arithmetic.
  const step = tokens.some(({ type }) => type === TOKEN_ZERO) ? 1 : 1000;

  return (stored) => {
    const days = Number(stored);
    if (!(days >= YEAR_100 && days < YEAR_10000 - DAYS_FROM_1900_TO_1904 * Number(date1904)))
      return plainNumber(stored);
    const ms = Math.round((days * DAY_MS) / step) * step;
    // A format that shows only the time may hide a date, or the whole days of a duration.
    if (isElapsed || (shows === 'time' && days < 366) || (!date1904 && days >= 0 && days < 1)) {
      return { text: clockText(ms, withSeconds), type: isElapsed || ms < 0 || ms >= DAY_MS ? 'duration' : 'time' };
    }
    const isBeforeLeapDay = days > 0 && days < FIRST_OF_MARCH_1900 - 1;
    const shift = date1904 ? DAYS_FROM_1900_TO_1904 : Number(isBeforeLeapDay);
    const iso = new Date(EPOCH + ms + shift * DAY_MS).toISOString().replace(/(\.000)?Z$/, '');
    return shows === 'date' && ms % DAY_MS === 0
      ? { text: iso.slice(0, iso.indexOf('T')), type: 'date' }
      : { text: iso, type: 'datetime' };
  };
}

/** Leading zeros, or signs between the digits, as in a postcode or phone number. */
function isCodeFormat(tokens: Token[]): boolean {
  if (tokens.some(({ type, raw }) => type === TOKEN_POINT || type === TOKEN_GROUP || /^(\/|e[+-])/i.test(raw))) {
    return false;
  }
  const digits = tokens.slice(tokens.findIndex(isPlaceholder), tokens.findLastIndex(isPlaceholder) + 1);
  const hasSigns = digits.some((token) => !isPlaceholder(token) && token.value.trim() !== '');
  return hasSigns || digits.filter(({ type }) => type === TOKEN_ZERO).length > 1;
}

function unitOf(tokens: Token[]): string | undefined {
  const words = tokens.map(({ type, value }) => {
    if (type === TOKEN_LOCALE) return value.replace(/-.*/, '');
    return LITERALS.includes(type) ? value : '';
  });
  const unit = words.join('').trim();
  return /[\p{L}\p{Sc}°%‰]/u.test(unit) ? unit : undefined;
}

/**
 * Keeps what a format means: a date, a percentage, leading zeros, a unit or a word in place of a number.
 * What only changes the looks, such as rounding, grouping or thousands shown as `k`, is left out.
 */
export function numberReader(pattern: string, date1904: boolean): NumberReader {
  if (!isValidFormat(pattern)) return (stored) => plainNumber(stored);
  const all = tokenize(pattern);
  const end = all.findIndex(({ type }) => type === TOKEN_BREAK);
  const tokens = end < 0 ? all : all.slice(0, end);
  const info = getFormatInfo(pattern);
  if (info.isDate) return dateReader(tokens, info.type, date1904);

  const isCode = isCodeFormat(tokens);
  const mayShowWord = !info.isText && (!tokens.some(isPlaceholder) || all.some(({ type }) => type === TOKEN_CONDITION));
  const unit = info.scale === 1 && !mayShowWord ? unitOf(tokens) : undefined;
  return (stored) => {
    const value = Number(stored);
    if (!Number.isFinite(value)) return plainNumber(stored);
    if (info.isPercent) return { text: `${rounded(value * 100)}%`, type: 'percent' };
    const shown = isCode || mayShowWord ? format(pattern, value).trim() : '';
    if (/^\D*\p{L}\D*$/u.test(shown)) return { text: shown, type: 'text' };
    if (isCode && Number.isSafeInteger(value) && value >= 0) {
      return { text: shown, type: /^\d+$/.test(shown) ? 'id' : 'text' };
    }
    return plainNumber(stored, unit);
  };
}
