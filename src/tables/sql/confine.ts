// What keeps a query to its tables.
import { ONLY_TABLES } from './explain.js';
import { QueryError } from './query-error.js';
import { sqlText } from './quote.js';

/**
 * Every other table function is refused. Settings alone would not do: DuckDB may write to any file that it may read,
 * and a `SELECT` can call a function that logs to one.
 */
const HARMLESS = new Set(['range', 'generate_series', 'unnest', 'repeat', 'repeat_row', 'summary', 'glob']);
/** These would tell the paths of the files. */
const TELLING = /\b(?:current_setting|getvariable|pg_settings|duckdb_(?:settings|variables))\b/i;
/** A word that may be called. It is looked for in strings and comments too, so no way of quoting can hide one. */
const CALLED = /\b(\w+)"?[^!-~]*(?=\(|--|\/\*)/g;

export const LIST_TABLE_FUNCTIONS = `SELECT DISTINCT function_name FROM duckdb_functions() WHERE function_type = 'table'`;

export function refuseOutsideReach(sql: string, tableFunctions: ReadonlySet<string>): void {
  const called = Array.from(sql.matchAll(CALLED), ([, word = '']) => word.toLowerCase());
  const refused = TELLING.exec(sql)?.[0] ?? called.find((word) => tableFunctions.has(word) && !HARMLESS.has(word));
  if (refused) throw new QueryError('sql', `${refused} cannot be called. ${ONLY_TABLES}`);
}

/** As a string, the query cannot close a bracket of ours, and `query` parses nothing but one `SELECT`. */
export const asSubquery = (sql: string): string => `query(${sqlText(sql)})`;

/** Makes a new database read `paths` and nothing else. Division by zero is NULL. */
export function lockDown(paths: readonly string[]): string[] {
  const now = `TIMESTAMP ${sqlText(new Date().toISOString())}`;
  return [
    'SET autoinstall_known_extensions = false',
    'SET autoload_known_extensions = false',
    'SET ieee_floating_point_ops = false',
    `SET allowed_paths = [${paths.map(sqlText).join()}]`,
    'SET enable_external_access = false',
    ...paths.map((path, at) => `SET VARIABLE file${at} = ${sqlText(path)}`),
    // DuckDB's own clock needs an extension that the page does not have.
    ...['now', 'get_current_timestamp'].map((name) => `CREATE MACRO ${name}() AS ${now}`),
    ...['today', 'current_date'].map((name) => `CREATE MACRO "${name}"() AS ${now}::DATE`),
    'SET lock_configuration = true',
  ];
}

/** The expression for one of the `paths` of `lockDown`. A view's definition can be read, so it holds no path. */
export const pathAt = (at: number): string => `getvariable('file${at}')`;
