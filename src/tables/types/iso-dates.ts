// ISO 8601 dates and times, read where they lie in a larger text.
import type { CellReader } from './decimal.js';

export const DAY_MS = 86_400_000;
/** That of `2000-01-01`. */
export const DAY_LENGTH = 10;

const DASH = 45;
const ZERO = 48;
export const ISO_DATE = /\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?)?/y;
const DAYS_IN_MONTH = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const DAYS_BEFORE_1970 = 719_469;

const digitAt = (text: string, at: number) => text.charCodeAt(at) - ZERO;
const isDigit = (digit: number) => digit >= 0 && digit <= 9;
const pairAt = (text: string, at: number) => digitAt(text, at) * 10 + digitAt(text, at + 1);

/** Milliseconds since 1970 at the start of the day that a date or time names. */
function readDay(text: string, start: number, end: number): number {
  if (end - start < DAY_LENGTH || text.charCodeAt(start + 4) !== DASH) return NaN;
  ISO_DATE.lastIndex = start;
  if (!ISO_DATE.test(text) || ISO_DATE.lastIndex !== end) return NaN;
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
}

function readTime(text: string, start: number, end: number, heedsZone: boolean): number {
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
  if (heedsZone && at < end && text[at] !== 'Z') {
    const offset = pairAt(text, at + 1) * 60 + (end > at + 3 ? pairAt(text, end - 2) : 0);
    minutes += text[at] === '-' ? offset : -offset;
  }
  return (hours * 60 + minutes) * 60_000 + ms;
}

function readDate(text: string, start: number, end: number, heedsZone: boolean): number {
  const day = readDay(text, start, end);
  if (Number.isNaN(day) || end === start + DAY_LENGTH) return day;
  return day + readTime(text, start + DAY_LENGTH + 1, end, heedsZone);
}

/** Milliseconds since 1970. A time without a zone is read as UTC. */
export const readInstant: CellReader = (text, start = 0, end = text.length) => readDate(text, start, end, true);

/** The same with any zone ignored, so that a time stays on the day and in the hour that its cell names. */
export const readWallClock: CellReader = (text, start = 0, end = text.length) => readDate(text, start, end, false);
