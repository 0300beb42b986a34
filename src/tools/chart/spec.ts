// Turns what the model asked for into a chart's specification, or into an error that says how to mend the call.

import { MAX_SERIES, type ChartSpec } from '../../tables/engine/protocol.js';
import type { ColumnFormat, TypeName } from '../../tables/types/column-type.js';
import { isDateType, isQuantity } from '../../tables/types/reading.js';
import { clip, takeWithin } from '../table-result-budget.js';
import { ToolError } from '../tool-error.js';
import type { ChartRequest } from './parameters.js';

const LIST_LENGTH = 2500;
const NAME_LENGTH = 200;

export const quote = (name: string): string => JSON.stringify(clip(name, NAME_LENGTH));

function list(entries: string[]): string {
  const shown = takeWithin(entries, LIST_LENGTH);
  const more = entries.length - shown.length;
  return `${shown.join(', ') || 'none'}${more > 0 ? ` and ${more} more` : ''}.`;
}

const loosely = (name: string) => name.normalize().trim().toLowerCase();

function indexOf(name: string, columns: readonly string[]): number {
  const where = (test: (column: string) => boolean) => columns.flatMap((column, at) => (test(column) ? at : []));
  const exact = where((column) => column === name);
  const [index, ...others] = exact.length > 0 ? exact : where((column) => loosely(column) === loosely(name));
  if (index === undefined) {
    throw new ToolError(`No column is named ${quote(name)}. The columns are: ${list(columns.map(quote))}`);
  }
  if (others.length > 0) {
    throw new ToolError(`Several columns are named ${quote(name)}. Give them different names with a query.`);
  }
  return index;
}

/** Checks all that the table's header can tell, which is known before the table is downloaded. */
export function specOf(request: ChartRequest, columns: readonly string[]): ChartSpec {
  const { type: kind, series, aggregate, interval, stacked, horizontal } = request;
  const named = [...new Set(request.y?.map((name) => indexOf(name, columns)))];
  const x = indexOf(request.x, columns);
  const counts = kind === 'histogram' || (aggregate === 'count' && kind !== 'scatter');
  const [y, ...alsoY] = counts ? [] : named;

  if (kind === 'histogram' && named.some((index) => index !== x)) {
    throw new ToolError('A histogram counts the values of `x`. Name that column in `x`, and leave `y` empty.');
  }
  if (kind === 'scatter' && y === undefined) throw new ToolError('A scatter chart needs a column in `y`.');
  if (kind === 'pie' && (series || alsoY.length > 0)) {
    throw new ToolError('A pie takes one `y` and no `series`. Its slices are the values of `x`.');
  }
  if (series && alsoY.length > 0) throw new ToolError('Give either several columns in `y`, or one and `series`.');
  if (alsoY.length >= MAX_SERIES) throw new ToolError(`\`y\` takes at most ${MAX_SERIES} columns.`);
  return {
    kind,
    x,
    y,
    alsoY,
    splitBy: series ? indexOf(series, columns) : undefined,
    aggregate: aggregate === 'count' ? undefined : aggregate,
    interval,
    stacked,
    horizontal,
  };
}

/** Checks that each column holds what its place in the chart needs. */
export function requireTypes(spec: ChartSpec, columns: readonly string[], formats: readonly ColumnFormat[]): void {
  const typeOf = (index: number) => formats[index]?.type ?? 'text';
  const describe = (index: number) => `${quote(columns[index] ?? '')} (${typeOf(index)})`;
  function require(index: number, need: string, suits: (type: TypeName) => boolean) {
    if (suits(typeOf(index))) return;
    const suitable = [...columns.keys()].filter((other) => suits(typeOf(other))).map(describe);
    throw new ToolError(`${need}, and ${describe(index)} is not one. Columns that suit: ${list(suitable)}`);
  }

  const { kind, x, y, alsoY = [], interval } = spec;
  const ys = y === undefined ? [] : [y, ...alsoY];
  for (const index of ys) require(index, '`y` needs a column of numbers', isQuantity);
  if (new Set(ys.map((index) => typeOf(index) === 'duration')).size > 1) {
    throw new ToolError('Durations cannot share an axis with numbers. Draw two charts.');
  }
  if (kind === 'scatter' || kind === 'histogram') {
    const isMeasured = (type: TypeName) => isQuantity(type) || isDateType(type) || type === 'time';
    require(x, `\`x\` of a ${kind} needs a column of numbers or dates`, isMeasured);
  }
  if (interval) require(x, 'With `interval`, `x` needs a column of dates', isDateType);
}
