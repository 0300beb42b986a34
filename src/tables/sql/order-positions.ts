// Once the queries of a UNION are narrowed, its ORDER BY sees only the names of their columns. So a term such as
// `t.price` or `sum(price)` is replaced by its position.
import type { QueryText, Span } from './query-text.js';

export const AFTER_ORDER = ['limit', 'offset', 'fetch', ';'];
/** What may stand for several columns, and so hides the positions of those after it. */
const EXPANDS = /(?:^|\.)\*|columns\(|unnest\(/;

/** What a query lists after its `SELECT`, as far as the positions are certain. */
function selectedIn(query: QueryText, operand: Span): Span[] {
  const { start, end } = query.inside(operand.start) ?? operand;
  if (query.words[start] !== 'select') return [];
  const first = start + (query.words[start + 1] === 'distinct' ? 2 : 1);
  const items = query.split(query.upTo({ start: first, end }, ['from']), [',']);
  const expanding = items.findIndex((item) => EXPANDS.test(query.wordsOf(item)));
  return expanding < 0 ? items : items.slice(0, expanding);
}

/** Whether the item is the term, whatever its alias, and with or without the term's table. */
function isSelectionOf(query: QueryText, item: Span, term: Span): boolean {
  const unquoted = (span: Span) => query.wordsOf(span).replaceAll('"', '');
  const wanted = unquoted(term);
  const expression = unquoted(query.upTo(item, ['as']));
  const beforeBareAlias = unquoted({ ...item, end: item.end - 1 });
  return expression === wanted || beforeBareAlias === wanted || expression === wanted.replace(/^\w+\./, '');
}

/** `operands` are the queries that are joined within the span. */
export function orderByPositions(query: QueryText, span: Span, operands: Span[]): void {
  const [, order] = query.split(span, ['order']);
  if (!order) return;
  const isByName = query.find({ ...span, end: order.start }, ['by']).some((at) => query.words[at + 1] === 'name');
  const lists = (isByName ? operands.slice(0, 1) : operands).map((operand) => selectedIn(query, operand));
  for (const part of query.split(query.upTo({ ...order, start: order.start + 1 }, AFTER_ORDER), [','])) {
    const term = query.upTo(part, ['asc', 'desc', 'nulls']);
    const position = lists.map((list) => list.findIndex((item) => isSelectionOf(query, item, term)) + 1).find(Boolean);
    if (position && term.end - term.start > 1) query.replace(term, String(position));
  }
}
