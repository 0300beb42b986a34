/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
import { where } from '../engine/column.js';
import { Intervals } from '../engine/intervals.js';
import type { ChartPoint } from '../engine/protocol.js';
import type { Series } from './series.js';

const MAX_EXACT = 5000;
const GRID = { across: 120, down: 70 };

/** The dots of each series. Of many, one real one stays in each cell of a grid, so that no outlier is lost. */
export function scatterPoints(series: readonly Series[], xs: Float64Array): ChartPoint[][] {
  const total = series.reduce((sum, { rows }) => sum + rows.length, 0);
  // The grids of all series together have as many cells as that of one alone.
  const coarseness = Math.sqrt(series.length);
  return series.map(({ rows, measure }) => {
    const ys = measure?.values ?? xs;
    const kept = total > MAX_EXACT ? onePerCell(rows, xs, ys, coarseness) : rows;
    return Array.from(kept, (row) => ({ x: xs[row]!, y: ys[row]! }));
  });
}

function onePerCell(rows: Uint32Array, xs: Float64Array, ys: Float64Array, coarseness: number): Uint32Array {
  const across = new Intervals(xs, rows, GRID.across / coarseness);
  const down = new Intervals(ys, rows, GRID.down / coarseness);
  const taken = new Set<number>();
  return where(rows, (row) => {
    const cell = across.indexOf(xs[row]!) * down.count + down.indexOf(ys[row]!);
    if (taken.has(cell)) return false;
    taken.add(cell);
    return true;
  });
}
