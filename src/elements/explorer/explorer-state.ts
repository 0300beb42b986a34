import type { ArtifactReference } from '../../artifacts/reference.js';
import { PageReader } from '../../artifacts/source/page-reader.js';
import type { ArtifactSource } from '../../artifacts/source/source.js';
import {
  ALL_ROWS,
  ExplorerError,
  isFiltered,
  refuseIfTooLarge,
  type ColumnReading,
  type Filter,
  type Query,
  type RowPage,
  type TotalRow,
} from '../../tables/engine/protocol.js';
import type { ColumnFormat, ColumnTypes } from '../../tables/types/column-type.js';
import { formatsOfSample } from '../../tables/types/infer-type.js';
import { Emitter } from '../../shared/emitter.js';
import { PAGE_ROWS, RowCache, type RowReader } from './grid/row-cache.js';
import type { LoadedFile } from './load-file.js';
import { isFinal, wasCancelled } from './problems.js';

const REPORT_EVERY_MS = 100;

interface Context {
  source: () => Promise<ArtifactSource>;
  lang: () => string;
}

/** An open artifact: its rows by pages from the source, and from a worker once something needs all of them. */
export class ExplorerState extends Emitter<{ change: [] }> {
  columns: readonly string[] = [];
  /** From the first rows, until the whole file has come. */
  readings: readonly ColumnReading[] = [];
  rows?: RowCache;
  /** What `rows` answer. It changes only together with them. */
  query = ALL_ROWS;
  /** What the reader has asked for, which `query` follows. */
  wanted = ALL_ROWS;
  /** Why the first page or `wanted` is not on show. */
  failure?: { error: unknown };
  /** Set while the whole file is on its way. */
  progress?: { receivedBytes: number; sizeBytes?: number };
  /** The row count that the source gave, if the file turned out to have another. */
  announcedRows?: number;

  readonly #context: Context;
  readonly #holds = new Set<object>();
  #opening?: AbortController;
  #declaredTypes?: ColumnTypes;
  #allRows?: RowCache;
  #file?: LoadedFile;
  #loading?: { controller: AbortController; file: Promise<LoadedFile> };
  /** A query that failed, or that waits for the first page. */
  #unshownQuery = ALL_ROWS;
  #isApplying = false;
  #pages?: PageReader;

  constructor(
    readonly artifact: ArtifactReference,
    context: Context,
  ) {
    super();
    this.#context = context;
  }

  get totalRows(): number | undefined {
    return this.#allRows?.total;
  }

  /** Known once the whole file has come. */
  get totalRow(): TotalRow | undefined {
    return this.#file?.totalRow;
  }

  get isBusy(): boolean {
    return this.wanted !== this.query;
  }

  /** What the reader last asked for. Unlike `wanted`, it stays while its failure is on show. */
  get asked(): Query {
    return this.failure || !this.rows ? this.#unshownQuery : this.wanted;
  }

  formatOf(column: number): ColumnFormat {
    return this.wanted.formats?.[column] ?? this.readings[column]?.format ?? { type: 'text' };
  }

  /** Whether the first rows show a reader how a column marks its decimals or groups its digits. */
  showsSeparators(column: number): boolean {
    const cells = Array.from({ length: PAGE_ROWS }, (_, row) => this.#allRows?.at(row)?.cells[column] ?? '');
    return cells.some((cell) => /\d[.,]\d/.test(cell));
  }

  /** Shows the first page, and then the rows for `query`. */
  async open(query = ALL_ROWS): Promise<void> {
    const { signal } = (this.#opening = new AbortController());
    this.#unshownQuery = query;
    this.#update({ failure: undefined });
    try {
      const source = await this.#context.source();
      const page = await source.preview(this.artifact.id, { offset: 0, limit: PAGE_ROWS, signal });
      this.#allRows = this.#cacheOf(this.#readAllRows, page, page.totalRows ?? this.artifact.totalRows);
      this.#declaredTypes = page.columnTypes ?? this.artifact.columnTypes;
      const readings = formatsOfSample(page.columns, page.rows, this.#declaredTypes).map((format) => ({ format }));
      this.#update({ columns: page.columns, readings, rows: this.#allRows });
    } catch (error) {
      this.#update({ failure: { error } });
      return;
    }
    if (query !== ALL_ROWS) await this.ask(query);
  }

  /** Keeps the file at hand until the returned function is called. With the last hold, its download and worker end. */
  hold(): () => void {
    const hold = {};
    this.#holds.add(hold);
    return () => {
      this.#holds.delete(hold);
      if (this.#holds.size > 0) return;
      this.#opening?.abort();
      this.#loading?.controller.abort();
      this.#loading = this.#file = undefined;
    };
  }

  /** Shows the rows for a changed query. Changes that come while one is worked on are merged. */
  async ask(changes: Partial<Query>): Promise<void> {
    const wanted = { ...this.wanted, ...changes };
    // The file as it is needs no download, nor the end of one that a cleared search began.
    const isPlain = !isFiltered(wanted) && !wanted.sort;
    this.#update({ wanted, failure: undefined, ...(isPlain && { query: wanted, rows: this.#allRows }) });
    if (this.#isApplying) return;
    this.#isApplying = true;
    try {
      while (this.isBusy) await this.#apply(this.wanted);
    } catch (error) {
      this.#unshownQuery = this.wanted;
      this.#update({ wanted: this.query, failure: wasCancelled(error) ? undefined : { error } });
    } finally {
      this.#isApplying = false;
    }
  }

  /** Ascending, then descending, then the order of the file. */
  cycleSort(column: number): Promise<void> {
    const { sort } = this.wanted;
    const isSame = sort?.column === column;
    return this.ask({ sort: isSame && sort.descending ? undefined : { column, descending: isSame } });
  }

  /** Adds a filter, or puts it in the place of `replaced`. */
  addFilter(filter: Filter, replaced?: Filter): Promise<void> {
    const others = this.wanted.filters.filter((other) => JSON.stringify(other) !== JSON.stringify(filter));
    const place = replaced ? others.indexOf(replaced) : -1;
    const filters = place < 0 ? [...others.filter((other) => other !== replaced), filter] : others.with(place, filter);
    return this.ask({ filters });
  }

  /** Reads a column in another way. Its filters go, since their values would now mean something else. */
  readAs(column: number, format: ColumnFormat): Promise<void> {
    const { formats, filters } = this.wanted;
    const isSame = JSON.stringify(format) === JSON.stringify(this.formatOf(column));
    return this.ask({
      formats: { ...formats, [column]: format },
      filters: isSame ? filters : filters.filter((filter) => filter.column !== column),
    });
  }

  retry(): Promise<void> {
    return this.rows ? this.ask(this.#unshownQuery) : this.open(this.#unshownQuery);
  }

  dismissFailure(): void {
    this.#update({ failure: undefined });
  }

  /** Downloads and parses the file, once. */
  async wholeFile(): Promise<LoadedFile> {
    if (this.#holds.size === 0) throw new DOMException('The explorer has closed.', 'AbortError');
    refuseIfTooLarge(this.artifact.sizeBytes);
    if (!this.#loading) {
      const controller = new AbortController();
      this.#loading = { controller, file: this.#load(controller) };
    }
    return this.#loading.file;
  }

  cancelLoading(): void {
    if (this.progress) this.#loading?.controller.abort();
  }

  async #load(controller: AbortController): Promise<LoadedFile> {
    const { signal } = controller;
    let reportedAt = 0;
    const onProgress = (receivedBytes: number, sizeBytes?: number) => {
      if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
      reportedAt = performance.now();
      this.#update({ progress: { receivedBytes, sizeBytes } });
    };
    this.#update({ progress: { receivedBytes: 0, sizeBytes: this.artifact.sizeBytes } });
    try {
      const [{ loadFile }, source] = await Promise.all([importLoader(), this.#context.source()]);
      const options = {
        lang: this.#context.lang(),
        header: this.columns,
        columnTypes: this.#declaredTypes,
        signal,
        onProgress,
      };
      const file = await loadFile(source, this.artifact, options);
      await this.#adopt(file);
      return (this.#file = file);
    } catch (error) {
      const reason: unknown = signal.aborted ? signal.reason : error;
      controller.abort();
      if (!isFinal(reason) && this.#loading?.controller === controller) this.#loading = undefined;
      throw reason;
    } finally {
      this.#update({ progress: undefined });
    }
  }

  /** Where the file and its preview disagree, the file is right. */
  async #adopt(file: LoadedFile): Promise<void> {
    this.readings = file.readings;
    const hasSameColumns = JSON.stringify(file.columns) === JSON.stringify(this.columns);
    if (hasSameColumns && file.totalRows === this.totalRows) return this.#allRows?.retry();
    const rows = await this.#rowsFor(file, ALL_ROWS);
    this.announcedRows = file.totalRows === this.totalRows ? undefined : this.totalRows;
    this.#allRows = rows;
    this.#update({ rows, columns: hasSameColumns ? this.columns : file.columns });
  }

  async #apply(query: Query): Promise<void> {
    const rows = await this.#rowsFor(this.#file ?? (await this.wholeFile()), query);
    if (query === this.wanted) this.#update({ rows, query });
  }

  async #rowsFor({ worker }: LoadedFile, query: Query): Promise<RowCache> {
    const read = (offset: number, limit: number) => worker.call('rows', query, offset, limit);
    const [firstPage, total] = await Promise.all([read(0, PAGE_ROWS), worker.call('count', query)]);
    return this.#cacheOf(read, firstPage, total);
  }

  #cacheOf(read: RowReader, firstPage: RowPage, total?: number): RowCache {
    const rows = new RowCache(read, firstPage, total);
    rows.on('change', () => this.emit('change'));
    return rows;
  }

  readonly #readAllRows = async (offset: number, limit: number, signal: AbortSignal): Promise<RowPage> => {
    if (!this.#file) {
      // The file itself serves a backend that cannot skip rows better than ever longer previews would.
      this.#pages ??= new PageReader(this.artifact.id, { maxRows: 0 });
      const page = await this.#pages.read(await this.#context.source(), { offset, limit, signal });
      const endsEarly = page?.rows.length === 0 && offset < (this.totalRows ?? 0);
      if (page && !endsEarly) return page;
    }
    return (await this.wholeFile()).worker.call('rows', ALL_ROWS, offset, limit);
  };

  #update(fields: Partial<ExplorerState>): void {
    Object.assign(this, fields);
    this.emit('change');
  }
}

const importLoader = () =>
  import('./load-file.js').catch((cause: unknown) => {
    throw new ExplorerError('worker', 0, { cause });
  });
