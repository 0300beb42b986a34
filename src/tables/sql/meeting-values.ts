// The expressions in which values must share one type.
import { isQuotedDecimal, unquoteBeside } from './comparisons.js';
import { applyMacro } from './macros.js';
import type { QueryText, Span } from './query-text.js';

/** The functions that choose among their arguments, and the first argument that can be chosen. */
const CHOICES = new Map(Object.entries({ coalesce: 0, ifnull: 0, greatest: 0, least: 0, if: 1 }));
/** These put a value in a list or struct, or look for one there. */
const CONTAINERS =
  /^(?:list|row|contains|(?:list|array)_(?:agg|value|pack|append|prepend|push_\w+|contains|has|position|indexof))$/;
const MAPS = /^(?:apply|(?:list|array)_(?:apply|transform))$/;
const REDUCES = /^(?:list_|array_)?reduce$/;
const AFTER_NAME = [':', ':=', '=>'];
/** After these, brackets around several values make a row of them. */
const BEFORE_ROW = ['select', 'where', 'having', 'qualify', 'and', 'or', 'not', 'when', 'then', 'else', '=', '<', '>'];
/** Text, NULL and whole numbers of up to 18 digits need no narrowing, and `*COLUMNS(…)` has had it. */
const HARMLESS = /^(?:(?:'[^']*')+|null|-?\d{1,18}|(?:\*columns|unpack)\(.*)$/s;
/** Such a number is narrow already, though it can be cut. */
const SHORT_DECIMAL = /^-?\d{0,18}\.\d{0,18}$/;

const canBeCut = (query: QueryText) => (span: Span) => !HARMLESS.test(query.wordsOf(span));

/** The expressions that become one value in the `CASE`, `VALUES` or call that starts here. */
function branchesAt(query: QueryText, at: number): Span[] {
  const word = query.words[at] ?? '';
  const [inside, call] = [query.inside(at), query.bracketsAfter(at)];
  if (word === 'case' && inside) {
    const [, ...parts] = query.split(inside, ['when', 'then', 'else']);
    return parts.filter(({ start }) => query.words[start - 1] !== 'when');
  }
  if (!call || query.isName(at)) return [];
  const first = CHOICES.get(query.nameAt(at));
  if (first !== undefined) return query.argumentsIn(call).slice(first);
  const rows: Span[] = [];
  for (let row = word === 'values' ? call : undefined; row; row = nextRow(query, row)) rows.push(row);
  return rows.flatMap((row) => query.split(row, [',']));
}

const nextRow = (query: QueryText, { end }: Span) =>
  query.words[end + 1] === ',' ? query.bracketsAfter(end + 1) : undefined;

/** What goes into the list or struct that starts here. It may meet another later, when it is out of reach. */
function membersAt(query: QueryText, at: number): Span[] {
  const word = query.words[at];
  const inside = query.inside(at);
  if (inside && word === '[') {
    const isSlice = query.find(inside, [':']).length > 0;
    return isSlice ? [] : query.split(query.upTo(inside, ['for']), [',']);
  }
  if (inside && word === '(') {
    const members = query.split(inside, [',']);
    const isRow = BEFORE_ROW.includes(query.words[at - 1] ?? '') && members.length > 1 && !query.isQuery(inside);
    return isRow ? members : [];
  }
  const call = query.isName(at) ? undefined : query.bracketsAfter(at);
  const fields = word === '{' ? inside : word === 'struct_pack' && call;
  if (fields) return query.split(fields, [',']).flatMap((field) => query.split(field, AFTER_NAME).slice(1));
  return call && CONTAINERS.test(query.nameAt(at)) ? query.argumentsIn(call) : [];
}

/** A choice that is called as a method, as in `price.greatest(cost)`. */
function narrowMethod(query: QueryText, at: number): void {
  const call = query.words[at - 1] === '.' && CHOICES.has(query.nameAt(at)) && query.bracketsAfter(at);
  if (!call) return;
  for (const span of query.argumentsIn(call).filter(canBeCut(query))) narrow(query, span);
  query.wrap({ start: at, end: at + 1 }, '_narrow_once().', '');
}

/** What a lambda returns goes into a list, or is cast to the type of the result so far. */
function guardLambda(query: QueryText, at: number): void {
  const name = query.nameAt(at);
  const call = (MAPS.test(name) || REDUCES.test(name)) && query.bracketsAfter(at);
  const [head, rest] = call ? query.split(call, [':', '->']) : [];
  if (!head || !rest) return;
  const body = query.upTo(rest, [',']);
  if (MAPS.test(name)) {
    narrow(query, body);
    return;
  }
  const beforeParameters = query.find(head, ['lambda', '(']).at(-1) ?? head.start;
  query.wrap(body, '_uncut(', `, ${query.words[beforeParameters + 1]})`);
}

/** `lag(value, offset, fallback)` has the type of its value alone, so the value takes the type of both. */
function widenShifted(query: QueryText, at: number): void {
  const call = ['lag', 'lead'].includes(query.nameAt(at)) && !query.isName(at) && query.bracketsAfter(at);
  const [value, , fallback] = call ? query.argumentsIn(call) : [];
  if (!value || !fallback || !canBeCut(query)(fallback)) return;
  for (const span of [value, fallback]) narrow(query, span);
  query.wrap(value, 'if(true, ', `, ${query.textOf(fallback)})`);
}

function narrow(query: QueryText, span: Span): void {
  if (!SHORT_DECIMAL.test(query.wordsOf(span))) applyMacro(query, span, '_narrow');
}

function narrowBranches(query: QueryText, at: number): void {
  const all = branchesAt(query, at);
  const branches = all.filter(canBeCut(query));
  const [first] = branches;
  if (!first) return;
  const isQuoted = ({ start, end }: Span) => end === start + 1 && isQuotedDecimal(query, start);
  // In `VALUES`, the first may be of another column.
  const quoted = query.words[at] === 'values' ? [] : all.filter(isQuoted);
  for (const { start } of quoted) unquoteBeside(query, start, first);
  if (branches.length + quoted.length > 1) for (const span of branches) narrow(query, span);
}

/** Narrows the values that meet in the expression which starts at this word. */
export function narrowValues(query: QueryText, at: number): void {
  narrowBranches(query, at);
  for (const span of membersAt(query, at).filter(canBeCut(query))) narrow(query, span);
  narrowMethod(query, at);
  guardLambda(query, at);
  widenShifted(query, at);
}
