// What one pass over a column learns: its profile for the model, and all that SQL needs to read it exactly.
import { cellText } from '../csv/cell-text.js';
import { guardFormula } from '../csv/formula-guard.js';
import type { ColumnFormat } from '../types/column-type.js';
import { compareExact, DecimalSum, exactDecimal, POWERS_OF_TEN, readDecimal, SAFE_DIGITS } from '../types/decimal.js';
import { DAY_LENGTH, readInstant, readWallClock } from '../types/iso-dates.js';
import { isMissing, plainCell, scaleOf, type Scale } from '../types/reading.js';
import { millisecondsOf } from '../types/times.js';

/** How much of a cell is kept, as an extreme or an example. */
export const KEPT_LENGTH = 64;
const MAX_NULL_CELLS = 16;
const [APOSTROPHE, POINT, ZERO, NINE] = [39, 46, 48, 57];
const SAFE_UNITS = 10 ** SAFE_DIGITS;
const [SECONDS_LENGTH, MICROSECONDS_LENGTH] = ['2000-01-01T00:00:00'.length, '2000-01-01T00:00:00.000000'.length];

/** Whether DuckDB reads an ISO time as we do: it has seconds but no offset, and neither hour 24 nor second 60. */
function isUsualTime(iso: string): boolean {
  const isUtc = iso[iso.length - 1] === 'Z';
  const length = iso.length - Number(isUtc);
  if (length < SECONDS_LENGTH || length > MICROSECONDS_LENGTH) return length === DAY_LENGTH;
  if (iso[16] !== ':' || iso[17] === '6' || (iso[11] === '2' && iso[12] === '4')) return false;
  return isUtc || length === SECONDS_LENGTH || !(iso.includes('+') || iso.includes('-', SECONDS_LENGTH));
}

/** Plain JSON, which is stored with a table. */
export interface ColumnFacts {
  format: ColumnFormat;
  /** Cells that are empty or hold a marker such as `N/A`. */
  missing: number;
  /** Other cells that are not of the type, and the first of them. */
  misfits: number;
  misfit?: string;
  /** In plain form. */
  min?: string;
  max?: string;
  /** The most digits that a value has before its point, and after it. */
  digits: number;
  places: number;
  /** Up to two of the offsets from UTC that times have, in minutes. */
  offsets: number[];
  /** The cells that stand for NULL, unless they are too many. */
  nullCells: string[];
  /** Whether any text gets the formula guard, and whether any starts with an apostrophe of its own. */
  hasFormulas: boolean;
  hasApostrophes: boolean;
  /** DuckDB can read the cells as they are written. If not, only a tidy copy has the facts that it needs. */
  isPlain: boolean;
}

/** Copied, since a slice keeps all of its text alive. */
const keep = (text: string) => (text.length > KEPT_LENGTH ? structuredClone(text.slice(0, KEPT_LENGTH)) : text);

const isShortWhole = (value: unknown): value is number =>
  Number.isInteger(value) && Math.abs(value as number) < SAFE_UNITS;

/** Where the last character is that is no digit, or -1. */
function lastNonDigit(text: string): number {
  let at = text.length - 1;
  while (at >= 0 && text.charCodeAt(at) >= ZERO && text.charCodeAt(at) <= NINE) at--;
  return at;
}

/** A number that sorts as the first three characters do, which spares most cells a comparison of text. */
function leadOf(text: string): number {
  let lead = 0;
  for (let at = 0; at < 3; at++) lead = lead * 0x10000 + (at < text.length ? text.charCodeAt(at) : 0);
  return lead;
}

/** Reads the cells of one column in a known format, in constant memory. */
export class ColumnTally {
  /** The offset from UTC of the last time that was added, in minutes. */
  offset = 0;
  /** The rough sum of the numbers, and how many of them are not zero. */
  sum = 0;
  terms = 0;

  readonly facts: ColumnFacts;
  readonly #takesNumbers: boolean;
  /** The values of `min` and `max`, or for text, their leads. */
  #least = Infinity;
  #greatest = -Infinity;
  #scale?: Scale;

  constructor(format: ColumnFormat) {
    const counts = { missing: 0, misfits: 0, digits: 1, places: 0 };
    const flags = { hasFormulas: false, hasApostrophes: false, isPlain: true };
    this.facts = { format, ...counts, offsets: [], nullCells: [], ...flags };
    this.#takesNumbers = format.type === 'number' && format.decimal !== ',';
  }

  /** Takes a value as a program gave it. */
  addValue(value: unknown): void {
    if (typeof value === 'string' && !this.facts.isPlain) this.#addWritten(value);
    else if (typeof value === 'string') this.add(value);
    else if (value === null || value === undefined) this.facts.missing++;
    else if (typeof value === 'number' && this.#isNothingNew(value)) this.#addTerm(value);
    else if (this.#takesNumbers && isShortWhole(value)) this.#addWhole(value);
    else this.add(cellText(value));
  }

  /** Takes a cell, and returns it as DuckDB reads it, or `null`. */
  add(cell: string): string | null {
    const { facts } = this;
    if (facts.format.type === 'text') return this.#addText(cell);
    const value = this.#read(cell);
    if (value === undefined) this.#addNull(cell);
    else if (value !== cell) facts.isPlain = false;
    return value ?? null;
  }

  /** SQL will not read this column as it is, so only a cell that may be an extreme or a misfit is made plain. */
  #addWritten(cell: string): void {
    const { format } = this.facts;
    const value = (this.#scale ??= scaleOf(format))?.read(cell) ?? NaN;
    if (!(value > this.#least && value < this.#greatest)) this.add(cell);
    else if (format.type === 'number' || format.type === 'percent') this.#addTerm(value);
  }

  /** Most numbers lie between earlier ones and have no more decimals, which shows without writing them out. */
  #isNothingNew(value: number): boolean {
    if (!this.#takesNumbers || !(value > this.#least && value < this.#greatest)) return false;
    const power = POWERS_OF_TEN[Math.min(this.facts.places, 6)] as number;
    const units = Math.round(value * power);
    return Math.abs(units) < SAFE_UNITS && units / power === value;
  }

  /** In a column that counts up, every number is new. It need not be read back from its text. */
  #addWhole(value: number): void {
    const plain = String(value);
    this.facts.digits = Math.max(this.facts.digits, plain.length - Number(value < 0));
    this.#extend(value, plain, true);
    this.#addTerm(value);
  }

  #addTerm(value: number): void {
    this.sum += value;
    if (value !== 0) this.terms++;
  }

  #read(cell: string): string | undefined {
    const { format } = this.facts;
    if (format.type === 'date' || format.type === 'datetime') return this.#addDate(cell);
    if (format.type === 'boolean' && (cell === 'true' || cell === 'false')) {
      this.#extend(Number(cell === 'true'), cell);
      return cell;
    }
    const value = this.#takesNumbers || format.type === 'id' ? readDecimal(cell) : NaN;
    if (!Number.isNaN(value)) {
      if (this.#takesNumbers) return this.#addNumber(cell, value);
      this.#extend(value, cell, true);
      return cell;
    }
    const plain = plainCell(cell, format);
    if (plain === undefined) return undefined;
    if (format.type === 'number' || format.type === 'percent') return this.#addNumber(plain);
    this.#noteGuard(plain);
    if (format.type !== 'id')
      this.#extend(format.type === 'boolean' ? Number(plain === 'true') : millisecondsOf(plain), plain);
    return plain;
  }

  #addText(cell: string): string {
    const { facts } = this;
    if (cell === '') {
      facts.missing++;
      return cell;
    }
    this.#noteGuard(cell);
    if (cell === facts.min || cell === facts.max) return cell;
    const lead = leadOf(cell);
    if (lead < this.#least || (lead === this.#least && cell < (facts.min as string))) {
      this.#least = lead;
      facts.min = keep(cell);
    }
    if (lead > this.#greatest || (lead === this.#greatest && cell > (facts.max as string))) {
      this.#greatest = lead;
      facts.max = keep(cell);
    }
    return cell;
  }

  #noteGuard(text: string): void {
    if (text.charCodeAt(0) === APOSTROPHE) this.facts.hasApostrophes = true;
    this.facts.hasFormulas ||= guardFormula(text) !== text;
  }

  #addNumber(plain: string, value = readDecimal(plain)): string | undefined {
    const { facts } = this;
    const mark = lastNonDigit(plain);
    const hasPoint = mark >= 0 && plain.charCodeAt(mark) === POINT;
    const hasExponent = mark > 0 && !hasPoint;
    if (hasExponent) return this.#addNumber(new DecimalSum().add(exactDecimal(plain)).toString());
    if (!Number.isFinite(value)) return undefined;
    facts.digits = Math.max(facts.digits, (hasPoint ? mark : plain.length) - Number(value < 0));
    if (hasPoint) facts.places = Math.max(facts.places, plain.length - mark - 1);
    this.#extend(value, plain, true);
    this.#addTerm(value);
    return plain;
  }

  /** Gives the time as written, without its zone. */
  #addDate(cell: string): string | undefined {
    const { facts } = this;
    let plain: string | undefined = cell;
    let instant = readInstant(cell);
    if (Number.isNaN(instant)) {
      plain = plainCell(cell, facts.format);
      if (plain === undefined) return undefined;
      instant = readInstant(plain);
      if (Number.isNaN(instant)) return undefined;
    }
    this.#extend(instant, plain);
    if (facts.format.type === 'date') return plain.slice(0, DAY_LENGTH);

    const isUsual = isUsualTime(plain);
    this.offset = isUsual ? 0 : Math.round((readWallClock(plain) - instant) / 60_000);
    if (facts.offsets.length < 2 && facts.offsets[0] !== this.offset) facts.offsets.push(this.offset);
    if (isUsual) return plain;
    const [fraction = ''] = /\.\d+/.exec(plain) ?? [];
    facts.places = Math.max(facts.places, fraction.replace(/0+$/, '').length - 1);
    const toTheSecond = new Date(readWallClock(plain.replace(fraction, ''))).toISOString().slice(0, -'.000Z'.length);
    return toTheSecond + fraction.slice(0, '.000000'.length);
  }

  #addNull(cell: string): void {
    const { facts } = this;
    if (isMissing(cell, facts.format.type)) facts.missing++;
    else if (facts.misfits++ === 0) facts.misfit = keep(cell);
    if (!facts.isPlain || facts.nullCells.includes(cell)) return;
    const isListable = facts.nullCells.length < MAX_NULL_CELLS && cell.length <= KEPT_LENGTH && !/\p{C}/u.test(cell);
    if (isListable) facts.nullCells.push(cell);
    else facts.isPlain = false;
  }

  /** Where doubles cannot tell two decimals apart, their digits do. */
  #extend(value: number, plain: string, isDecimal = false): void {
    const { facts } = this;
    const mayDiffer = isDecimal && plain.length > SAFE_DIGITS;
    if (value < this.#least || (mayDiffer && value === this.#least && compare(plain, facts.min) < 0)) {
      this.#least = value;
      facts.min = keep(plain);
    }
    if (value > this.#greatest || (mayDiffer && value === this.#greatest && compare(plain, facts.max) > 0)) {
      this.#greatest = value;
      facts.max = keep(plain);
    }
  }
}

const compare = (a: string, b = '') => compareExact(exactDecimal(a), exactDecimal(b));
