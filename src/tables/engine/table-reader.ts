import { PACK_ROWS, Column } from './column.js';
import { CellPacker } from './packed-cells.js';
import type { FileOptions } from './protocol.js';
import { RowReader } from './row-reader.js';

/** Turns the bytes of a CSV file, cut anywhere, into columns. */
export class TableReader {
  readonly #reader: RowReader;
  readonly #packer = new CellPacker();
  #columns: Column[] = [];
  #pending: string[][] = [];
  #emptyTexts: (Uint8Array | undefined)[] = [];
  #rows = 0;

  constructor(options: Omit<FileOptions, 'lang'>) {
    this.#reader = new RowReader(options, {
      header: (names) => this.#begin(names),
      row: (cells, emptyTexts) => this.#add(cells, emptyTexts),
    });
  }

  /** The one that the file turned out to have. */
  get delimiter(): string {
    return this.#reader.delimiter;
  }

  write(bytes: Uint8Array): void {
    this.#reader.write(bytes);
  }

  end(): Column[] {
    this.#reader.end();
    if (this.#rows % PACK_ROWS) this.#flush();
    return this.#columns;
  }

  #begin(names: string[]): void {
    this.#columns = names.map((name) => new Column(name));
    this.#pending = names.map(() => []);
  }

  #add(cells: string[], emptyTexts?: number[]): void {
    const row = this.#rows % PACK_ROWS;
    for (let at = 0; at < this.#pending.length; at++) (this.#pending[at] as string[])[row] = cells[at] ?? '';
    if (emptyTexts) for (const at of emptyTexts) (this.#emptyTexts[at] ??= new Uint8Array(PACK_ROWS))[row] = 1;
    if (++this.#rows % PACK_ROWS === 0) this.#flush();
  }

  #flush(): void {
    this.#pending.forEach((cells, at) => {
      cells.length = this.#rows % PACK_ROWS || PACK_ROWS;
      this.#columns[at]?.append(this.#packer.pack(cells, this.#emptyTexts[at]));
    });
    this.#emptyTexts = [];
  }
}
