import type { RowPage } from '../../../tables/engine/protocol.js';
import { Emitter } from '../../../shared/emitter.js';

export const PAGE_ROWS = 200;
const KEPT_ROWS = PAGE_ROWS * 10;
/** Pages of a wide table have fewer rows, since parsing one must not hold up scrolling. */
const PAGE_CELLS = 24_000;
const MIN_PAGE_ROWS = 20;
const BULK_ROWS = PAGE_ROWS * 5;

/** Reads rows from `offset` on. It may give fewer than `limit`, and gives none only past the end. */
export type RowReader = (offset: number, limit: number, signal: AbortSignal) => Promise<RowPage>;

export interface GridRow {
  cells: readonly string[];
  /** Its place in the file, from 0. */
  position: number;
}

/** The rows around those on show, read a page at a time. The first page is always kept. */
export class RowCache extends Emitter<{ change: [] }> {
  /** Why reading has stopped, until `retry()`. */
  failure?: { error: unknown };
  readonly pageRows: number;
  #total?: number;
  #reached = 0;
  #wanted = { first: 0, end: 0 };
  #reading?: { offset: number; controller: AbortController };
  readonly #rows = new Map<number, GridRow>();
  readonly #read: RowReader;

  constructor(read: RowReader, firstPage: RowPage, total?: number) {
    super();
    this.#read = read;
    this.#total = total;
    const fitting = Math.floor(PAGE_CELLS / (firstPage.rows[0]?.length ?? 1));
    this.pageRows = Math.max(MIN_PAGE_ROWS, Math.min(fitting, PAGE_ROWS));
    this.#store(0, firstPage);
  }

  /** Unknown until the end is reached, when the backend does not say. */
  get total(): number | undefined {
    return this.#total;
  }

  /** How many rows to lay out. While the total is unknown, one more than has been seen. */
  get length(): number {
    return this.#total ?? this.#reached + 1;
  }

  at(index: number): GridRow | undefined {
    return this.#rows.get(index);
  }

  /** Loads these rows, and gives up on others that were wanted before. */
  want(first: number, end: number): void {
    this.#wanted = { first, end };
    const reading = this.#reading;
    if (reading && (reading.offset >= end + PAGE_ROWS || reading.offset + PAGE_ROWS <= first)) this.stop();
    if (!this.#reading && !this.failure) void this.#readMissing();
  }

  retry(): void {
    this.failure = undefined;
    this.emit('change');
  }

  stop(): void {
    this.#reading?.controller.abort();
    this.#reading = undefined;
  }

  /** Every row of a range, whether it is loaded or not. */
  async *pages(first: number, end: number, signal: AbortSignal): AsyncGenerator<(readonly string[])[]> {
    for (let index = first; index < end;) {
      let page: (readonly string[])[] = [];
      for (let row; index + page.length < end && (row = this.at(index + page.length));) page.push(row.cells);
      if (page.length === 0) page = (await this.#read(index, Math.min(end - index, BULK_ROWS), signal)).rows;
      signal.throwIfAborted();
      if (page.length === 0) return;
      yield page.slice(0, end - index);
      index += page.length;
    }
  }

  async #readMissing(): Promise<void> {
    const end = Math.min(this.#wanted.end, this.length);
    let offset = this.#wanted.first;
    while (offset < end && this.#rows.has(offset)) offset++;
    if (offset >= end) return;
    // Scrolling up would otherwise cost a request for each row.
    if (this.#rows.has(end - 1)) offset = Math.min(offset, Math.max(0, end - this.pageRows));
    while (this.#rows.has(offset)) offset++;

    const { controller } = (this.#reading = { offset, controller: new AbortController() });
    try {
      const page = await this.#read(offset, this.pageRows, controller.signal);
      if (controller.signal.aborted) return;
      this.#store(offset, page);
    } catch (error) {
      if (controller.signal.aborted) return;
      this.failure = { error };
    }
    this.#reading = undefined;
    this.emit('change');
  }

  #store(offset: number, { rows, positions }: RowPage): void {
    rows.forEach((cells, at) => this.#rows.set(offset + at, { cells, position: positions?.[at] ?? offset + at }));
    this.#reached = Math.max(this.#reached, offset + rows.length);
    if (rows.length === 0) this.#total = offset;
    else if (this.#total !== undefined) this.#total = Math.max(this.#total, offset + rows.length);

    const { first, end } = this.#wanted;
    for (const index of this.#rows.keys()) {
      if (this.#rows.size <= KEPT_ROWS) break;
      if (index >= PAGE_ROWS && (index < first - PAGE_ROWS || index >= end + PAGE_ROWS)) this.#rows.delete(index);
    }
  }
}
