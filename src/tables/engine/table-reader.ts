import { unguardFormula } from '../csv/formula-guard.js';
import { CsvReader } from '../csv/reader.js';
import { PACK_ROWS, Column } from './column.js';
import { findTable, HEAD } from './find-table.js';
import { CellPacker } from './packed-cells.js';
import { ExplorerError, type FileOptions } from './protocol.js';

/** Small enough that a piece's cells are collected young. */
const PIECE_BYTES = 65_536;

/** Turns the bytes of a CSV file, cut anywhere, into columns. */
export class TableReader {
  /** The one that the file turned out to have. */
  delimiter = ',';

  readonly #decoder = new TextDecoder('utf-8', { fatal: true });
  readonly #packer = new CellPacker();
  readonly #options: Omit<FileOptions, 'lang'>;
  /** The start of the file, until there is enough of it to find the table in. */
  #head = '';
  #csv?: CsvReader;
  #columns?: Column[];
  #pending: string[][] = [];
  #emptyTexts: (Uint8Array | undefined)[] = [];
  #rows = 0;

  constructor(options: Omit<FileOptions, 'lang'>) {
    this.#options = options;
  }

  write(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      this.#read(this.#decode(bytes.subarray(at, at + PIECE_BYTES)), false);
    }
  }

  end(): Column[] {
    this.#read(this.#decode(), true);
    if (this.#rows % PACK_ROWS) this.#flush();
    return this.#columns ?? [];
  }

  #decode(bytes?: Uint8Array): string {
    try {
      return this.#decoder.decode(bytes, { stream: bytes !== undefined });
    } catch (cause) {
      throw new ExplorerError('encoding', 0, { cause });
    }
  }

  #read(text: string, isLast: boolean): void {
    if (this.#csv) {
      this.#parse(this.#csv, text, isLast);
      return;
    }
    this.#head += text;
    if (this.#options.header && this.#head.length < HEAD.length && !isLast) return;
    const { start, delimiter } = findTable(this.#head, this.#options);
    this.delimiter = delimiter;
    this.#csv = new CsvReader({ delimiter, findsEmptyText: true });
    this.#parse(this.#csv, this.#head.slice(start), isLast);
  }

  #parse(csv: CsvReader, text: string, isLast: boolean): void {
    const mayBeGuarded = this.#options.formulaGuard && (text.includes("'") || csv.unfinished.includes("'"));
    const { rows, misquoted, emptyTexts } = csv.read(text, isLast);
    rows.slice(0, misquoted).forEach((cells, row) => {
      this.#add(mayBeGuarded ? cells.map(unguardFormula) : cells, emptyTexts?.[row]);
    });
    if (misquoted !== undefined) throw new ExplorerError('quotes', this.#rows + 1);
  }

  #add(cells: string[], emptyTexts?: number[]): void {
    const width = this.#columns?.length;
    if (width === undefined) {
      this.#columns = cells.map((name) => new Column(name));
      this.#pending = cells.map(() => []);
      return;
    }
    if (width > 1 && cells.length === 1 && cells[0]?.trim() === '') return;
    if (cells.length > width && cells.slice(width).some(Boolean)) throw new ExplorerError('ragged', this.#rows + 1);
    const row = this.#rows % PACK_ROWS;
    for (let at = 0; at < width; at++) (this.#pending[at] as string[])[row] = cells[at] ?? '';
    if (emptyTexts) for (const at of emptyTexts) (this.#emptyTexts[at] ??= new Uint8Array(PACK_ROWS))[row] = 1;
    if (++this.#rows % PACK_ROWS === 0) this.#flush();
  }

  #flush(): void {
    this.#pending.forEach((cells, at) => {
      cells.length = this.#rows % PACK_ROWS || PACK_ROWS;
      this.#columns?.[at]?.append(this.#packer.pack(cells, this.#emptyTexts[at]));
    });
    this.#emptyTexts = [];
  }
}
