// Casts and `round`, made to give what they do in PostgreSQL. In DuckDB a bare NUMERIC has 3 decimals and a FLOAT has 7
// digits. And a quotient or average is a double, in which 1.005 falls just short of the half, and rounds down.
import { SAFE_DIGITS } from '../types/decimal.js';
import { applyMacro, constant } from './macros.js';
import type { QueryText, Span } from './query-text.js';

const DECIMAL_NAMES = ['decimal', 'numeric', 'dec'];
/** What a double or a text becomes in a cast that names no scale. Two of these can still be multiplied. */
const LONG_DECIMAL = `DECIMAL(38,${SAFE_DIGITS})`;
/** DuckDB's own three decimals hold these, and leave room for the steps of a recursion that starts with one. */
const SHORT_LITERAL = /^(?:null|\d{0,15}(?:\.\d{0,3})?)$/;

export const ROUNDING_MACROS = [
  `CREATE MACRO _numeric_type(x) AS struct_extract(row(x, NULL::${LONG_DECIMAL}, NULL::DECIMAL(38,0)),
    CASE WHEN typeof([x]) LIKE 'DECIMAL%' THEN ${constant(1)}
    WHEN typeof([x]) IN ('DOUBLE[]', 'FLOAT[]', 'VARCHAR[]') THEN ${constant(2)} ELSE ${constant(3)} END)`,
  `CREATE MACRO _numeric(x) AS if(typeof([x]) = 'DOUBLE[]',
    _cast(printf('%.${SAFE_DIGITS}g', TRY_CAST(x AS DOUBLE)), _numeric_type(x)), _cast(x, _numeric_type(x)))`,
  `CREATE MACRO _try_numeric(x) AS _numeric(if(TRY_CAST(x AS ${LONG_DECIMAL}) IS NULL, NULL, x))`,
  `CREATE MACRO _past_half(x, bound) AS if(typeof([x]) = 'DOUBLE[]' AND abs(TRY_CAST(x AS DOUBLE)) < bound,
    _cast(TRY_CAST(x AS DOUBLE) * 1000000000000001e-15, x), x)`,
];

/** Moves a double outwards in its 16th digit, unless it is so large that `places` decimals would show that. */
function pushPastHalf(query: QueryText, value: Span, places: string): void {
  if (/^-?\d*$/.test(places)) applyMacro(query, value, '_past_half', `1e${SAFE_DIGITS - 2 - Number(places)}`);
}

/** Mends the call of `round` at this word, if there is one. */
export function mendRound(query: QueryText, at: number): void {
  const call = query.words[at] === 'round' && !query.isName(at) && query.bracketsAfter(at);
  const [value, places] = call ? query.argumentsIn(call) : [];
  if (value) pushPastHalf(query, value, places ? query.wordsOf(places) : '');
}

export interface Cast {
  /** Where it starts, and where the name of its type stands. */
  start: number;
  type: number;
  value: Span;
}

/** Every `value::type` and `CAST(value AS type)`. */
export function castsIn(query: QueryText): Cast[] {
  return query.words.flatMap((word, at) => {
    if (word === '::') {
      const value = query.operandBefore(at);
      return { start: value.start, type: at + 1, value };
    }
    const call = (word === 'cast' || word === 'try_cast') && query.bracketsAfter(at);
    const [value, type] = call ? query.split(call, ['as']) : [];
    return value && type ? { start: at, type: type.start, value } : [];
  });
}

/** Gives the value a type that holds it, in place of the cast. */
function replaceBareCast(query: QueryText, { start, type, value }: Cast): void {
  const isCall = start < value.start;
  applyMacro(query, value, isCall && query.words[start] === 'try_cast' ? '_try_numeric' : '_numeric');
  query.replace({ start: value.end, end: type + 1 }, '');
  if (isCall) query.replace({ start, end: start + 1 }, '');
}

export function mendCast(query: QueryText, cast: Cast): void {
  const { type, value } = cast;
  const name = query.words[type] ?? '';
  const size = query.bracketsAfter(type);
  if (!size && (name === 'float' || name === 'real')) query.replace({ start: type, end: type + 1 }, 'DOUBLE');
  if (!DECIMAL_NAMES.includes(name)) return;
  if (size) {
    const [, scale] = query.split(size, [',']);
    pushPastHalf(query, value, scale ? query.wordsOf(scale) : '');
  } else if (!SHORT_LITERAL.test(query.wordsOf(value))) replaceBareCast(query, cast);
}
