/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
import { Aggregator } from './aggregate.js';
import { readDate, readNumber } from '../types/cells.js';
import { where, type Column } from './column.js';
import { distinctOf, highest } from './distinct.js';
import { Intervals } from './intervals.js';
import type { ChartData, ChartSpec } from './protocol.js';

const MAX_BARS = 30;
const MAX_LINE_POINTS = 1000;
const MAX_LINE_INTERVALS = 400;
const MAX_EXACT_SCATTER = 5000;
const SCATTER_GRID = { across: 120, down: 70 };

type Plotted = Omit<ChartData, 'skipped'>;

const valuesOf = (column: Column) => column.readAll(column.type === 'date' ? readDate : readNumber);

/** Boils any number of rows down to as many points as can be told apart. */
export function chartOf(columns: readonly Column[], allRows: Uint32Array, spec: ChartSpec): ChartData {
  const xColumn = columns[spec.x] as Column;
  const yColumn = spec.y === undefined ? undefined : columns[spec.y];
  const xs = spec.kind === 'bar' ? undefined : valuesOf(xColumn);
  const ys = yColumn ? valuesOf(yColumn) : new Float64Array(xColumn.length).fill(1);
  const rows = where(allRows, (row) => Number.isFinite(ys[row]) && (!xs || Number.isFinite(xs[row])));

  const aggregate = (groups: number, groupAt: (at: number) => number) => {
    const aggregator = new Aggregator(yColumn ? spec.aggregate : 'sum', groups);
    for (let at = 0; at < rows.length; at++) aggregator.add(groupAt(at), ys[rows[at]!]!);
    return aggregator;
  };

  function bars(): Plotted {
    const { codes, firstRows } = distinctOf(xColumn, rows);
    const aggregator = aggregate(firstRows.length, (at) => codes[at]!);
    const results = new Float64Array(firstRows.length).map((_, code) => aggregator.result(code));
    const points = highest(results.map(Math.abs), MAX_BARS).map((code) => ({
      x: xColumn.cell(firstRows[code]!),
      y: results[code]!,
    }));
    return { points: points.sort((a, b) => b.y - a.y), unreduced: firstRows.length };
  }

  function line(xs: Float64Array): Plotted {
    const distinct = new Set<number>();
    for (let at = 0; at < rows.length && distinct.size <= MAX_LINE_POINTS; at++) distinct.add(xs[rows[at]!]!);
    const intervals =
      distinct.size > MAX_LINE_POINTS
        ? new Intervals(xs, rows, MAX_LINE_INTERVALS, xColumn.type === 'date')
        : undefined;
    const places = intervals
      ? Array.from({ length: intervals.count }, (_, index) => intervals.start(index))
      : [...distinct].sort((a, b) => a - b);
    const groups = new Map(places.map((x, group) => [x, group]));
    const aggregator = aggregate(places.length, (at) => {
      const x = xs[rows[at]!]!;
      return intervals?.indexOf(x) ?? (groups.get(x) as number);
    });
    const points = places.map((x, group) => ({ x, y: aggregator.result(group) }));
    // An interval with no rows has a count and a sum, but no mean or extreme.
    return { points: points.filter(({ y }) => Number.isFinite(y)), ...(intervals && { interval: intervals.width }) };
  }

  /** Keeps one real point in each cell of a grid, so that outliers survive where sampling would lose them. */
  function scatter(xs: Float64Array): Plotted {
    const across = new Intervals(xs, rows, SCATTER_GRID.across);
    const down = new Intervals(ys, rows, SCATTER_GRID.down);
    const taken = new Set<number>();
    const isFirstInCell = (row: number) =>
      taken.size < taken.add(across.indexOf(xs[row]!) * down.count + down.indexOf(ys[row]!)).size;
    const kept = rows.length > MAX_EXACT_SCATTER ? where(rows, isFirstInCell) : rows;
    return { points: Array.from(kept, (row) => ({ x: xs[row]!, y: ys[row]! })), unreduced: rows.length };
  }

  const plotted = xs ? (spec.kind === 'line' ? line : scatter)(xs) : bars();
  return { ...plotted, skipped: allRows.length - rows.length };
}
