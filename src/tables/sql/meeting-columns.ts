// The places where whole columns must share one type.
import { AFTER_ORDER, orderByPositions } from './order-positions.js';
import type { QueryText, Span } from './query-text.js';

const SET_OPERATORS = ['union', 'intersect', 'except'];
const BEFORE_TABLE = ['as', 'materialized', 'from', 'join', 'lateral', 'unpivot', ',', '('];
const NARROWED = 'SELECT _narrow(COLUMNS(*)) FROM (';
const ROW = 'row(*COLUMNS(*))';

/**
 * Whether columns meet by their names, as in `UNPIVOT`, `*COLUMNS(…)` and the shared column of a `FULL JOIN`. There
 * is no expression to wrap there, so every table and subquery has to be narrow.
 */
export function meetsByName({ words }: QueryText): boolean {
  const has = (word: string) => words.includes(word);
  return ['unpivot', 'pivot_longer', 'columns'].some(has) || (has('full') && (has('using') || has('natural')));
}

/** The queries that a `UNION` or its like joins, without the `WITH` in front and the order of the whole behind. */
function operandsIn(query: QueryText, span: Span): Span[] {
  const operators = query.find(span, SET_OPERATORS).filter((at) => !query.isName(at));
  if (operators.length === 0) return [];
  return query.splitAt(span, operators).map((operand) => {
    const { end } = query.upTo(operand, ['order', ...AFTER_ORDER]);
    const [keyword] = query.find(operand, ['select', 'from', 'values', 'table']);
    return { start: keyword ?? query.find({ ...operand, end }, ['(']).at(-1) ?? end, end };
  });
}

/** Whether the span is the query of a name that a `WITH RECURSIVE` defines. */
function isRecursiveBody(query: QueryText, { start }: Span): boolean {
  const { words } = query;
  if (words[start - 2] !== 'as' && words[start - 2] !== 'materialized') return false;
  return words.some((word, at) => {
    if (word !== 'recursive') return false;
    const definitions = query.upTo({ start: at, end: start }, ['select', 'from', 'values', ')']);
    return query.find(definitions, ['(']).includes(start - 1);
  });
}

/**
 * A recursive step is cast to the types of the rows before it, which narrowing cannot mend, so this condition fails
 * where that would cut. `MATERIALIZED` gives a bare NULL the type that it has there. The rows are not computed.
 */
const fitsTypesOf = (first: string) =>
  `_fits(${ROW}, (WITH _first AS MATERIALIZED (${first}) SELECT ${ROW} FROM _first))`;

/** Narrows the columns of each query that a `UNION` or its like joins within this span. Returns whether any does. */
export function narrowOperands(query: QueryText, span: Span): boolean {
  const operands = operandsIn(query, span);
  const last = operands.pop();
  if (!last) return false;
  orderByPositions(query, span, [...operands, last]);
  for (const operand of operands) query.wrap(operand, NARROWED, ')');
  const before = { start: operands[0]?.start ?? 0, end: operands.at(-1)?.end ?? 0 };
  query.wrap(last, NARROWED, isRecursiveBody(query, span) ? `) WHERE ${fitsTypesOf(query.textOf(before))}` : ')');
  return true;
}

/** Narrows the columns of a bracket's content, if it is a query that serves as a table. */
export function narrowSubquery(query: QueryText, inside: Span): void {
  if (BEFORE_TABLE.includes(query.words[inside.start - 2] ?? '') && query.isQuery(inside))
    query.wrap(inside, NARROWED, ')');
}
