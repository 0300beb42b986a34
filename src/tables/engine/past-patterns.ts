// Patterns for cells whose digits show that they sort after a given one, the bound. A pattern gets through a run of them
// in a third of the time that reading each takes. It may miss any cell, and may take one that does not fit its column's
// type, since those come last.
import { GROUP_MARKS, splitAmount } from '../types/amounts.js';
import type { DecimalMark } from '../types/column-type.js';
import type { ExactDecimal } from '../types/decimal.js';
import { DAY_LENGTH, DAY_MS, ISO_DATE } from '../types/iso-dates.js';
import { literalPattern } from './protocol.js';

const DIGITS = '0123456789';
/** The digits after these are not compared. */
const COMPARED_DIGITS = 24;
/** Such as `$#` and `($#)`. A column that has more is not helped by patterns. */
const MAX_FRAMES = 4;
/** No time and zone that a cell can hold take it this far from the day that it names. */
const DAY_MARGIN_MS = 7 * DAY_MS;
/** These times are in the order of their digits. `24:30` and a leap second are not. */
const CLOCK = String.raw`(?!24)\d\d:\d\d(?::[0-5]\d(?:\.\d{1,9})?)?`;
const DATE_AND_CLOCK = String.raw`\d{4}-\d\d-\d\d(?:[T ]${CLOCK})?`;

/** Looks ahead for text that parts from `bound` with a higher digit, or with -1 a lower one. `gap` may follow a digit. */
function partingFrom(bound: string, direction: number, gap = ''): string {
  const characters = bound.slice(0, COMPARED_DIGITS).split('');
  const pattern = characters.reduceRight((rest, character) => {
    const place = DIGITS.indexOf(character);
    if (place < 0) return literalPattern(character) + rest;
    const past = direction > 0 ? DIGITS.slice(place + 1) : DIGITS.slice(0, place);
    return `(?:[${past}]|${character}${gap}${rest})`;
  }, '[]');
  return `(?=${pattern})`;
}

export const timesPast = (bound: string, direction: number): string[] =>
  new RegExp(`^${CLOCK}$`).test(bound) ? [partingFrom(bound, direction) + CLOCK] : [];

/** Dates in the bound's own zone, and those in any other that are days away. `time` is the bound's value. */
export function datesPast(bound: string, time: number, direction: number): string[] {
  const [, local, zone = ''] = new RegExp(`^(${DATE_AND_CLOCK})(Z|[+-][\\d:]+)?$`).exec(bound) ?? [];
  if (!local) return [];
  const farDay = new Date(time + DAY_MARGIN_MS * direction).toISOString().slice(0, DAY_LENGTH);
  return [
    partingFrom(local, direction) + DATE_AND_CLOCK + literalPattern(zone),
    partingFrom(farDay, direction) + ISO_DATE.source,
  ];
}

/** What stands around the digits of these cells, with the sign that it gives them. */
function framesOf(cells: readonly string[]) {
  const frames = new Map<string, { before: string; after: string; sign: number }>();
  for (const cell of cells) {
    const amount = splitAmount(cell);
    if (!amount || amount.exponent) continue;
    const [before = '', after] = cell.split(amount.digits).map(literalPattern);
    if (after !== undefined) frames.set(`${before}#${after}`, { before, after, sign: amount.sign ? -1 : 1 });
  }
  return [...frames.values()].slice(0, MAX_FRAMES);
}

/** How the digits of an amount are written: the decimal mark, and a pattern for what may stand between two of them. */
interface Separators {
  mark: DecimalMark;
  gap: string;
}

/** The whole part of an amount that is further from zero than the bound, or with -1 nearer to it. */
function wholePartPast({ digits, exponent }: ExactDecimal, direction: number, { mark, gap }: Separators): string {
  const length = Math.max(exponent, 1);
  const padded = ('0'.repeat(length - exponent) + digits).padEnd(length + COMPARED_DIGITS, '0');
  const bound = padded.slice(0, length) + mark + padded.slice(length);
  const digit = `${gap}\\d`;
  // Written out, since a count in braces is twice as slow.
  const whole = `\\d${digit.repeat(length - 1)}`;
  const asLong = partingFrom(bound, direction, gap) + whole;
  if (direction > 0) return `(?:${asLong}|(?!0)${whole}(?:${digit})+)`;
  return length > 1 ? `(?:${asLong}|\\d(?:${digit}){0,${length - 2}})` : asLong;
}

/** Amounts that are written in the same ways as `examples`. */
export function amountsPast(bound: ExactDecimal, direction: number, mark: DecimalMark, examples: string[]): string[] {
  const groupMark = new RegExp(`\\d(${GROUP_MARKS[mark]})\\d`).exec(examples.join('\n'))?.[1];
  const gap = groupMark ? `[${groupMark}]?` : '';
  const movesFromZero = bound.sign * direction >= 0;
  return framesOf(examples).flatMap(({ before, after, sign }) => {
    if (sign !== direction && movesFromZero) return [];
    const isAcrossZero = sign === direction && !movesFromZero;
    const whole = isAcrossZero ? `\\d(?:${gap}\\d)*` : wholePartPast(bound, sign * direction, { mark, gap });
    return `${before}${whole}(?:[${mark}]\\d+)?${after}`;
  });
}
