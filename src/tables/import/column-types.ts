import { shorten, type ColumnFormat, type ColumnType } from '../types/column-type.js';
import type { InferredType } from '../types/infer-type.js';
import { TableImportError, type ImportChoices } from './choices.js';

/** The type of each column, with the owner's answers applied. Throws a question for the first that is still in doubt. */
export function settleTypes(names: readonly string[], inferred: InferredType[], choices: ImportChoices): ColumnType[] {
  const { columnTypes: answered = {}, decimalMark, dateOrder } = choices;
  const isChosen = ({ decimal, order }: ColumnFormat) => (decimal ? decimal === decimalMark : order === dateOrder);
  const formats = inferred.map(
    ({ format, doubt }, column) => answered[column] ?? (doubt ? doubt.formats.find(isChosen) : format),
  );

  const column = formats.indexOf(undefined);
  const { format, doubt } = inferred[column] ?? {};
  if (!format || !doubt) return (formats as ColumnFormat[]).map(shorten);
  const alike = inferred.filter((other, index) => !formats[index] && !other.format.decimal === !format.decimal).length;
  const reason = format.decimal ? 'decimal' : 'date-order';
  throw new TableImportError({ reason, column, name: names[column] ?? '', ...doubt, alike, answered });
}
