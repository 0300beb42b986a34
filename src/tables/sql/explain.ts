// DuckDB's errors, cut down to what mends the query.
import type { ColumnFacts } from './column-facts.js';
import { outOfMemory, QueryError } from './query-error.js';
import { sqlName } from './quote.js';
import type { SqlFile } from './tidy.js';
import { sqlNamesOf, sqlTypeOf } from './view.js';

const MESSAGE_LENGTH = 500;
const SCHEMA_LENGTH = 1500;

export const ONLY_TABLES = 'A query can read only the tables named in `tables`: no files, settings or extensions.';

/** These take the place of DuckDB's words, which would name paths or advise what is not allowed. */
const REPLACEMENTS: [RegExp, string][] = [
  [/^Permission Error|^IO Error|disabled (?:by|through) configuration/, ONLY_TABLES],
  [
    /single SELECT statement|must be at the top level|PIVOT statements without/,
    'Only one SELECT statement can run. Use WITH for steps, and give PIVOT its values: ON column IN (…).',
  ],
];

const HINTS: [RegExp, string][] = [
  [/exists in the \w+ extension/, 'Extensions are not available.'],
  [/with name to_(?:char|date) /, "Use strftime(day, '%Y-%m') to write a date, and strptime to read one."],
  [/\(INTERVAL\)/, 'Use epoch(column) for a duration in seconds.'],
  [/Overflow in|Needed scale/, 'Round the operands, or cast one to DOUBLE.'],
  [/(?:DECIMAL|INT128).* out of range|Could not cast value [-\d.]+ to DECIMAL/, 'Cast it to DOUBLE.'],
  [/^Conversion Error/, 'TRY_CAST gives NULL where a value does not convert.'],
];

const clip = (text: string, length: number) => (text.length > length ? `${text.slice(0, length)}…` : text);

function schemaOf(tables: ReadonlyMap<string, SqlFile>): string {
  const described = [...tables].map(([table, { names, columns }]) => {
    const typed = sqlNamesOf(names).map((name, at) => `${sqlName(name)} ${sqlTypeOf(columns[at] as ColumnFacts)}`);
    return `${sqlName(table)}(${clip(typed.join(', '), SCHEMA_LENGTH / tables.size)})`;
  });
  return tables.size > 0 ? `Tables: ${described.join('; ')}` : 'No tables were named.';
}

export function explain(cause: unknown, tables: ReadonlyMap<string, SqlFile>): QueryError {
  if (cause instanceof QueryError) return cause;
  const { message } = cause as Error;
  if (/^Out of Memory|bad_alloc|Allocation failure|max_temp_directory_size|out of bounds$/.test(message)) {
    return outOfMemory(cause);
  }
  if (message.includes('CSV Error')) return new QueryError('input', 'A table’s file could not be read.', { cause });
  const replacement = REPLACEMENTS.find(([pattern]) => pattern.test(message))?.[1];
  if (replacement) return new QueryError('sql', replacement, { cause });

  const [gist = ''] = message.split(/\n\s*(?:\n|LINE \d|Candidate functions|Did you mean "(?:pg_|duckdb_|sqlite_))/);
  const hint = HINTS.find(([pattern]) => pattern.test(gist))?.[1];
  const schema = /^(?:Binder|Catalog) Error/.test(gist) && schemaOf(tables);
  return new QueryError('sql', [clip(gist, MESSAGE_LENGTH), hint, schema].filter(Boolean).join('\n'), { cause });
}
