/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
import { DecimalSum } from '../types/decimal.js';
import type { Scale } from '../types/reading.js';
import type { Column } from './column.js';
import type { Aggregate } from './protocol.js';

/** Most amounts are a whole number of millionths, which doubles add exactly until the total nears 2^53. */
const UNIT_POWER = -6;
const UNITS_IN_ONE = 10 ** -UNIT_POWER;
const MAX_UNITS = 1e15;

/** Exact sums of a column's values, for each of a number of groups. */
export class Sums {
  readonly #column: Column;
  readonly #scale: Scale;
  readonly #units: Float64Array;
  /** What is too large or too fine for `#units`. */
  readonly #rests = new Map<number, DecimalSum>();

  constructor(column: Column, scale: Scale, groups: number) {
    this.#column = column;
    this.#scale = scale;
    this.#units = new Float64Array(groups);
  }

  /** `value` is what the scale read in `row`. */
  add(group: number, row: number, value: number): void {
    const units = Math.round(value * UNITS_IN_ONE);
    const isExact = units / UNITS_IN_ONE === value && this.#column.cellLength(row) <= this.#scale.safeLength;
    if (!isExact || Math.abs(units) >= MAX_UNITS) {
      this.#restOf(group).add(this.#scale.exact(this.#column.cell(row)));
      return;
    }
    this.#units[group]! += units;
    if (Math.abs(this.#units[group]!) >= MAX_UNITS) this.#carry(group);
  }

  /** As a plain decimal. */
  exact(group: number): string {
    return this.#carry(group).toString();
  }

  nearest(group: number): number {
    return this.#rests.has(group) ? Number(this.exact(group)) : this.#units[group]! / UNITS_IN_ONE;
  }

  #carry(group: number): DecimalSum {
    const rest = this.#restOf(group).addUnits(BigInt(this.#units[group]!), UNIT_POWER);
    this.#units[group] = 0;
    return rest;
  }

  #restOf(group: number): DecimalSum {
    const rest = this.#rests.get(group) ?? new DecimalSum();
    this.#rests.set(group, rest);
    return rest;
  }
}

/** Rows, each with the number of its group. */
export interface Grouping {
  rows: Uint32Array;
  codes: Uint32Array;
  size: number;
}

/** A column of quantities, with its values by row. */
export interface Measure {
  column: Column;
  scale: Scale;
  values: Float64Array;
}

export function countRows({ codes, size }: Grouping): Float64Array {
  const counts = new Float64Array(size);
  for (const code of codes) counts[code]!++;
  return counts;
}

/** A result for each group. One with no rows has a sum, but its mean and extremes are not finite. */
export function aggregate(kind: Aggregate, grouping: Grouping, { column, scale, values }: Measure): Float64Array {
  const { rows, codes, size } = grouping;
  if (kind === 'min' || kind === 'max') {
    const results = new Float64Array(size).fill(kind === 'min' ? Infinity : -Infinity);
    const pick = Math[kind];
    for (let at = 0; at < rows.length; at++) results[codes[at]!] = pick(results[codes[at]!]!, values[rows[at]!]!);
    return results;
  }
  const sums = new Sums(column, scale, size);
  for (let at = 0; at < rows.length; at++) sums.add(codes[at]!, rows[at]!, values[rows[at]!]!);
  return countRows(grouping).map((count, group) => sums.nearest(group) / (kind === 'mean' ? count : 1));
}
