/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
import { DAY_MS } from '../types/iso-dates.js';
import { FIRST_MONDAY_MS } from './calendar.js';

const WEEK_MS = 7 * DAY_MS;
const TIME_STEPS_MS = [1, 10, 60, 600, 3600, 21_600, 86_400].map((seconds) => seconds * 1000);

/** The least of 1, 2, 5, 10, 20, 50… and their tenths that is `least` or more. */
function roundStep(least: number): number {
  const power = Math.floor(Math.log10(least));
  return (
    [1, 2, 5].map((digit) => Number(`${digit}e${power}`)).find((step) => step >= least) ?? Number(`1e${power + 1}`)
  );
}

/** The least and the greatest of the values in some rows. */
export function extentOf(values: Float64Array, rows: Uint32Array): [min: number, max: number] {
  let [min, max] = rows.length > 0 ? [Infinity, -Infinity] : [0, 0];
  for (let at = 0; at < rows.length; at++) {
    min = Math.min(min, values[rows[at]!]!);
    max = Math.max(max, values[rows[at]!]!);
  }
  return [min, max];
}

/**
 * Equal intervals of a round width that cover some values. With any other width, whole numbers or days would fall
 * unevenly into them, and draw a ripple that is not in the data.
 */
export class Intervals {
  readonly width: number;
  readonly count: number;
  readonly #origin: number;
  readonly #first: number;

  /** Makes at most about `limit` of them. */
  constructor(values: Float64Array, rows: Uint32Array, limit: number, areTimes = false) {
    const [min, max] = extentOf(values, rows);
    // No finer than doubles of this size can be told apart.
    const least = Math.max(max / limit - min / limit, Math.abs(max) * 1e-12, 1e-300);
    this.#origin = areTimes ? FIRST_MONDAY_MS : 0;
    this.width = areTimes
      ? (TIME_STEPS_MS.find((step) => step >= least) ?? Math.max(1, roundStep(least / WEEK_MS)) * WEEK_MS)
      : roundStep(least);
    this.#first = this.#stepsTo(min);
    this.count = this.indexOf(max) + 1;
  }

  indexOf(value: number): number {
    return this.#stepsTo(value) - this.#first;
  }

  start(index: number): number {
    return Number((this.#origin + (this.#first + index) * this.width).toPrecision(15));
  }

  #stepsTo(value: number): number {
    // 0.3 / 0.1 falls just short of 3.
    const steps = (value - this.#origin) / this.width;
    return Math.floor(steps + Math.abs(steps) * 2 * Number.EPSILON);
  }
}
