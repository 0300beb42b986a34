/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
import { compareExact, DecimalSum, exactDecimal } from '../types/decimal.js';
import { isQuantity, type Scale } from '../types/reading.js';
import { countRows, Sums } from './aggregate.js';
import { where, type Column } from './column.js';
import { distinctOf, highest } from './distinct.js';
import { groupByWidth } from './group.js';
import type { Profile, ValueCount } from './protocol.js';
import { sortByValue } from './sort.js';

const MAX_BINS = 32;
const TOP_VALUES = 10;
const TOP_MISFITS = 5;

type Facts = Omit<Profile, 'format' | 'rows' | 'missing' | 'misfits' | 'topMisfits'>;

export function profileOf(column: Column, rows: Uint32Array, lang: string): Profile {
  const { format, scale } = column;
  const values = scale && format.type !== 'id' ? column.readAll(scale.read) : undefined;
  const fits = (row: number) => (values ? !Number.isNaN(values[row]) : !column.isMissing(row) && !column.isMisfit(row));
  const fitting = where(rows, fits);
  const misfits = fitting.length < rows.length ? where(rows, (row) => !fits(row) && !column.isMissing(row)) : undefined;

  let facts: Facts = { distinct: 0 };
  if (fitting.length > 0)
    facts = scale && values ? valueFacts(column, scale, values, fitting) : textFacts(column, fitting, lang);
  return {
    format,
    rows: rows.length,
    missing: rows.length - fitting.length - (misfits?.length ?? 0),
    misfits: misfits?.length ?? 0,
    topMisfits: misfits ? mostFrequent(column, distinctOf(column, misfits), TOP_MISFITS) : [],
    ...facts,
  };
}

function valuesIn(rows: Uint32Array, values: Float64Array): Float64Array {
  const picked = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) picked[at] = values[rows[at]!]!;
  return picked;
}

function mostFrequent(
  column: Column,
  { firstRows, counts }: { firstRows: ArrayLike<number>; counts: ArrayLike<number> },
  limit: number,
): ValueCount[] {
  return highest(counts, limit).map((code) => ({ value: column.cell(firstRows[code]!), count: counts[code]! }));
}

/** Text and ids are told apart by their characters. Ids still have their extremes by value. */
function textFacts(column: Column, rows: Uint32Array, lang: string): Facts {
  const distinct = distinctOf(column, rows);
  const { firstRows } = distinct;
  const facts = { distinct: firstRows.length, topValues: mostFrequent(column, distinct, TOP_VALUES) };
  const { scale } = column;
  if (scale) {
    const values = column.readAll(scale.read);
    const sorted = where(firstRows, (row) => !Number.isNaN(values[row]));
    sortByValue(column, sorted, scale, valuesIn(sorted, values));
    if (sorted.length > 0) return { ...facts, min: column.cell(sorted[0]!), max: column.cell(sorted.at(-1)!) };
  }
  const { compare } = new Intl.Collator(lang);
  let min = column.cell(firstRows[0]!);
  let max = min;
  for (const row of firstRows) {
    const cell = column.cell(row);
    if (compare(cell, min) < 0) min = cell;
    else if (compare(cell, max) > 0) max = cell;
  }
  return { ...facts, min, max };
}

function valueFacts(column: Column, scale: Scale, values: Float64Array, rows: Uint32Array): Facts {
  const sorted = rows.slice();
  sortByValue(column, sorted, scale, valuesIn(sorted, values));
  const runs = runsOfEqualValues(column, scale, values, sorted);
  const [first, last] = [sorted[0]!, sorted.at(-1)!];
  const facts = { distinct: runs.counts.length, min: column.cell(first), max: column.cell(last) };
  const topValues = mostFrequent(column, runs, TOP_VALUES);
  if (!Number.isFinite(values[first]! + values[last]!)) return { ...facts, topValues };

  const { type } = column.format;
  const middle = [sorted[(sorted.length - 1) >> 1]!, sorted[sorted.length >> 1]!];
  const centre = isQuantity(type)
    ? exactCentre(column, scale, values, rows, middle)
    : centreInTime(values, rows, middle);
  if (facts.distinct <= TOP_VALUES) return { ...facts, ...centre, topValues };
  const bins = groupByWidth(rows, values, MAX_BINS, type !== 'number' && type !== 'percent');
  const histogram = Array.from(countRows(bins), (count, bin) => {
    const from = bins.places[bin]!;
    return { from, to: Number((from + bins.width!).toPrecision(15)), count };
  });
  return { ...facts, ...centre, histogram };
}

/** `5` and `5.00` are one value, while two long decimals may share a double and still differ. */
function runsOfEqualValues(column: Column, scale: Scale, values: Float64Array, sorted: Uint32Array) {
  const isLong = (row: number) => column.cellLength(row) > scale.safeLength;
  const exactOf = (row: number) => scale.exact(column.cell(row));
  const areEqual = (a: number, b: number) =>
    values[a] === values[b] && (!(isLong(a) || isLong(b)) || compareExact(exactOf(a), exactOf(b)) === 0);
  const firstRows = new Uint32Array(sorted.length);
  const counts = new Uint32Array(sorted.length);
  let size = 0;
  for (const row of sorted) {
    if (size === 0 || !areEqual(firstRows[size - 1]!, row)) firstRows[size++] = row;
    counts[size - 1]!++;
  }
  return { firstRows, counts: counts.subarray(0, size) };
}

function exactCentre(column: Column, scale: Scale, values: Float64Array, rows: Uint32Array, middle: number[]) {
  const sums = new Sums(column, scale, 2);
  for (const row of rows) sums.add(0, row, values[row]!);
  for (const row of middle) sums.add(1, row, values[row]!);
  // Half of a decimal is five times it, one place further right.
  const { sign, digits, exponent } = exactDecimal(sums.exact(1));
  const median = new DecimalSum().addUnits(BigInt(sign * 5) * BigInt(digits), exponent - digits.length - 1);
  return { sum: sums.exact(0), mean: sums.nearest(0) / rows.length, median: median.toString() };
}

function centreInTime(values: Float64Array, rows: Uint32Array, [lower = 0, upper = 0]: number[]) {
  const median = (values[lower]! + values[upper]!) / 2;
  // Distances from the median are small enough to add up without loss.
  let distances = 0;
  for (const row of rows) distances += values[row]! - median;
  return { mean: median + distances / rows.length, median: String(median) };
}
