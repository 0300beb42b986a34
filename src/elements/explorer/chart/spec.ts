import type { ColumnType } from '../../../tables/types/cells.js';
import type { ChartSpec } from '../../../tables/engine/protocol.js';

const indexesOf = (types: readonly ColumnType[], ...wanted: ColumnType[]) =>
  wanted.flatMap((want) => types.flatMap((type, index) => (type === want ? index : [])));

/** The columns that each axis can take, the likeliest first. `undefined` stands for counting rows. */
export function axisChoices(kind: ChartSpec['kind'], types: readonly ColumnType[]) {
  const quantities = indexesOf(types, 'number', 'id');
  const x = {
    bar: indexesOf(types, 'text', 'id', 'date', 'number'),
    line: indexesOf(types, 'date', 'number', 'id'),
    scatter: indexesOf(types, 'number', 'date', 'id'),
  }[kind];
  return { x, y: kind === 'scatter' ? quantities : [undefined, ...quantities] };
}

/** Keeps what the reader chose where it suits the kind of chart, and fills in the rest. */
export function completeSpec(chosen: Omit<ChartSpec, 'x'> & { x?: number }, types: readonly ColumnType[]) {
  const choices = axisChoices(chosen.kind, types);
  const x = choices.x.find((index) => index === chosen.x) ?? choices.x[0];
  if (x === undefined || choices.y.length === 0) return undefined;
  const y = choices.y.includes(chosen.y) ? chosen.y : (choices.y.find((index) => index !== x) ?? choices.y[0]);
  return { ...chosen, x, y } satisfies ChartSpec;
}
