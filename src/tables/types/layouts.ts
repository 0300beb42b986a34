// A column of written values has few layouts, such as `$#,###.##`, and reading a cell by patterns is slow. So the
// patterns read one cell of each layout, and the others are worked out from their digits.
import { POWERS_OF_TEN, SAFE_DIGITS, type CellReader } from './decimal.js';

const ZERO = 48;
/** Stands for any digit in a layout, except for zeros before the first other digit. Those stand for themselves. */
const ANY_DIGIT = 49;
/** Far more than values need. A column of free text would have no end of layouts. */
const MAX_LAYOUTS = 4096;
/** More than a century has days. */
const MAX_REMEMBERED = 40_000;

/** Gives the value of a cell from its digits, read as one whole number. `NaN` leaves the cell to the patterns. */
export type Rule = (digits: number) => number;

const NO_RULE: Rule = () => NaN;

const digitsOf = (text: string) => text.replace(/\D/g, '');

/** A layout, in a tree where each character leads on to a longer one. */
class Layout {
  readonly longer: (Layout | undefined)[] = [];
  rule?: Rule;
  /** For a layout that leaves no digit open, such as `N/A`. */
  value?: number;
}

/** Gives what `read` would. `learn` makes the rule for the layout of a cell that has a value. */
export function readingByLayout(read: (cell: string) => number, learn: (cell: string) => Rule): CellReader {
  const root = new Layout();
  let layouts = 0;

  function readAndLearn(cell: string, layout: Layout): number {
    const value = read(cell);
    if (!Number.isNaN(value)) layout.rule ??= digitsOf(cell).length > SAFE_DIGITS ? NO_RULE : learn(cell);
    return value;
  }

  return (text, start = 0, end = text.length) => {
    let layout = root;
    let digits = 0;
    for (let at = start; at < end; at++) {
      let symbol = text.charCodeAt(at);
      if (symbol >= ZERO && symbol <= ZERO + 9) {
        digits = digits * 10 + (symbol - ZERO);
        if (digits > 0) symbol = ANY_DIGIT;
      }
      let longer = layout.longer[symbol];
      if (longer === undefined) {
        if (layouts === MAX_LAYOUTS) return read(text.slice(start, end));
        layouts++;
        longer = layout.longer[symbol] = new Layout();
      }
      layout = longer;
    }
    if (digits === 0) return (layout.value ??= read(text.slice(start, end)));
    const value = layout.rule ? layout.rule(digits) : NaN;
    return Number.isNaN(value) ? readAndLearn(text.slice(start, end), layout) : value;
  };
}

/** The layout of an amount settles its sign and where its point stands. `plain` is the cell as a plain decimal. */
export function amountRule(cell: string, plain: string): Rule {
  // Digits at full width are not among those that a rule gets.
  if (/e/i.test(plain) || digitsOf(plain) !== digitsOf(cell)) return NO_RULE;
  const places = plain.split('.')[1]?.length ?? 0;
  const divisor = (plain.startsWith('-') ? -1 : 1) * (POWERS_OF_TEN[places] ?? NaN);
  // Both operands are exact, so the quotient is correctly rounded.
  return (digits) => digits / divisor;
}

/** One part of a date or time, and the milliseconds by which other digits in it would move an example. */
class TimePart {
  /** By digits. An array is quicker than a `Map` for the few of an hour or minute, and no slower for sparse ones. */
  readonly #shifts: (number | undefined)[] = [];
  #remembered = 0;

  constructor(
    /** How many values its digits can take. */
    readonly range: number,
    readonly measureShift: (digits: number) => number,
  ) {}

  shiftFor(digits: number): number {
    let shift = this.#shifts[digits];
    if (shift === undefined) {
      shift = this.measureShift(digits);
      if (this.#remembered++ < MAX_REMEMBERED) this.#shifts[digits] = shift;
    }
    return shift;
  }
}

/** `text` with its digits replaced by those of `digits`. */
function withDigits(text: string, digits: number): string {
  const written = String(digits).padStart(digitsOf(text).length, '0');
  let next = 0;
  return text.replace(/\d/g, () => written.charAt(next++));
}

/** The day, the hours, the minutes and each number after them add to a time on their own, and each has few values. */
export function timeRule(example: string, read: (cell: string) => number): Rule {
  // Fractions of a millisecond would not add up exactly.
  if (/:\d\d[.,]\d{4}/.test(example)) return NO_RULE;
  const time = read(example);
  const clockStart = /\d+:/.exec(example)?.index ?? example.length;
  const texts = [example.slice(0, clockStart), ...example.slice(clockStart).split(/(?<=\D)(?=\d)/)];
  const parts = texts.flatMap((text, at) => {
    const range = 10 ** digitsOf(text).length;
    const measureShift = (digits: number) => read(texts.with(at, withDigits(text, digits)).join('')) - time;
    return range > 1 ? new TimePart(range, measureShift) : [];
  });
  parts.reverse();
  return (digits) => {
    let value = time;
    for (const part of parts) {
      const before = Math.floor(digits / part.range);
      value += part.shiftFor((digits - before * part.range) | 0);
      digits = before;
    }
    return value;
  };
}
