/** What a row is taken to measure at least, before any has been drawn. */
const TYPICAL_HEIGHT = 200;
/** A row counts as no less and no more than this towards the estimate, so that one long reply does not decide it. */
const [LEAST_SAMPLE, MOST_SAMPLE] = [24, 400];
/** Well under the tallest element that any browser lays out, and low enough for positions to stay exact. */
const MAX_HEIGHT = 4e6;

/** The rows from `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

/**
 * Where rows of mostly unknown height lie in a list. All is counted from the anchor, the row being read, so that
 * learning a row's height changes the gap above the drawn rows and not what is on the screen.
 */
export class RowLayout {
  /** The rows that are drawn. The others are stood in for by a gap above them and a gap below. */
  drawn: Span = { start: 0, end: 0 };
  #anchor = { position: 0, top: 0 };
  #rows: readonly { id: string }[] = [];
  /** By position. Only measured rows are here, so nothing costs more in a longer list. */
  #heights = new Map<number, number>();
  #sampled = 0;
  readonly #firstGuess: number;

  constructor(guessedHeight = 0) {
    this.#firstGuess = Math.max(guessedHeight, TYPICAL_HEIGHT);
  }

  get count(): number {
    return this.#rows.length;
  }

  get anchor(): { id?: string; top: number } {
    return { id: this.#rows[this.#anchor.position]?.id, top: this.#anchor.top };
  }

  get gapAbove(): number {
    return this.topOf(this.drawn.start);
  }

  /** The gap above that would put the scrollbar where it belongs. */
  get trueGapAbove(): number {
    return this.gapFor(0, this.drawn.start);
  }

  get gapBelow(): number {
    return this.gapFor(this.drawn.end, this.count);
  }

  /** Takes the rows after a change. If the anchor has gone, the nearest drawn row that is left stays where it is. */
  setRows(rows: readonly { id: string }[]): void {
    const old = this.#rows;
    let positions: Map<string, number> | undefined;
    const moved = (position: number) => {
      const id = old[position]?.id;
      if (id === undefined) return undefined;
      if (rows[position]?.id === id) return position;
      positions ??= new Map(rows.map((row, at) => [row.id, at]));
      return positions.get(id);
    };
    const { start, end } = this.drawn;
    const from = this.#anchor.position;
    const nearby = Array.from({ length: end - start }, (_, step) => start + step);
    const candidates = [from, ...nearby.filter((at) => at > from), ...nearby.filter((at) => at < from).reverse()];
    const survivor = candidates.find((position) => moved(position) !== undefined) ?? from;
    this.#anchor = { position: moved(survivor) ?? Math.min(from, rows.length), top: this.topOf(survivor) };
    this.drawn = { start: this.#anchor.position, end: this.#anchor.position };

    const heights = this.#heights;
    this.#rows = rows.slice();
    this.#heights = new Map();
    this.#sampled = 0;
    for (const [position, height] of heights) {
      const next = moved(position);
      if (next !== undefined) this.measure(next, height);
    }
  }

  measure(position: number, height: number): void {
    const sample = (value: number) => Math.min(Math.max(value, LEAST_SAMPLE), MOST_SAMPLE);
    const known = this.#heights.get(position);
    this.#sampled += sample(height) - (known === undefined ? 0 : sample(known));
    this.#heights.set(position, height);
  }

  heightOf(position: number): number {
    return this.#heights.get(position) ?? this.#estimate;
  }

  /** For the anchor and the rows near it. */
  topOf(position: number): number {
    let { position: at, top } = this.#anchor;
    while (at < position) top += this.heightOf(at++);
    while (at > position) top -= this.heightOf(--at);
    return top;
  }

  /** The room that stands in for these rows. It is less than they need in a list that no browser could lay out. */
  gapFor(start: number, end: number): number {
    return this.#sum(start, end) * Math.min(1, MAX_HEIGHT / this.#sum(0, this.count));
  }

  /** The rows that fill the list between these two heights. */
  spanOf(top: number, bottom: number): Span {
    return { start: this.#rowAt(top), end: Math.min(this.#rowAt(bottom) + 1, this.count) };
  }

  /** The rows that fill this much of the list's end. The drawn ones do, if they have no more than `spare` too many. */
  lastSpan(height: number, spare = 0): Span {
    let start = this.count;
    for (let room = height; room > 0 && start > 0;) room -= this.heightOf(--start);
    const { drawn } = this;
    const isCovered = drawn.end === this.count && drawn.start <= start && start - drawn.start <= spare;
    return isCovered ? drawn : { start, end: this.count };
  }

  /** Makes a row the anchor, at the height where the scrollbar says that it is. */
  anchorTo(position: number): void {
    this.#anchor = { position, top: this.gapFor(0, position) };
  }

  /** Makes the row at this height the anchor. Nothing moves. */
  anchorAt(y: number): void {
    const position = this.#rowAt(y);
    this.#anchor = { position, top: this.topOf(position) };
  }

  /** Follows the view. A view that has left the drawn rows is as far through the other rows as through their gap. */
  scrolledTo(y: number, viewHeight: number): void {
    const { start, end } = this.drawn;
    const [top, bottom] = [this.gapAbove, this.topOf(end)];
    let distance: number;
    if (y <= 0) distance = 0;
    else if (y + viewHeight < top) distance = (this.#sum(0, start) * y) / top;
    else if (y > bottom && end < this.count)
      distance = this.#sum(0, end) + (this.#sum(end, this.count) * (y - bottom)) / (this.gapBelow || 1);
    else return;
    this.#anchor = { position: 0, top: Math.max(y, 0) - distance };
    this.anchorAt(Math.max(y, 0));
  }

  /** Moves all rows so that the gap above is true, and returns by how much the view must move with them. */
  rebase(): number {
    const shift = this.trueGapAbove - this.gapAbove;
    this.#anchor.top += shift;
    return shift;
  }

  get #estimate(): number {
    return this.#heights.size > 0 ? this.#sampled / this.#heights.size : this.#firstGuess;
  }

  #sum(start: number, end: number): number {
    let [sum, unknown] = [0, end - start];
    for (const [position, height] of this.#heights) {
      if (position < start || position >= end) continue;
      sum += height;
      unknown--;
    }
    return sum + unknown * this.#estimate;
  }

  #rowAt(y: number): number {
    let { position, top } = this.#anchor;
    while (position > 0 && (top > y || position >= this.count)) top -= this.heightOf(--position);
    while (position < this.count - 1 && top + this.heightOf(position) <= y) top += this.heightOf(position++);
    return position;
  }
}
