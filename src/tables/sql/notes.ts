// What a reader of a query's result must know about how its inputs were read.
import type { ColumnFacts } from './column-facts.js';
import type { SqlFile } from './tidy.js';
import { sqlNamesOf, sqlTypeOf } from './view.js';

export type InputNote = { table: string } & (
  | { kind: 'cut' }
  | { kind: 'total'; row: number }
  | { kind: 'renamed'; column: string; was: string }
  | { kind: 'misfits'; column: string; count: number; example: string }
  | { kind: 'ambiguous'; column: string; example: string }
  | { kind: 'rounded'; column: string }
  | { kind: 'offset'; column: string; minutes: number }
  | { kind: 'utc'; column: string }
);

const isRounded = (facts: ColumnFacts) =>
  sqlTypeOf(facts) === 'DOUBLE' || (facts.format.type === 'datetime' && facts.places > 6);

/** Leaves out the columns that `sql` cannot have read. */
export function notesOn(table: string, file: SqlFile & { truncated?: boolean }, sql: string): InputNote[] {
  const text = sql.toLowerCase().replaceAll('""', '"');
  const mayReadAll = /\*|#\d|\b(?:columns|summarize|describe|pivot|unpivot|natural)\b|^(?!.*\bselect\b)/s.test(
    text.replace(/count\s*\(\s*\*\s*\)/g, ''),
  );
  const notes: InputNote[] = [];
  if (file.truncated) notes.push({ table, kind: 'cut' });
  if (file.totalRow) notes.push({ table, kind: 'total', row: file.totalRow });
  for (const [at, column] of sqlNamesOf(file.names).entries()) {
    const was = file.names[at] as string;
    const facts = file.columns[at] as ColumnFacts;
    const doubt = file.doubts?.[at];
    if (!mayReadAll && ![column, was].some((name) => text.includes(name.toLowerCase()))) continue;
    const place = { table, column };
    if (facts.misfit) notes.push({ ...place, kind: 'misfits', count: facts.misfits, example: facts.misfit });
    if (doubt) notes.push({ ...place, kind: 'ambiguous', example: doubt.example });
    if (isRounded(facts)) notes.push({ ...place, kind: 'rounded' });
    if (facts.offsets.length > 1) notes.push({ ...place, kind: 'utc' });
    else if (facts.offsets[0]) notes.push({ ...place, kind: 'offset', minutes: facts.offsets[0] });
    if (column !== was) notes.push({ ...place, kind: 'renamed', was });
  }
  return notes;
}
