/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
import { placeOf } from '../../shared/place-of.js';
import { EMPTY_TEXT_END, type PackedCells } from '../csv/packed-cells.js';
import type { ColumnFormat } from '../types/column-type.js';
import type { CellReader } from '../types/decimal.js';
import { isMissing, plainCell, scaleOf, type Scale } from '../types/reading.js';
import { ColumnSurvey } from '../types/survey.js';

const PACK_BITS = 10;
export const PACK_ROWS = 1024;

/** Judges the cell of `row`, which lies in `text` from `start` up to `end`. */
export type CellTest = (text: string, start: number, end: number, row: number) => boolean;

/** Gets past the cells of a pack that need not be judged, from the `cell` that is in `row`, and gives the next one. */
export type CellSkipper = (pack: PackedCells, cell: number, row: number) => number;

/** A column kept as a few long strings, since a string for each cell would take several times the file's size. */
export class Column {
  readonly packs: PackedCells[] = [];
  length = 0;
  /** Missing for a column that sorts by alphabet. */
  readonly scale?: Scale;
  /** The values of cells such as `$1,234.50`, which take several times as long to read as plain ones. */
  #slow?: { values: Float64Array; isKnown: Uint8Array };
  #lastReading?: Column;

  constructor(
    readonly name: string,
    readonly format: ColumnFormat = { type: 'text' },
  ) {
    this.scale = scaleOf(format);
  }

  /** The same cells, read in another way. The last way is kept, with the values that were slow to read. */
  as(format: ColumnFormat): Column {
    if (this.#lastReading && JSON.stringify(this.#lastReading.format) === JSON.stringify(format))
      return this.#lastReading;
    const column = new Column(this.name, format);
    for (const pack of this.packs) column.append(pack);
    this.#lastReading = column;
    return column;
  }

  /** Every pack but the last must have `PACK_ROWS` cells. */
  append(pack: PackedCells): void {
    this.length += pack.starts.length - 1;
    this.packs.push(pack);
  }

  cell(row: number): string {
    const { text, starts } = this.packs[row >>> PACK_BITS] as PackedCells;
    return text.slice(starts[row % PACK_ROWS], starts[(row % PACK_ROWS) + 1]! - 1);
  }

  /** Whether an empty cell is written `""`, which is text, while one with nothing in it is SQL's NULL. */
  isEmptyText(row: number): boolean {
    return this.read(row, (text, _, end) => text.charCodeAt(end)) === EMPTY_TEXT_END;
  }

  cellLength(row: number): number {
    const { starts } = this.packs[row >>> PACK_BITS] as PackedCells;
    return starts[(row % PACK_ROWS) + 1]! - starts[row % PACK_ROWS]! - 1;
  }

  /** Applies `reader` to one cell where it lies. */
  read(row: number, reader: (text: string, start: number, end: number) => number): number {
    const { text, starts } = this.packs[row >>> PACK_BITS] as PackedCells;
    return reader(text, starts[row % PACK_ROWS]!, starts[(row % PACK_ROWS) + 1]! - 1);
  }

  /** What the scale reads in a row, or `NaN`. */
  value(row: number): number {
    const { text, starts } = this.packs[row >>> PACK_BITS] as PackedCells;
    return this.valueIn(text, starts[row % PACK_ROWS]!, starts[(row % PACK_ROWS) + 1]! - 1, row);
  }

  /** The same, for a `CellTest`. */
  valueIn(text: string, start: number, end: number, row: number): number {
    const { scale } = this;
    if (!scale || start === end) return NaN;
    const plain = scale.readPlain ? scale.readPlain(text, start, end) : NaN;
    if (!Number.isNaN(plain)) return plain;
    this.#slow ??= { values: new Float64Array(this.length), isKnown: new Uint8Array(this.length) };
    const { values, isKnown } = this.#slow;
    if (!isKnown[row]) values[row] = scale.read(text, start, end);
    isKnown[row] = 1;
    return values[row]!;
  }

  /** Those of `rows`, which are in the order of the file, whose cells pass `test`. */
  select(rows: Uint32Array, test: CellTest, skip?: CellSkipper): Uint32Array {
    const kept: number[] = [];
    for (let at = 0; at < rows.length;) at = this.#selectInPack(rows, at, kept, test, skip);
    return new Uint32Array(kept);
  }

  /**
   * Goes through `rows` from `first` to the end of its pack, and returns where that is. A function that is called often
   * is optimised sooner, and stays so, than one that runs long.
   */
  #selectInPack(rows: Uint32Array, first: number, kept: number[], test: CellTest, skip?: CellSkipper): number {
    const pack = this.packs[rows[first]! >>> PACK_BITS] as PackedCells;
    const { text, starts } = pack;
    const firstRow = rows[first]! & -PACK_ROWS;
    let at = first;
    while (at < rows.length && rows[at]! < firstRow + PACK_ROWS) {
      const row = rows[at]!;
      const cell = row - firstRow;
      const next = skip ? skip(pack, cell, row) : cell;
      if (next > cell) at = placeOf(firstRow + next, rows, at, Math.min(at + next - cell, rows.length));
      else if (test(text, starts[cell]!, starts[cell + 1]! - 1, rows[at++]!)) kept.push(row);
    }
    return at;
  }

  /** The result is not kept, since it can outweigh the text. */
  readAll(reader: CellReader): Float64Array {
    const values = new Float64Array(this.length);
    let row = 0;
    for (const { text, starts } of this.packs) {
      for (let at = 1; at < starts.length; at++) values[row++] = reader(text, starts[at - 1], starts[at]! - 1);
    }
    return values;
  }

  isMissing(row: number): boolean {
    const { type } = this.format;
    return this.cellLength(row) === 0 || (type !== 'text' && isMissing(this.cell(row), type));
  }

  /** Whether a cell is neither missing nor of the column's type. */
  isMisfit(row: number): boolean {
    if (this.scale && !Number.isNaN(this.read(row, this.scale.read))) return false;
    return !this.isMissing(row) && plainCell(this.cell(row), this.format) === undefined;
  }

  survey(): ColumnSurvey {
    const survey = new ColumnSurvey(this.name);
    for (const { text, starts } of this.packs) {
      for (let at = 1; at < starts.length && !survey.isSettled; at++) survey.add(text, starts[at - 1], starts[at]! - 1);
    }
    return survey;
  }
}

export function sequence(length: number): Uint32Array {
  const numbers = new Uint32Array(length);
  for (let at = 0; at < length; at++) numbers[at] = at;
  return numbers;
}

/** `rows.filter(test)`, which on a typed array is several times slower and collects into a plain array first. */
export function where(rows: Uint32Array, test: (row: number) => boolean): Uint32Array {
  const kept = new Uint32Array(rows.length);
  let length = 0;
  for (let at = 0; at < rows.length; at++) if (test(rows[at]!)) kept[length++] = rows[at]!;
  return kept.subarray(0, length);
}

/** The rows whose mark is 1, in the same order. It has no branch, which half of a table's rows would mispredict. */
export function marked(rows: Uint32Array, marks: Uint8Array): Uint32Array {
  const kept = new Uint32Array(rows.length);
  let length = 0;
  for (let at = 0; at < rows.length; at++) {
    kept[length] = rows[at]!;
    length += marks[rows[at]!]!;
  }
  return kept.subarray(0, length);
}
