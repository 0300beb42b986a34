import { placeOf } from '../../../shared/place-of.js';
import { countCells, type Book, type Range, type SheetRow } from './cells.js';
import type { Cell } from './number-format.js';

/** A header is looked for among this many rows. */
export const TOP_ROWS = 12;
/** Past this many empty cells for each that has a value, they count towards the limit. */
const FREE_BLANKS = 4;

/** The cells of a row, with a merged one once. */
const distinctIn = ({ cells }: SheetRow) => cells.filter((cell, column) => cell && cell !== cells[column - 1]);

/** Years and dates often head columns. */
export const isQuantity = (cell?: Cell): boolean =>
  cell !== undefined && cell.type !== 'text' && !cell.type.startsWith('date') && !/^(19|20)\d\d$/.test(cell.text);

/** A sheet's rows, without the columns that hold nothing. */
export class Grid {
  readonly rows: SheetRow[];
  /** For each column here, its index in the sheet. */
  readonly #columns: number[];
  readonly #book: Book;
  /** Each is one object, in all the places that it covers. */
  readonly #merged = new Set<Cell | undefined>();

  constructor(rows: SheetRow[], book: Book) {
    const used = new Set<number>();
    let values = 0;
    for (const { cells } of rows) {
      // Unlike a loop, this skips the holes.
      cells.forEach((_, column) => {
        used.add(column);
        values++;
      });
    }
    countCells(book, Math.max(0, rows.length * used.size - values * (1 + FREE_BLANKS)));
    this.#book = book;
    this.#columns = [...used].sort((a, b) => a - b);
    for (const row of rows) row.cells = this.#columns.map((column) => row.cells[column]);
    this.rows = rows;
  }

  get width(): number {
    return this.#columns.length;
  }

  /** Repeats each merged value in the rows and columns that it covers. Returns whether there was any. */
  fillMerges(merges: readonly Range[]): boolean {
    const numbers = this.rows.map(({ number }) => number);
    for (const { top, left, bottom, right } of merges) {
      const rows = this.rows.slice(placeOf(top, numbers), placeOf(bottom + 1, numbers));
      const start = this.#columns.indexOf(left);
      const end = this.#columns.findLastIndex((column) => column <= right) + 1;
      const [first] = rows;
      const value = first?.number === top && first.cells[start];
      if (!value || rows.length * (end - start) < 2) continue;
      // A title or note across the table is not a value of each column.
      if (start === 0 && rows.length === 1 && distinctIn(first).length === 1) continue;
      countCells(this.#book, rows.length * (end - start) - 1);
      const cell = { ...value };
      this.#merged.add(cell);
      for (const row of rows) row.cells.fill(cell, start, end);
    }
    return this.#merged.size > 0;
  }

  /** Makes one row of a header that merged cells spread over several, as in `2024 Units`. Returns its number. */
  joinHeader(): number | undefined {
    let start = 0;
    while (!this.#headerGoesOn(start)) {
      const cells = this.rows[start]?.cells ?? [];
      // A full row is the header itself, and one of numbers is data.
      if (++start === TOP_ROWS || cells.every(Boolean) || cells.filter(isQuantity).length > 1) return undefined;
    }
    let end = start + 1;
    while (end < TOP_ROWS && this.#headerGoesOn(end)) end++;

    const band = this.rows.slice(start, end + 1);
    const number = band.at(-1)?.number ?? 0;
    const cells = this.#columns.map((_, column): Cell => {
      const words = new Set(band.flatMap((row) => row.cells[column]?.text.trim() ?? []));
      return { text: [...words].join(' '), type: 'text' };
    });
    this.rows.splice(start, band.length, { number, cells });
    return number;
  }

  /** Whether the row at this position names groups of columns, and the next one the columns. */
  #headerGoesOn(position: number): boolean {
    const [upper, lower, next] = this.rows.slice(position, position + 3);
    if (!upper || lower?.number !== upper.number + 1 || [...upper.cells, ...lower.cells].some(isQuantity)) return false;
    const spansColumns = upper.cells.some((cell, column) => this.#merged.has(cell) && cell === upper.cells[column + 1]);
    // Without either sign, the lower row may be the first of a table of text.
    const sharesOrFills = lower.cells.some((cell, column) => cell && (upper.cells[column] ?? cell) === cell);
    const headsNumbers = lower.cells.some((cell, column) => cell && isQuantity(next?.cells[column]));
    const isTitle = distinctIn(upper).length === 1 && upper.cells[0] !== undefined;
    return spansColumns && !isTitle && (sharesOrFills || headsNumbers);
  }
}
