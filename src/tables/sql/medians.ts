// DuckDB gives a median or quantile the type of its input, which has too few decimals for a value between two others.
import type { QueryText } from './query-text.js';

/** Each leaves all but numbers as they are. The second argument of one only chooses among its definitions. */
export const MEDIAN_MACROS = [
  'CREATE MACRO _as_double(x DOUBLE) AS x::DOUBLE, (x) AS x',
  'CREATE MACRO _as_doubles(x DOUBLE[]) AS x::DOUBLE[], (x) AS x',
  'CREATE MACRO _quarters_if(x, number DOUBLE) AS x * 1.00, (x, number) AS x',
  'CREATE MACRO _with_quarters(x) AS _quarters_if(x, x)',
];

/** The macro that each function's input goes through. */
const MEDIANS = new Map([
  ['median', '_as_double'],
  ['quantile_cont', '_as_double'],
  ['percentile_cont', '_as_double'],
  ['list_median', '_as_doubles'],
  ['list_mad', '_as_doubles'],
  // Not as a double: the differences that it takes would bring the noise of doubles to the front.
  ['mad', '_with_quarters'],
]);

const AGGREGATE_BY_NAME = /^(?:(?:list|array)_aggr(?:egate)?|aggregate)$/;

/** Wraps the input of the median that is called at this word, if one is. */
export function wrapMedian(query: QueryText, at: number): void {
  const { words } = query;
  const name = query.nameAt(at);
  const inside = query.bracketsAfter(at);
  if (!inside) return;
  if (AGGREGATE_BY_NAME.test(name) && !query.isName(at)) {
    const [list, aggregate] = query.argumentsIn(inside);
    if (list && aggregate && MEDIANS.has(query.wordsOf(aggregate).slice(1, -1))) query.wrap(list, '_as_doubles(', ')');
  }
  const macro = MEDIANS.get(name);
  if (!macro) return;
  // As a method, in `price.median()`.
  if (words[at - 1] === '.') query.wrap({ start: at, end: at + 1 }, `${macro}().`, '');
  if (query.isName(at)) return;

  const isOrdered = words.slice(inside.end + 1, inside.end + 6).join(' ') === 'within group ( order by';
  const [input] = query.argumentsIn(
    isOrdered ? { start: inside.end + 6, end: query.inside(inside.end + 3)?.end ?? 0 } : inside,
  );
  if (input) query.wrap(input, `${macro}(`, ')');
}
