// DuckDB cuts decimals without a word: in medians, casts and comparisons, and where values must share one type.
// A query is rewritten at those places, or refused. Only some comparisons with a number in quotes are not.
import { messageOf } from '../../shared/checks.js';
import { COMPARISON_MACRO, mendComparison } from './comparisons.js';
import { CAST_MACRO } from './macros.js';
import { MEDIAN_MACROS, wrapMedian } from './medians.js';
import { meetsByName, narrowOperands, narrowSubquery } from './meeting-columns.js';
import { narrowValues } from './meeting-values.js';
import { NARROW_MACROS } from './narrow.js';
import { QueryError } from './query-error.js';
import { QueryText } from './query-text.js';
import { castsIn, mendCast, mendRound, ROUNDING_MACROS } from './rounding.js';

/** What a rewritten query needs. */
export const EXACT_MACROS = [CAST_MACRO, COMPARISON_MACRO, ...MEDIAN_MACROS, ...NARROW_MACROS, ...ROUNDING_MACROS];

const NOT_EXACT =
  'This query cannot be run in a way that keeps every decimal. After a UNION, ORDER BY only the names or positions ' +
  'of its columns, as in ORDER BY 2. Otherwise, compute each expression in a WITH step, and name it with AS.';

/** The query in a form that cuts no decimals, unless it has one already. */
export function exactFormOf(sql: string): { sql: string; needsNarrowTables: boolean } | undefined {
  const query = new QueryText(sql);
  const needsNarrowTables = meetsByName(query);
  const casts = castsIn(query);
  const insideOut = [...query.words.keys()].reverse();
  for (const at of insideOut) {
    mendRound(query, at);
    wrapMedian(query, at);
    narrowValues(query, at);
    const inside = query.words[at] === '(' && query.inside(at);
    if (inside && !narrowOperands(query, inside) && needsNarrowTables) narrowSubquery(query, inside);
    for (const cast of casts) if (cast.start === at) mendCast(query, cast);
  }
  // These copy their other sides, which have to be in their final form.
  for (const at of insideOut) mendComparison(query, at);
  narrowOperands(query, query.whole);
  return query.isChanged || needsNarrowTables ? { sql: query.textOf(query.whole), needsNarrowTables } : undefined;
}

/** The error to report when DuckDB takes a query as it was written, but not its exact form. */
export const notExact = (cause: unknown): unknown =>
  /^(?:Binder|Parser) Error/.test(messageOf(cause)) ? new QueryError('sql', NOT_EXACT, { cause }) : cause;
