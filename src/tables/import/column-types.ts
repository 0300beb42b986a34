import { shorten, type ColumnFormat, type ColumnType } from '../types/column-type.js';
import type { InferredType } from '../types/infer-type.js';
import { TableImportError, type ImportChoices } from './choices.js';

function questionAbout([first, ...others]: readonly ColumnFormat[]) {
  if (first?.decimal) return 'decimal';
  return others.some(({ order }) => order !== first?.order) ? 'date-order' : 'century';
}

/** The type of each column, with the owner's answers applied. Throws a question for the first that is still in doubt. */
export function settleTypes(names: readonly string[], inferred: InferredType[], choices: ImportChoices): ColumnType[] {
  const { columnTypes: answered = {}, decimalMark, dateOrder } = choices;
  const isChosen = ({ decimal, order }: ColumnFormat) => (decimal ? decimal === decimalMark : order === dateOrder);
  const candidates = inferred.map(({ format, doubt }, column) => {
    if (answered[column] || !doubt) return [answered[column] ?? format];
    return doubt.formats.some(isChosen) ? doubt.formats.filter(isChosen) : doubt.formats;
  });

  const column = candidates.findIndex(({ length }) => length > 1);
  const formats = candidates[column];
  if (!formats) return candidates.flat().map(shorten);
  const reason = questionAbout(formats);
  // Births and due dates may stand side by side, so a century is chosen for each column.
  const alike =
    reason === 'century' ? 1 : candidates.filter((other) => other.length > 1 && questionAbout(other) === reason).length;
  const example = inferred[column]?.doubt?.example ?? '';
  throw new TableImportError({ reason, column, name: names[column] ?? '', example, formats, alike, answered });
}
