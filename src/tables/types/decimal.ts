// Plain decimals: digits with an optional sign, point and exponent, as programs write them.

/** Gives the value of a cell, or `NaN`. It takes a span of a larger text, so that no cell need be cut out. */
export type CellReader = (text: string, start?: number, end?: number) => number;

/** Any decimal of this many digits survives being a double, and Excel keeps no more. */
export const SAFE_DIGITS = 15;

// One by one, since a bundler writes only such constants into the loops that use them. That doubles their speed.
const PLUS = 43;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;

export const POWERS_OF_TEN = Array.from({ length: SAFE_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
// An exponent needs a point or a sign, since `12E3` is more often a code.
const DECIMAL = /^[+-]?(?:\d+(?:e[+-]\d{1,3})?|\d*\.\d+(?:e[+-]?\d{1,3})?)$/i;

/**
 * The double nearest to a plain decimal. `mark` is the character code of its decimal mark. With any other than a
 * point, it must be short and have no exponent.
 */
export function readDecimal(text: string, start = 0, end = text.length, mark = POINT): number {
  const sign = text.charCodeAt(start);
  let at = sign === MINUS || sign === PLUS ? start + 1 : start;
  let value = 0;
  let digits = 0;
  let point = -1;
  for (; at < end && digits <= SAFE_DIGITS; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit >= 0 && digit <= 9) {
      value = value * 10 + digit;
      digits++;
    } else if (digit === mark - ZERO && point < 0) point = at;
    else break;
  }
  if (digits === 0 || point === end - 1) return NaN;
  if (at < end || digits > SAFE_DIGITS) {
    if (mark !== POINT || (digits <= SAFE_DIGITS && text[at] !== 'e' && text[at] !== 'E')) return NaN;
    const cell = text.slice(start, end);
    return DECIMAL.test(cell) ? Number(cell) : NaN;
  }
  // Both operands are exact, so the quotient is correctly rounded.
  if (point >= 0) value /= POWERS_OF_TEN[end - point - 1] ?? NaN;
  return sign === MINUS ? -value : value;
}

/** A decimal as `sign × 0.digits × 10^exponent`, with no zeros at either end of `digits`. */
export interface ExactDecimal {
  sign: number;
  exponent: number;
  digits: string;
}

export function exactDecimal(plain: string): ExactDecimal {
  const [, sign, whole = '', fraction = '', power = 0] = /^([+-]?)(\d*)\.?(\d*)(?:e(.+))?$/i.exec(plain) ?? [];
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

/** Adds decimals with no rounding at all. */
export class DecimalSum {
  /** Totals of whole units, by the power of ten that a unit stands for. */
  readonly #units = new Map<number, bigint>();

  addUnits(units: bigint, power: number): this {
    this.#units.set(power, (this.#units.get(power) ?? 0n) + units);
    return this;
  }

  add({ sign, exponent, digits }: ExactDecimal): this {
    return this.addUnits(BigInt(sign) * BigInt(digits), exponent - digits.length);
  }

  /** The sum as a plain decimal, with no exponent and no zeros after its last decimal. */
  toString(): string {
    const places = -Math.min(0, ...this.#units.keys());
    let total = 0n;
    for (const [power, units] of this.#units) total += units * 10n ** BigInt(power + places);
    const digits = String(total < 0n ? -total : total).padStart(places + 1, '0');
    const point = digits.length - places;
    let end = digits.length;
    while (end > point && digits[end - 1] === '0') end--;
    return `${total < 0n ? '-' : ''}${digits.slice(0, point)}${end > point ? '.' : ''}${digits.slice(point, end)}`;
  }
}
