import type { ChartSpec } from '../../../tables/engine/protocol.js';
import type { ColumnFormat, TypeName } from '../../../tables/types/column-type.js';
import { isQuantity } from '../../../tables/types/reading.js';

const DATES: TypeName[] = ['date', 'datetime', 'time'];
const QUANTITIES: TypeName[] = ['number', 'percent', 'duration'];

const indexesOf = (formats: readonly ColumnFormat[], ...groups: TypeName[][]) =>
  groups.flatMap((types) => formats.flatMap(({ type }, index) => (types.includes(type) ? index : [])));

/** The columns that each axis can take, the likeliest first. `undefined` stands for counting rows. */
export function axisChoices(kind: ChartSpec['kind'], formats: readonly ColumnFormat[]) {
  const quantities = formats.flatMap(({ type }, index) => (isQuantity(type) ? index : []));
  const labels = indexesOf(formats, ['text', 'boolean'], ['id'], DATES, QUANTITIES);
  const ordered = indexesOf(formats, DATES, QUANTITIES, ['id']);
  const x = {
    bar: labels,
    pie: labels,
    line: ordered,
    area: ordered,
    histogram: indexesOf(formats, QUANTITIES, DATES),
    scatter: indexesOf(formats, QUANTITIES, DATES, ['id']),
  }[kind];
  return { x, y: kind === 'scatter' ? quantities : [...quantities, undefined] };
}

/** Keeps what was chosen where it suits the kind of chart, and fills in the rest. */
export function completeSpec(chosen: ChartSpec, formats: readonly ColumnFormat[]): ChartSpec | undefined {
  const choices = axisChoices(chosen.kind, formats);
  const x = choices.x.includes(chosen.x) ? chosen.x : (choices.x.find((index) => index !== chosen.y) ?? choices.x[0]);
  if (x === undefined || choices.y.length === 0) return undefined;
  const y = choices.y.includes(chosen.y) ? chosen.y : (choices.y.find((index) => index !== x) ?? choices.y[0]);
  return { ...chosen, x, y };
}
