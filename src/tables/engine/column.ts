/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
import type { Block } from './block.js';
import { DATES, NUMBERS, type CellReader, type ColumnType, type Scale } from '../types/cells.js';
import { inferType } from '../types/infer-type.js';

const BLOCK_BITS = 10;
export const BLOCK_ROWS = 1 << BLOCK_BITS;

export interface Measures {
  scale: Scale;
  /** By row, and `NaN` where a cell is not on the scale. */
  values: Float64Array;
}

/** A column kept as a few long strings, since a string for each cell would take several times the file's size. */
export class Column {
  readonly blocks: Block[] = [];
  length = 0;
  /** How many cells are not empty. */
  filled = 0;
  #type?: ColumnType;

  constructor(readonly name: string) {}

  get type(): ColumnType {
    return (this.#type ??= inferType(this.name, (visit) =>
      this.blocks.every(({ text, starts }) => {
        for (let at = 1; at < starts.length; at++) {
          if (!visit(text, starts[at - 1]!, starts[at]! - 1)) return false;
        }
        return true;
      }),
    ));
  }

  /** Every block but the last must have `BLOCK_ROWS` cells. */
  append(block: Block): void {
    const { starts } = block;
    for (let at = 1; at < starts.length; at++) if (starts[at]! - starts[at - 1]! > 1) this.filled++;
    this.length += starts.length - 1;
    this.blocks.push(block);
  }

  cell(row: number): string {
    const { text, starts } = this.blocks[row >>> BLOCK_BITS] as Block;
    return text.slice(starts[row % BLOCK_ROWS], starts[(row % BLOCK_ROWS) + 1]! - 1);
  }

  cellLength(row: number): number {
    const { starts } = this.blocks[row >>> BLOCK_BITS] as Block;
    return starts[(row % BLOCK_ROWS) + 1]! - starts[row % BLOCK_ROWS]! - 1;
  }

  /** Applies `reader` to one cell where it lies. */
  read(row: number, reader: (text: string, start: number, end: number) => number): number {
    const { text, starts } = this.blocks[row >>> BLOCK_BITS] as Block;
    return reader(text, starts[row % BLOCK_ROWS]!, starts[(row % BLOCK_ROWS) + 1]! - 1);
  }

  readAll(reader: CellReader): Float64Array {
    const values = new Float64Array(this.length);
    for (let row = 0; row < this.length; row++) values[row] = this.read(row, reader);
    return values;
  }

  /** The cells as numbers or as dates, if most are such. Not kept, since it can outweigh the text. */
  measure(): Measures | undefined {
    for (const scale of [NUMBERS, DATES]) {
      const values = new Float64Array(this.length);
      let strays = 0;
      for (let row = 0; row < values.length && strays * 2 < this.filled; row++) {
        values[row] = this.read(row, scale.read);
        if (Number.isNaN(values[row]) && this.cellLength(row) > 0) strays++;
      }
      if (strays * 2 < this.filled) return { scale, values };
    }
    return undefined;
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
