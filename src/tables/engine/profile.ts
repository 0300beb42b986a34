/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
import { Aggregator } from './aggregate.js';
import { compareExact, DATES, NUMBERS } from '../types/cells.js';
import { where, type Column, type Measures } from './column.js';
import { distinctOf, highest } from './distinct.js';
import { Intervals } from './intervals.js';
import type { Profile } from './protocol.js';

const MAX_BINS = 32;
const TOP_VALUES = 10;

export function profileOf(column: Column, rows: Uint32Array, lang: string): Profile {
  const { type } = column;
  const filled = where(rows, (row) => column.cellLength(row) > 0);
  const { firstRows, counts } = distinctOf(column, filled);
  const profile: Profile = { type, rows: rows.length, empty: rows.length - filled.length, distinct: counts.length };
  if (filled.length === 0) return profile;

  const scale = type === 'date' ? DATES : NUMBERS;
  const measures = type === 'text' ? undefined : { scale, values: column.readAll(scale.read) };
  const compare = measures ? byValue(column, measures) : byText(column, lang);
  profile.min = column.cell(firstRows.reduce((least, row) => (compare(row, least) < 0 ? row : least)));
  profile.max = column.cell(firstRows.reduce((most, row) => (compare(row, most) > 0 ? row : most)));

  const values = type === 'id' ? undefined : measures?.values;
  const finite = values && where(filled, (row) => Number.isFinite(values[row]));
  if (values && finite?.length === filled.length) {
    const mean = new Aggregator('mean', 1);
    for (const row of finite) mean.add(0, values[row]!);
    profile.mean = mean.result(0);
    if (counts.length > TOP_VALUES) return { ...profile, histogram: histogramOf(values, finite, type === 'date') };
  }
  const topValues = highest(counts, TOP_VALUES).map((code) => ({
    value: column.cell(firstRows[code]!),
    count: counts[code]!,
  }));
  return { ...profile, topValues };
}

function byValue(column: Column, { scale, values }: Measures) {
  const exact = (row: number) => scale.exact(column.cell(row));
  return (a: number, b: number) => values[a]! - values[b]! || compareExact(exact(a), exact(b));
}

function byText(column: Column, lang: string) {
  const { compare } = new Intl.Collator(lang);
  return (a: number, b: number) => compare(column.cell(a), column.cell(b));
}

function histogramOf(values: Float64Array, rows: Uint32Array, areDates: boolean): Profile['histogram'] {
  const bins = new Intervals(values, rows, MAX_BINS, areDates);
  const counts = new Uint32Array(bins.count);
  for (const row of rows) counts[bins.indexOf(values[row]!)]!++;
  return Array.from(counts, (count, bin) => ({ from: bins.start(bin), to: bins.start(bin + 1), count }));
}
