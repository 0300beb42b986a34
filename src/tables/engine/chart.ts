/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
import { isDateType } from '../types/reading.js';
import { aggregate, countRows, type Grouping, type Measure } from './aggregate.js';
import { where, type Column } from './column.js';
import { distinctOf, highest } from './distinct.js';
import { groupByDate, groupByValue, groupByWidth, hasFewValues, type AxisGrouping } from './group.js';
import { Intervals } from './intervals.js';
import type { ChartData, ChartSpec } from './protocol.js';

/** Bars stand in the order of their axis up to the first number. Past it, and for text, the largest are shown. */
const MAX_BARS = { inOrder: 100, largest: 30, dates: 62 };
const MAX_LINE = { values: 1000, intervals: 400 };
const MAX_EXACT_SCATTER = 5000;
const SCATTER_GRID = { across: 120, down: 70 };

type Plotted = Pick<ChartData, 'points' | 'unreduced' | 'interval' | 'width'>;
/** Gives a result for each group. */
type Combine = (grouping: Grouping) => Float64Array;

function measureOf(column: Column): Measure {
  const { scale } = column;
  if (!scale) throw new TypeError(`${column.name} holds ${column.format.type}, which has no place on an axis`);
  return { column, scale, values: column.readAll(scale.readAsWritten) };
}

/** Boils any number of rows down to as many points as can be told apart. */
export function chartOf(columns: readonly Column[], allRows: Uint32Array, spec: ChartSpec): ChartData {
  const { kind } = spec;
  const x = columns[spec.x] as Column;
  const y = spec.y === undefined ? undefined : measureOf(columns[spec.y] as Column);
  const hasCategories = kind === 'bar' && (!x.scale || x.format.type === 'id');
  const xs = hasCategories ? undefined : measureOf(x).values;
  const rows = where(allRows, (row) => (!y || Number.isFinite(y.values[row])) && (!xs || Number.isFinite(xs[row])));
  const combine: Combine = (grouping) => (y ? aggregate(spec.aggregate, grouping, y) : countRows(grouping));

  function plot(): Plotted {
    if (!xs) return categoryBars(x, rows, combine);
    if (kind === 'scatter') return scatter(rows, xs, y?.values ?? xs);
    if (isDateType(x.format.type)) {
      const limit = kind === 'bar' ? MAX_BARS.dates : MAX_LINE.intervals;
      return alongAxis(groupByDate(rows, xs, limit, spec.interval), combine);
    }
    if (kind === 'line' && !hasFewValues(rows, xs, MAX_LINE.values)) {
      const areTimes = x.format.type === 'time' || x.format.type === 'duration';
      return alongAxis(groupByWidth(rows, xs, MAX_LINE.intervals, areTimes), combine);
    }
    const grouping = groupByValue(rows, (row) => xs[row]!);
    if (kind === 'line' || grouping.size <= MAX_BARS.inOrder) return alongAxis(grouping, combine);
    return largestBars(combine(grouping), (code) => grouping.places[code]!);
  }

  const axisOf = ({ name, format }: Column) => ({ name, format });
  return {
    kind,
    x: axisOf(x),
    ...(y && { y: axisOf(y.column) }),
    ...(y && kind !== 'scatter' && { aggregate: spec.aggregate }),
    ...plot(),
    skipped: allRows.length - rows.length,
  };
}

function alongAxis(grouping: AxisGrouping, combine: Combine): Plotted {
  const { places, interval, width } = grouping;
  const results = combine(grouping);
  const points = places.map((x, group) => ({ x, y: results[group]! })).filter(({ y }) => Number.isFinite(y));
  return { points, ...(interval && { interval }), ...(width && { width }) };
}

function categoryBars(column: Column, rows: Uint32Array, combine: Combine): Plotted {
  const { codes, firstRows } = distinctOf(column, rows);
  return largestBars(combine({ rows, codes, size: firstRows.length }), (code) => column.cell(firstRows[code]!));
}

function largestBars(results: Float64Array, labelOf: (code: number) => string | number): Plotted {
  const largest = highest(results.map(Math.abs), MAX_BARS.largest);
  const points = largest.map((code) => ({ x: labelOf(code), y: results[code]! }));
  return { points: points.sort((a, b) => b.y - a.y), unreduced: results.length };
}

/** Keeps one real point in each cell of a grid, so that outliers survive where sampling would lose them. */
function scatter(rows: Uint32Array, xs: Float64Array, ys: Float64Array): Plotted {
  const across = new Intervals(xs, rows, SCATTER_GRID.across);
  const down = new Intervals(ys, rows, SCATTER_GRID.down);
  const taken = new Set<number>();
  function isFirstInCell(row: number): boolean {
    const cell = across.indexOf(xs[row]!) * down.count + down.indexOf(ys[row]!);
    if (taken.has(cell)) return false;
    taken.add(cell);
    return true;
  }
  const kept = rows.length > MAX_EXACT_SCATTER ? where(rows, isFirstInCell) : rows;
  return { points: Array.from(kept, (row) => ({ x: xs[row]!, y: ys[row]! })), unreduced: rows.length };
}
