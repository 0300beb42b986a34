const MIN_WIDTH = 56;
const MAX_WIDTH = 4000;
const CJK_FROM = 0x2e80;
/** A very wide table guesses its first widths from fewer rows, so that it opens as quickly as a narrow one. */
const [GUESS_CELLS, FEWEST_GUESS_ROWS] = [10_000, 30];

/** In em. A column starts between the first two, and fitting it to its content stops at the third. */
const [NARROWEST, WIDEST, WIDEST_FIT] = [6, 22, 60];
const [CELL_PADDING, HEADER_PADDING] = [1.7, 6.4];

/** Roughly how wide a text is, in em. Measuring 500 columns for real would delay the first rows. */
function widthOf(text: string): number {
  let width = 0;
  for (let at = 0; at < text.length && width < WIDEST_FIT; at++) width += text.charCodeAt(at) < CJK_FROM ? 0.64 : 1;
  return width;
}

export interface PlacedColumn {
  index: number;
  name: string;
  start: number;
  width: number;
}

/** The width and place of each column, first guessed from a sample of rows. */
export class Columns {
  readonly #names: readonly string[];
  readonly #sample: readonly (readonly string[])[];
  readonly #em: number;
  readonly #widths: number[];
  #starts: number[] = [];

  /** Columns that need less than `room` share out some of the rest. */
  constructor(names: readonly string[], sample: readonly (readonly string[])[], em: number, room: number) {
    this.#names = names;
    this.#sample = sample;
    this.#em = em;
    const widths = names.map((_, index) =>
      this.#fitted(index, WIDEST, Math.max(FEWEST_GUESS_ROWS, GUESS_CELLS / names.length)),
    );
    const stretch = Math.max(1, Math.min(1.5, room / widths.reduce((sum, width) => sum + width, 0)));
    this.#widths = widths.map((width) => Math.floor(width * stretch));
    this.#place();
  }

  get width(): number {
    return this.#starts.at(-1) ?? 0;
  }

  at(index: number): PlacedColumn {
    const name = this.#names[index] ?? '';
    return { index, name, start: this.#starts[index] ?? 0, width: this.#widths[index] ?? 0 };
  }

  /** The column at a distance from the start, or else the nearest one. */
  indexAt(distance: number): number {
    const after = this.#starts.findIndex((start) => start > distance);
    return Math.max(0, (after < 0 ? this.#names.length : after) - 1);
  }

  resize(index: number, width: number): void {
    this.#widths[index] = Math.round(Math.max(MIN_WIDTH, Math.min(width, MAX_WIDTH)));
    this.#place();
  }

  fit(index: number): void {
    this.resize(index, this.#fitted(index, WIDEST_FIT));
  }

  #cells(index: number, rows?: number): string[] {
    return this.#sample.slice(0, rows).map((row) => row[index] ?? '');
  }

  #fitted(index: number, widest: number, rows?: number): number {
    const content = Math.max(...this.#cells(index, rows).map(widthOf)) + CELL_PADDING;
    const header = widthOf(this.#names[index] ?? '') + HEADER_PADDING;
    return Math.min(Math.max(content, header, NARROWEST), widest) * this.#em;
  }

  #place(): void {
    let end = 0;
    this.#starts = [0, ...this.#widths.map((width) => (end += width))];
  }
}
