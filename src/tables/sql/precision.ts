// DuckDB cuts decimals without a word: in medians, where values must share one type, and in a cast that names no scale.
// A query is rewritten at those places, or refused. It never runs in a form that may cut.
import { messageOf } from '../../shared/checks.js';
import { MEDIAN_MACROS, wrapMedian } from './medians.js';
import { meetsByName, narrowOperands, narrowSubquery } from './meeting-columns.js';
import { narrowValues } from './meeting-values.js';
import { NARROW_MACROS } from './narrow.js';
import { QueryError } from './query-error.js';
import { QueryText } from './query-text.js';

/** What a rewritten query needs. */
export const EXACT_MACROS = [...MEDIAN_MACROS, ...NARROW_MACROS];

const NO_SCALE =
  'A cast to DECIMAL or NUMERIC without a scale would round to 3 decimals. Leave it out, since `/` and `round` ' +
  'need none, or give the scale: DECIMAL(30, 6).';
const NOT_EXACT =
  'This query cannot be run in a way that keeps every decimal. Write numbers without quotes. After a UNION, ORDER BY ' +
  'only the names or positions of its columns. Otherwise, compute each expression in a WITH step, and refer to it by ' +
  'a name in double quotes.';

function castsWithoutScale(query: QueryText, at: number): boolean {
  const { words } = query;
  const isBare = (type: number) => /^(?:decimal|numeric|dec)$/.test(words[type] ?? '') && words[type + 1] !== '(';
  if (words[at] === '::') return isBare(at + 1);
  const cast = /^(?:try_)?cast$/.test(words[at] ?? '') && query.bracketsAfter(at);
  return cast ? query.find(cast, ['as']).some((as) => isBare(as + 1)) : false;
}

/** A number in quotes would be rounded to the type that it is compared with. Marked as text, it binds only to text. */
function keepAsText(query: QueryText, at: number): void {
  const { words } = query;
  if (!/^'[-+]?\d*\.\d+'$/.test(words[at] ?? '') || words[at + 1] === '::') return;
  const before = words.slice(Math.max(0, at - 3), at).join(' ');
  const isBound = /(?:[<>](?: =)?|between(?: \S+ and)?)$/.test(before) || /^[<>]$/.test(words[at + 1] ?? '');
  if (isBound) query.wrap({ start: at, end: at + 1 }, 'CAST(', ' AS VARCHAR)');
}

/** The query in a form that cuts no decimals, unless it has one already. */
export function exactFormOf(sql: string): { sql: string; needsNarrowTables: boolean } | undefined {
  const query = new QueryText(sql);
  const needsNarrowTables = meetsByName(query);
  const insideOut = [...query.words.keys()].reverse();
  for (const at of insideOut) {
    if (castsWithoutScale(query, at)) throw new QueryError('sql', NO_SCALE);
    keepAsText(query, at);
    wrapMedian(query, at);
    narrowValues(query, at);
    const inside = query.words[at] === '(' && query.inside(at);
    if (inside && !narrowOperands(query, inside) && needsNarrowTables) narrowSubquery(query, inside);
  }
  narrowOperands(query, query.whole);
  return query.isChanged || needsNarrowTables ? { sql: query.textOf(query.whole), needsNarrowTables } : undefined;
}

/** The error to report when DuckDB takes a query as it was written, but not its exact form. */
export const notExact = (cause: unknown): unknown =>
  /^(?:Binder|Parser) Error/.test(messageOf(cause)) ? new QueryError('sql', NOT_EXACT, { cause }) : cause;
