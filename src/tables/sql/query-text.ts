const COMMENT = /--.*|\/\*[^]*?(?:\*\/|$)/;
const QUOTED = /[eE]'(?:[^'\\]|\\[^]|'')*'|(?:'[^']*')+|(?:"[^"]*")+|\$(?<tag>\w*)\$[^]*?(?:\$\k<tag>\$|$)/;
const TOKEN = new RegExp(`(?<comment>${COMMENT.source})|${QUOTED.source}|[\\w$\\P{ASCII}]+|::|:=|=>|->|\\S`, 'gu');

const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}', case: 'end' }));
const QUERY_STARTS = ['select', 'from', 'with', 'values', 'pivot', 'unpivot'];
const ARGUMENT_ENDS = ['order', 'asc', 'desc', 'nulls', 'ignore', 'respect'];

/** Positions of words, without `end`. */
export interface Span {
  start: number;
  end: number;
}

/** A query as a list of words, around which text can be put. It knows of brackets and quotes, and no more grammar. */
export class QueryText {
  /** In lower case. A string and a quoted name are one word each, and comments are left out. */
  readonly words: readonly string[];
  readonly #sql: string;
  readonly #tokens: RegExpExecArray[];
  readonly #closings = new Map<number, number>();
  readonly #wraps: (Span & { before: string; after: string })[] = [];
  /** For each word, the depth of the outermost wrap that starts there. */
  readonly #depths: number[];

  constructor(sql: string) {
    this.#sql = sql;
    this.#tokens = [...sql.matchAll(TOKEN)].filter(({ groups }) => !groups?.comment);
    this.words = this.#tokens.map(([text]) => text.toLowerCase());
    this.#depths = this.words.map(() => 0);
    const open: { at: number; closer: string }[] = [];
    for (const [at, word] of this.words.entries()) {
      if (/^\w/.test(word) && this.isName(at)) continue;
      const [closer, innermost] = [CLOSERS.get(word), open.at(-1)];
      if (closer) open.push({ at, closer });
      if (word !== innermost?.closer) continue;
      this.#closings.set(innermost.at, at);
      open.pop();
    }
  }

  get whole(): Span {
    return { start: 0, end: this.words.length };
  }

  get isChanged(): boolean {
    return this.#wraps.length > 0;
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

  /** The span as it was written, with what has been wrapped within it. */
  textOf(span: Span): string {
    const tokens = this.#tokens.slice(span.start, span.end);
    const texts = tokens.map(([text]) => text);
    const wraps = this.#wraps.filter(({ start, end }) => start >= span.start && end <= span.end);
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
