// DuckDB compares numbers exactly, but first rounds one in quotes, or in a list, to the type of the other side.
import { constant } from './macros.js';
import type { QueryText } from './query-text.js';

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

/** A number in quotes counts as a number if the left side is one. */
function unquoteNumbers(query: QueryText, at: number): void {
  const { words } = query;
  const isQuoted = (side: number) =>
    QUOTED_DECIMAL.test(words[side] ?? '') && !CONTINUATIONS.includes(words[side + 1] ?? '');
  // On the left it is marked as text, so that a number on the right is refused.
  if (isQuoted(at) && /^[<>]$/.test(words[at + 1] ?? '')) query.wrap({ start: at, end: at + 1 }, 'CAST(', ' AS TEXT)');

  for (const side of rightSidesOf(query, at).filter(isQuoted)) {
    const left = query.operandBefore(/^(?:[<>=!]|not)$/.test(words[at - 1] ?? '') ? at - 1 : at);
    const isEndOfText = words[left.start - 1] === '|';
    const number = words[side]?.slice(1, -1);
    if (!isEndOfText) query.wrap({ start: side, end: side + 1 }, `_suiting(${query.textOf(left)}, ${number}, `, ')');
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

/** Mends the comparison whose operator is this word, if it is one. */
export function mendComparison(query: QueryText, at: number): void {
  unquoteNumbers(query, at);
  unlistNumbers(query, at);
}
