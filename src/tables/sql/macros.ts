// What the macros of a rewritten query have in common.
import type { QueryText, Span } from './query-text.js';

/** How deeply macros may be nested before binding them takes too long. */
const MAX_NESTING = 2;

/** Written plainly, it would be taken for the column in a query such as `SELECT 1 AS rank … GROUP BY rank`. */
export const constant = (value: number): string => `'+${value}'::INTEGER`;

/** `cast_to_type` does not take a bare NULL, hence the rows. Nor does `typeof`, so macros give it a list. */
export const CAST_MACRO = `CREATE MACRO _cast(x, example) AS
  struct_extract(cast_to_type(row(x), row(example)), ${constant(1)})`;

/** A macro binds its argument at each mention, so nesting multiplies the work. A lambda is slower, but binds it once. */
export function applyMacro(query: QueryText, span: Span, macro: string, ...others: string[]): void {
  const close = `${['', ...others].join(', ')})`;
  if (query.depthOf(span) < MAX_NESTING) query.wrap(span, `${macro}(`, close);
  else query.wrap(span, 'list_transform([', `], lambda _value: ${macro}(_value${close})[${constant(1)}]`);
}
