import type { ColumnType } from '../types/cells.js';
import { chartOf } from './chart.js';
import { sequence, where, type Column } from './column.js';
import { csvParts } from './csv-export.js';
import { matchRows } from './filter.js';
import { profileOf } from './profile.js';
import { isFiltered } from './protocol.js';
import type {
  ChartData,
  ChartSpec,
  ExportFormat,
  ExportPart,
  FileOptions,
  Profile,
  Query,
  Rows,
  Sort,
  TableShape,
} from './protocol.js';
import { sortRows } from './sort.js';
import { TableReader } from './table-reader.js';
import { countOverlongCells, xlsxParts } from '../xlsx/workbook.js';

/** A page ends with the row that takes it past this many characters. */
const PAGE_LENGTH = 8_000_000;

/** Remembers the last few results of a function of one plain value. */
function recent<Input, Result>(size: number, compute: (input: Input) => Result): (input: Input) => Result {
  const results = new Map<string, Result>();
  return (input) => {
    const key = JSON.stringify(input);
    const result = results.get(key) ?? compute(input);
    results.delete(key);
    results.set(key, result);
    for (const oldest of results.keys()) if (results.size > size) results.delete(oldest);
    return result;
  };
}

/** One whole file and everything that can be asked of it. Each question names its query, so none depends on another. */
export class Explorer {
  #options: FileOptions = { lang: 'en' };
  #reader?: TableReader;
  #columns: Column[] = [];
  #export?: Iterator<ExportPart, undefined>;

  readonly #sorted = recent(1, ({ column, descending }: Sort) =>
    sortRows(this.#column(column), descending, this.#options.lang),
  );

  /** Two are kept, since the old view is on show until the new one is ready. */
  readonly #view = recent(2, (query: Query) => {
    const order = query.sort ? this.#sorted(query.sort) : sequence(this.#columns[0]?.length ?? 0);
    if (!isFiltered(query)) return order;
    const matches = matchRows(this.#columns, query, this.#options.lang);
    return where(order, (row) => matches[row] === 1).slice();
  });

  open(options: FileOptions): void {
    this.#options = options;
    this.#reader = new TableReader(options);
  }

  write(bytes: Uint8Array): void {
    this.#reader?.write(bytes);
  }

  end(): TableShape {
    this.#columns = this.#reader?.end() ?? [];
    this.#reader = undefined;
    return { columns: this.#columns.map(({ name }) => name), totalRows: this.#columns[0]?.length ?? 0 };
  }

  count(query: Query): number {
    return this.#view(query).length;
  }

  rows(query: Query, offset: number, limit: number): Rows {
    const page: Required<Rows> = { rows: [], positions: [] };
    let length = 0;
    for (const row of this.#view(query).subarray(offset, offset + limit)) {
      const cells = this.#columns.map((column) => column.cell(row));
      page.rows.push(cells);
      page.positions.push(row);
      if ((length = cells.reduce((sum, cell) => sum + cell.length, length)) > PAGE_LENGTH) break;
    }
    return page;
  }

  types(): ColumnType[] {
    return this.#columns.map(({ type }) => type);
  }

  profile(query: Query, column: number): Profile {
    return profileOf(this.#column(column), this.#inFileOrder(query), this.#options.lang);
  }

  chart(query: Query, spec: ChartSpec): ChartData {
    return chartOf(this.#columns, this.#inFileOrder(query), spec);
  }

  overlongCells(query: Query): number {
    return countOverlongCells(this.#columns, this.#inFileOrder(query));
  }

  /** The parts are pulled one by one, so that other questions are answered in between. */
  startExport(query: Query, format: ExportFormat): void {
    const rows = this.#view(query);
    this.#export =
      format === 'csv' ? csvParts(this.#columns, rows, this.#options.delimiter) : xlsxParts(this.#columns, rows);
  }

  nextExportPart(): ExportPart | undefined {
    return this.#export?.next().value;
  }

  #column(index: number): Column {
    return this.#columns[index] as Column;
  }

  /** For work that ignores order, and runs faster without the jumps in memory. */
  #inFileOrder(query: Query): Uint32Array {
    if (!query.sort) return this.#view(query);
    const isInView = new Uint8Array(this.#column(0).length);
    for (const row of this.#view(query)) isInView[row] = 1;
    return where(sequence(isInView.length), (row) => isInView[row] === 1);
  }
}
