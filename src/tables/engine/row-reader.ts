import { unguardFormula } from '../csv/formula-guard.js';
import { CsvReader } from '../csv/reader.js';
import { findTable, HEAD } from './find-table.js';
import { ExplorerError, type FileOptions } from './protocol.js';

/** Small enough that a piece's cells are collected young. */
const PIECE_BYTES = 65_536;

interface RowSink {
  header(names: string[]): void;
  /** A row may lack its last cells. `emptyTexts` are the columns that are written `""`. */
  row(cells: string[], emptyTexts?: number[]): void;
}

/** Turns the bytes of a CSV file, cut anywhere, into a header and rows. */
export class RowReader {
  /** The one that the file turned out to have. */
  delimiter = ',';

  readonly #decoder = new TextDecoder('utf-8', { fatal: true });
  readonly #options: Omit<FileOptions, 'lang'>;
  readonly #sink: RowSink;
  /** The start of the file, until there is enough of it to find the table in. */
  #head = '';
  #csv?: CsvReader;
  #width?: number;
  #rows = 0;

  constructor(options: Omit<FileOptions, 'lang'>, sink: RowSink) {
    this.#options = options;
    this.#sink = sink;
  }

  write(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      this.#read(this.#decode(bytes.subarray(at, at + PIECE_BYTES)), false);
    }
  }

  end(): void {
    this.#read(this.#decode(), true);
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
    const width = this.#width;
    if (width === undefined) {
      this.#width = cells.length;
      this.#sink.header(cells);
      return;
    }
    if (width > 1 && cells.length === 1 && cells[0]?.trim() === '') return;
    if (cells.length > width && cells.slice(width).some(Boolean)) throw new ExplorerError('ragged', this.#rows + 1);
    this.#rows++;
    this.#sink.row(cells, emptyTexts);
  }
}
