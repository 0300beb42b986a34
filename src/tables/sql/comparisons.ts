// DuckDB compares numbers exactly, but first rounds one in quotes, or in a list, to the type of the other side.
import { constant } from './macros.js';
import type { QueryText, Span } from './query-text.js';

const QUOTED_DECIMAL = /^'[-+]?\d*\.\d+'$/;
/** With these after it, a text is only the start of a value. */
const CONTINUATIONS = ['::', '|', '.', '['];

export const COMPARISON_MACRO = String.raw`CREATE MACRO _suiting(other, number, text) AS struct_extract(row(number, text),
  if(regexp_matches(typeof([other]), '^(DECIMAL.*|DOUBLE|FLOAT|\w*INT|U?INTEGER)\[\]$'), ${constant(1)}, ${constant(2)}))`;

/** Where the values start that the operator at this word compares its left side with. */
function rightSidesOf(query: QueryText, at: number): number[] {
  const word = query.words[at] ?? '';
  // A PIVOT takes only plain literals there.
  const list = word === 'in' && !query.words.includes('pivot') && query.inside(at + 1);
  if (list) return query.split(list, [',']).map(({ start }) => start);
  if (word === 'between') return [at + 1, query.upTo({ ...query.whole, start: at }, ['and']).end + 1];
  return /^[<>=]$/.test(word) ? [at + 1] : [];
}

export const isQuotedDecimal = ({ words }: QueryText, at: number): boolean =>
  QUOTED_DECIMAL.test(words[at] ?? '') && !CONTINUATIONS.includes(words[at + 1] ?? '');

/** Makes the number in quotes at this word count as a number, if `other` is one. */
export function unquoteBeside(query: QueryText, at: number, other: Span): void {
  const number = query.words[at]?.slice(1, -1);
  query.wrap({ start: at, end: at + 1 }, `_suiting(${query.textOf(other)}, ${number}, `, ')');
}

function unquoteRightSides(query: QueryText, at: number): void {
  const { words } = query;
  for (const side of rightSidesOf(query, at).filter((side) => isQuotedDecimal(query, side))) {
    const left = query.operandBefore(/^(?:[<>=!]|not)$/.test(words[at - 1] ?? '') ? at - 1 : at);
    const isEndOfText = words[left.start - 1] === '|';
    if (!isEndOfText) unquoteBeside(query, side, left);
  }
}

function unquoteLeftSide(query: QueryText, at: number): void {
  const { words } = query;
  if (!isQuotedDecimal(query, at) || !query.startsValue(at) || words[at - 1] === '|') return;
  const [operator] = /^[<>=!]+-?/.exec(query.wordsOf({ start: at + 1, end: at + 4 })) ?? [];
  const right = operator && query.operandAfter(at + 1 + operator.length);
  if (right && !/^(?:any|all|some)$/.test(words[right.start] ?? '') && words[right.end] !== '|') {
    unquoteBeside(query, at, right);
  }
}

/** Makes `IN [0.1, 0.25]` into `IN (0.1, 0.25)`. */
function unlistNumbers(query: QueryText, at: number): void {
  const { words } = query;
  const list = words[at] === 'in' && words[at + 1] === '[' && words[at - 2] !== 'for' && query.inside(at + 1);
  if (list && /^[-\d.,]+$/.test(query.wordsOf(list))) {
    query.replace({ start: at + 1, end: list.end + 1 }, `(${query.textOf(list)})`);
  }
}

/** Mends the comparison that this word starts or is the operator of, if there is one. */
export function mendComparison(query: QueryText, at: number): void {
  unquoteLeftSide(query, at);
  unquoteRightSides(query, at);
  unlistNumbers(query, at);
}
