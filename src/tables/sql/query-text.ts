const COMMENT = /--.*|\/\*[^]*?(?:\*\/|$)/;
const QUOTED = /[eE]'(?:[^'\\]|\\[^]|'')*'|(?:'[^']*')+|(?:"[^"]*")+|\$(?<tag>\w*)\$[^]*?(?:\$\k<tag>\$|$)/;
const WORD = /\d+[eE][-+]\d+|[\w$\P{ASCII}]+/u;
const TOKEN = new RegExp(`(?<comment>${COMMENT.source})|${QUOTED.source}|${WORD.source}|::|:=|=>|->|\\S`, 'gu');

const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}', case: 'end' }));
const QUERY_STARTS = ['select', 'from', 'with', 'values', 'pivot', 'unpivot'];
const ARGUMENT_ENDS = ['order', 'asc', 'desc', 'nulls', 'ignore', 'respect'];
/** These join the parts of one operand. */
const LINKS = ['.', '::', 'over', 'filter', 'within', 'group'];
/** After these, a bracket or point starts a value. After any other word, it belongs to that word. */
const BEFORE_VALUE =
  /^(?:select|distinct|all|from|on|where|having|qualify|by|limit|and|or|not|between|in|i?like|case|when|then|else|[^\w"')\]\P{ASCII}]+)$/u;

/** Positions of words, without `end`. */
export interface Span {
  start: number;
  end: number;
}

const isWithin = (inner: Span, outer: Span) => inner.start >= outer.start && inner.end <= outer.end;

/** A query as a list of words, which can be wrapped in text or replaced. It knows of brackets and quotes, and no more grammar. */
export class QueryText {
  /** In lower case. A string and a quoted name are one word each, and comments are left out. */
  readonly words: readonly string[];
  readonly #sql: string;
  readonly #tokens: RegExpExecArray[];
  readonly #texts: string[];
  readonly #openings = new Map<number, number>();
  readonly #closings = new Map<number, number>();
  #wraps: (Span & { before: string; after: string })[] = [];
  /** For each word, the depth of the outermost wrap that starts there. */
  readonly #depths: number[];

  constructor(sql: string) {
    this.#sql = sql;
    this.#tokens = [...sql.matchAll(TOKEN)].filter(({ groups }) => !groups?.comment);
    this.#texts = this.#tokens.map(([text]) => text);
    this.words = this.#texts.map((text) => text.toLowerCase());
    this.#depths = this.words.map(() => 0);
    const open: { at: number; closer: string }[] = [];
    for (const [at, word] of this.words.entries()) {
      if (/^\w/.test(word) && this.isName(at)) continue;
      const [closer, innermost] = [CLOSERS.get(word), open.at(-1)];
      if (closer) open.push({ at, closer });
      if (word !== innermost?.closer) continue;
      this.#closings.set(innermost.at, at);
      this.#openings.set(at, innermost.at);
      open.pop();
    }
  }

  get whole(): Span {
    return { start: 0, end: this.words.length };
  }

  get isChanged(): boolean {
    return this.#wraps.length > 0 || this.#tokens.some(([text], at) => text !== this.#texts[at]);
  }

  /** Whether the word names a column, table or type there, whatever else it can mean. */
  isName(at: number): boolean {
    return ['.', '::', 'as', 'with', 'recursive'].includes(this.words[at - 1] ?? '');
  }

  /** What lies within the bracket or `CASE` that opens here. */
  inside(at: number): Span | undefined {
    const end = this.#closings.get(at);
    return end === undefined ? undefined : { start: at + 1, end };
  }

  /** What lies within the round brackets that follow this word. */
  bracketsAfter(at: number): Span | undefined {
    return this.words[at + 1] === '(' ? this.inside(at + 1) : undefined;
  }

  /** The name, literal, call or bracket that ends before this word, with its qualifiers, window and casts. */
  operandBefore(end: number): Span {
    let start = end;
    do start = this.#openings.get(start - 1) ?? start - 1;
    while (start > 0 && this.#goesOn(start));
    return { start, end };
  }

  /** The same for one that starts at this word. */
  operandAfter(start: number): Span {
    let end = start;
    do end = (this.#closings.get(end) ?? end) + 1;
    while (end < this.words.length && this.#goesOn(end));
    return { start, end };
  }

  /** Whether what stands before this word leaves room for a new value. */
  startsValue(at: number): boolean {
    return BEFORE_VALUE.test(this.words[at - 1] ?? '');
  }

  /** Whether the word is part of the same operand as the one before it. */
  #goesOn(at: number): boolean {
    const [before = '', word = ''] = this.words.slice(at - 1, at + 1);
    if (['(', '[', '.'].includes(word)) return !this.startsValue(at);
    return LINKS.includes(before) || LINKS.includes(word) || (before === 'double' && word === 'precision');
  }

  isQuery(span: Span): boolean {
    return QUERY_STARTS.includes(this.words[span.start] ?? '');
  }

  /** The word without any quotes that it has as a name. */
  nameAt(at: number): string {
    return this.words[at]?.replaceAll('"', '') ?? '';
  }

  /** The words of the span, with nothing between them. */
  wordsOf({ start, end }: Span): string {
    return this.words.slice(start, end).join('');
  }

  /** The arguments of a call, without `DISTINCT`, `ORDER BY` and their like. */
  argumentsIn({ start, end }: Span): Span[] {
    const hasQuantifier = this.words[start] === 'distinct' || this.words[start] === 'all';
    return this.split(this.upTo({ start: start + Number(hasQuantifier), end }, ARGUMENT_ENDS), [',']);
  }

  /** Where any of these words stand in the span, outside its brackets. */
  find({ start, end }: Span, wanted: readonly string[]): number[] {
    const found = [];
    for (let at = start; at < end; at = (this.#closings.get(at) ?? at) + 1) {
      if (wanted.includes(this.words[at] ?? '')) found.push(at);
    }
    return found;
  }

  split(span: Span, separators: readonly string[]): Span[] {
    return this.splitAt(span, this.find(span, separators));
  }

  splitAt(span: Span, cuts: readonly number[]): Span[] {
    return [span.start - 1, ...cuts].map((cut, at) => ({ start: cut + 1, end: cuts[at] ?? span.end }));
  }

  /** The span up to the first of these words. */
  upTo(span: Span, words: readonly string[]): Span {
    return { start: span.start, end: this.find(span, words)[0] ?? span.end };
  }

  /** How deeply what has been wrapped within the span is nested. */
  depthOf({ start, end }: Span): number {
    return this.#depths.slice(start, end).reduce((deepest, depth) => Math.max(deepest, depth), 0);
  }

  wrap(span: Span, before: string, after: string): void {
    if (span.end <= span.start) return;
    this.#wraps.push({ ...span, before, after });
    this.#depths[span.start] = this.depthOf(span) + 1;
  }

  /** What has been wrapped within the span goes with it. */
  replace(span: Span, text: string): void {
    this.#texts.fill('', span.start, span.end);
    this.#texts[span.start] = ` ${text} `;
    this.#wraps = this.#wraps.filter((wrap) => !isWithin(wrap, span));
  }

  /** The span as it was written, with the changes within it. */
  textOf(span: Span): string {
    const tokens = this.#tokens.slice(span.start, span.end);
    const texts = this.#texts.slice(span.start, span.end);
    const wraps = this.#wraps.filter((wrap) => isWithin(wrap, span));
    for (const { start, end, before, after } of wraps.sort((a, b) => a.end - a.start - (b.end - b.start))) {
      const [first, last] = [start - span.start, end - 1 - span.start];
      texts[first] = ` ${before}${texts[first]}`;
      texts[last] = `${texts[last]}${after}`;
    }
    let copied = tokens[0]?.index ?? 0;
    let sql = '';
    for (const [at, token] of tokens.entries()) {
      sql += this.#sql.slice(copied, token.index) + (texts[at] ?? '');
      copied = token.index + token[0].length;
    }
    return sql;
  }
}
