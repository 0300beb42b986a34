import { plainAmount, splitAmount, type Amount } from './amounts.js';
import { DATE_ORDERS, type DateOrder, type DecimalMark } from './column-type.js';
import { isCenturyOpen, plainDates } from './dates.js';
import { POWERS_OF_TEN, readDecimal, SAFE_DIGITS } from './decimal.js';
import { DAY_LENGTH, readInstant } from './iso-dates.js';
import { isMissing } from './reading.js';
import { plainDuration, plainTime } from './times.js';

const UNSAFE_FROM = 10 ** SAFE_DIGITS;
/** After this many different texts, with hardly a value among them, the rest of a column need not be read. */
const TEXTS_THAT_SETTLE = 1000;
/** The same for a column that has had nothing but plain decimals, or nothing but ISO times. */
const VALUES_THAT_SETTLE = 10_000;
const IP_ADDRESS = /^(?:(?:1?\d?\d|2[0-4]\d|25[0-5])\.){3}(?:1?\d?\d|2[0-4]\d|25[0-5])$/;
/** A plain decimal that is also a whole number grouped with a point. */
const GROUPED_OR_DECIMAL = /[+-]?[1-9]\d{0,2}\.\d{3}/y;
const SMALL_WHOLE = /^[1-9]\d{0,2}$/;

/** What the cells of a column that look like numbers have shown. */
export class NumberEvidence {
  count = 0;
  /** How many can be read with only this mark. */
  readonly only: Record<DecimalMark, number> = { '.': 0, ',': 0 };
  /** How many, such as `1,234`, have another value with each mark, and the first of them. */
  twoWays = 0;
  example = '';
  /** How many have each currency, or `%`. */
  readonly units = new Map<string, number>();
  /** How many would lose a plus sign, a leading zero or their last digits as numbers. */
  codes = 0;
  /** How many are only digits, by their length. */
  readonly wholes = new Array<number>(SAFE_DIGITS + 1).fill(0);
  /** How many are a whole sum of money from 1 to 999, such as `823 €`. */
  smallSums = 0;
  /** How many end in `.0`, as pandas writes whole numbers in a column that has a gap. */
  wholesWithPoint = 0;
  /** How many came as numbers rather than text. */
  native = 0;
  /** How many are a zero with no unit, which fits any. */
  zeros = 0;
  /** Cells such as `1,2,3`, which are not counted as numbers. */
  lists = 0;

  addPlain(text: string, start: number, end: number, value: number): void {
    this.count++;
    if (value === 0) this.zeros++;
    const length = end - start;
    const isWhole = Number.isInteger(value);
    // Written with no sign, point or leading zero, a number has as many digits as characters.
    if (isWhole && length <= SAFE_DIGITS && (length === 1 || value >= (POWERS_OF_TEN[length - 1] ?? 0))) {
      this.wholes[length] = (this.wholes[length] ?? 0) + 1;
      return;
    }
    const hasPoint = !isWhole || /[.e]/i.test(text.slice(start, end));
    const first = text[start] === '-' ? start + 1 : start;
    const isPadded = text[first] === '0' && end > first + 1 && text[first + 1] !== '.';
    if (!hasPoint) {
      // `+5` is a change, and `+4930123456` a phone number.
      if (isPadded || (text[start] === '+' && length > 8) || Math.abs(value) >= UNSAFE_FROM) this.codes++;
      return;
    }
    if (isPadded) this.codes++;
    if (text.endsWith('.0', end)) this.wholesWithPoint++;
    GROUPED_OR_DECIMAL.lastIndex = start;
    if (text[end - 4] === '.' && GROUPED_OR_DECIMAL.test(text) && GROUPED_OR_DECIMAL.lastIndex === end) {
      if (this.twoWays++ === 0) this.example = text.slice(start, end);
    } else this.only['.']++;
  }

  /** Returns whether the separators make a number at all. */
  addAmount(amount: Amount, cell: string): boolean {
    const withPoint = plainAmount(amount, '.');
    const withComma = IP_ADDRESS.test(amount.digits) ? undefined : plainAmount(amount, ',');
    if (withPoint === undefined && withComma === undefined) {
      if (/,.*,/.test(amount.digits)) this.lists++;
      return false;
    }
    this.count++;
    if (withComma === undefined) this.only['.']++;
    else if (withPoint === undefined) this.only[',']++;
    else if (withPoint !== withComma && this.twoWays++ === 0) this.example = cell.trim();
    if (amount.unit && amount.unit !== '%' && SMALL_WHOLE.test(amount.digits)) this.smallSums++;
    if (amount.unit) this.units.set(amount.unit, (this.units.get(amount.unit) ?? 0) + 1);
    else if (Number(withPoint ?? withComma) === 0) this.zeros++;
    return true;
  }
}

/** What the cells of a column that look like dates have shown. */
export class DateEvidence {
  count = 0;
  withTime = 0;
  /** Of the dates that depend on an order, how many fit each. */
  readonly fits: Record<DateOrder, number> = { ymd: 0, dmy: 0, mdy: 0 };
  /** How many dates depend on an order. */
  ordered = 0;
  /** The first date that is another day in each of two orders. */
  example = '';
  /** For each order, the first date whose year of two digits may be in either century. */
  readonly openCentury: Partial<Record<DateOrder, string>> = {};

  addPlain(hasTime: boolean): void {
    this.count++;
    if (hasTime) this.withTime++;
  }

  /** Returns whether the cell is a date in any order. */
  addWritten(cell: string): boolean {
    const readings = plainDates(cell, DATE_ORDERS);
    const plain = readings.find(Boolean);
    if (!plain) return false;
    this.addPlain(plain.length > DAY_LENGTH);
    for (const [index, order] of DATE_ORDERS.entries()) {
      const reading = readings[index];
      if (reading && isCenturyOpen(cell, reading)) this.openCentury[order] ??= cell.trim();
    }
    if (readings.every((other) => other === plain)) return true;
    this.ordered++;
    for (const [index, order] of DATE_ORDERS.entries()) if (readings[index]) this.fits[order]++;
    if (!this.example && readings.some((other) => other && other !== plain)) this.example = cell.trim();
    return true;
  }
}

/** Watches the cells of one column go by, in constant memory. `inferTypes` draws the conclusions. */
export class ColumnSurvey {
  readonly numbers = new NumberEvidence();
  readonly dates = new DateEvidence();
  times = 0;
  durations = 0;
  booleans = 0;
  /** Cells that are not missing. */
  present = 0;
  /** Set once the type is beyond doubt. Further cells can then only add to the count of those that do not fit. */
  isSettled = false;
  #isText = false;
  #texts = 0;
  #differentTexts = 0;
  #lastText = '';

  constructor(readonly name: string) {}

  add(text: string, start = 0, end = text.length): void {
    if (start === end || this.#isText) return;
    this.present++;
    if (end - start === text.length && text === this.#lastText) {
      this.#texts++;
      return;
    }
    const value = readDecimal(text, start, end);
    if (!Number.isNaN(value)) this.numbers.addPlain(text, start, end, value);
    else if (!Number.isNaN(readInstant(text, start, end))) this.dates.addPlain(end - start > DAY_LENGTH);
    else this.#addOther(text.slice(start, end));
    if (this.present === VALUES_THAT_SETTLE) this.isSettled ||= this.#isUniform();
  }

  #isUniform(): boolean {
    const { numbers, dates, present } = this;
    if (dates.count === present) return dates.ordered === 0 && dates.withTime > 0;
    return numbers.count === present && numbers.only['.'] > present / 2 && numbers.codes === 0;
  }

  /** For a number that a program gave as one, and which is therefore no phone number. */
  addNumber(value: number | bigint): void {
    if (Number(value) === 0) this.numbers.zeros++;
    this.present++;
    this.numbers.count++;
    this.numbers.native++;
  }

  #addOther(cell: string): void {
    if (cell === this.#lastText) this.#texts++;
    else if (cell === 'true' || cell === 'false') this.booleans++;
    else if (isMissing(cell)) this.present--;
    else if (!this.#addValue(cell)) {
      this.#lastText = cell;
      this.#texts++;
      this.#differentTexts++;
      this.#isText = this.#differentTexts >= TEXTS_THAT_SETTLE && this.#texts > this.present * 0.9;
      this.isSettled ||= this.#isText;
    }
  }

  /** Returns whether the cell is a value of any type. */
  #addValue(cell: string): boolean {
    const text = cell.trim();
    const value = readDecimal(text);
    if (!Number.isNaN(value)) {
      this.numbers.addPlain(text, 0, text.length, value);
      return true;
    }
    if (/^(?:true|false)$/i.test(text)) {
      this.booleans++;
      return true;
    }
    const amount = splitAmount(text);
    if (amount && this.numbers.addAmount(amount, text)) return true;
    if (!/\d/.test(text)) return false;
    const isTime = plainTime(text) !== undefined;
    const isDuration = plainDuration(text) !== undefined;
    if (isTime) this.times++;
    if (isDuration) this.durations++;
    return isTime || isDuration || this.dates.addWritten(text);
  }
}
