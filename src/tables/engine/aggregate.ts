/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
import type { Aggregate } from './protocol.js';

/** Sums, means or extremes of values, for each of a number of groups. */
export class Aggregator {
  readonly counts: Uint32Array;
  readonly #kind: Aggregate;
  readonly #totals: Float64Array;
  /** What rounding has dropped from each sum (Neumaier), so that a million cents still add up. */
  readonly #dropped: Float64Array;

  constructor(kind: Aggregate, groups: number) {
    this.#kind = kind;
    this.counts = new Uint32Array(groups);
    this.#totals = new Float64Array(groups).fill({ sum: 0, mean: 0, min: Infinity, max: -Infinity }[kind]);
    this.#dropped = new Float64Array(groups);
  }

  add(group: number, value: number): void {
    const total = this.#totals[group]!;
    this.counts[group] = this.counts[group]! + 1;
    if (this.#kind === 'min') this.#totals[group] = Math.min(total, value);
    else if (this.#kind === 'max') this.#totals[group] = Math.max(total, value);
    else {
      const sum = (this.#totals[group] = total + value);
      const dropped = Math.abs(total) >= Math.abs(value) ? total - sum + value : value - sum + total;
      this.#dropped[group] = this.#dropped[group]! + dropped;
    }
  }

  result(group: number): number {
    const total = this.#totals[group]! + this.#dropped[group]!;
    return this.#kind === 'mean' ? total / this.counts[group]! : total;
  }
}
