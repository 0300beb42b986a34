import { formatOf } from '../types/column-type.js';
import { localFirst } from '../types/conventions.js';
import { inferTypes } from '../types/infer-type.js';
import { ColumnSurvey } from '../types/survey.js';
import { chartOf } from '../chart/chart.js';
import { marked, sequence, where, type Column } from './column.js';
import { csvParts } from './csv-export.js';
import { matchRows } from './filter.js';
import { profileOf } from './profile.js';
import { ALL_ROWS, isFiltered, omitsTotal } from './protocol.js';
import type {
  ChartData,
  ChartSpec,
  ColumnReading,
  ExportFormat,
  ExportPart,
  FileOptions,
  Profile,
  Query,
  RowPage,
  Sort,
  TableShape,
  TotalRow,
} from './protocol.js';
import { SortedRows, type Matches, type RowOrder } from './sorted-rows.js';
import { suggestChart } from '../chart/suggest-chart.js';
import { withoutPause, type Steps } from './steps.js';
import { TableReader } from './table-reader.js';
import { findTotalRow } from './total-row.js';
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
  #allRows: Uint32Array = new Uint32Array();
  #delimiter = ',';
  #readings?: ColumnReading[];
  #export?: Iterator<ExportPart, undefined>;

  readonly #matches = recent(2, (query: Omit<Query, 'sort'>): Matches => {
    const marks = matchRows(this.#typed(query), query, this.#options.lang);
    return { rows: marked(this.#allRows, marks).slice(), marks };
  });

  /** All rows in one order, which each filter and search then narrows. */
  readonly #sorted = recent(1, ({ sort, formats }: Pick<Query, 'formats'> & { sort: Sort }) => {
    const column = this.#typedAt({ formats }, sort.column);
    return new SortedRows(this.#allRows, { column, direction: sort.descending ? -1 : 1, lang: this.#options.lang });
  });

  /** Two are kept, since the old view is on show until the new one is ready. */
  readonly #view = recent(2, (query: Query): RowOrder => {
    const { search, filters, formats, sort } = query;
    if (!sort) return this.#inFileOrder(query);
    const sorted = this.#sorted({ sort, formats });
    return isFiltered(query) ? sorted.narrowedTo(this.#matches({ search, filters, formats })) : sorted;
  });

  readonly #totalRow = recent(1, (query: Query) => ({ found: findTotalRow(this.#typed(query)) }));

  open(options: FileOptions): void {
    this.#options = options;
    this.#reader = new TableReader(options);
    // The first collator loads the language's tables, which is better done while the file is on its way.
    new Intl.Collator(options.lang);
  }

  write(bytes: Uint8Array): void {
    this.#reader?.write(bytes);
  }

  end(): TableShape {
    this.#columns = this.#reader?.end() ?? [];
    this.#allRows = sequence(this.#columns[0]?.length ?? 0);
    this.#delimiter = this.#reader?.delimiter ?? ',';
    this.#reader = undefined;
    return { columns: this.#columns.map(({ name }) => name), totalRows: this.#allRows.length };
  }

  count(query: Query): number {
    return this.#inFileOrder(query).length;
  }

  rows(query: Query, offset: number, limit: number): RowPage {
    const page: Required<RowPage> = { rows: [], positions: [] };
    let length = 0;
    for (const row of this.#view(query).subarray(offset, offset + limit)) {
      const cells = this.#columns.map((column) => column.cell(row));
      page.rows.push(cells);
      page.positions.push(row);
      for (const cell of cells) length += cell.length;
      if (length > PAGE_LENGTH) break;
    }
    return page;
  }

  /** Each column's declared type, or else the one that all its cells show. */
  readings(): ColumnReading[] {
    if (this.#readings) return this.#readings;
    const { header, columnTypes, lang } = this.#options;
    // Types that were declared for other columns than the file has say nothing about it.
    const declared = !header || header.length === this.#columns.length ? columnTypes : undefined;
    const surveys = this.#columns.map((column, at) => (declared?.[at] ? new ColumnSurvey('') : column.survey()));
    this.#readings = inferTypes(surveys, this.#delimiter).map(({ format, doubt }, at) => {
      const type = declared?.[at];
      if (type || !doubt) return { format: formatOf(type ?? format) };
      const formats = localFirst(doubt.formats, lang);
      return { format: formats[0] ?? format, doubt: { ...doubt, formats } };
    });
    return this.#readings;
  }

  totalRow(): TotalRow | undefined {
    return this.#totalRow(ALL_ROWS).found;
  }

  profile(query: Query, column: number): Profile {
    return profileOf(this.#typedAt(query, column), this.#dataRows(query), this.#options.lang);
  }

  chart(query: Query, spec: ChartSpec): ChartData {
    return withoutPause(this.chartInSteps(query, spec));
  }

  chartInSteps(query: Query, spec: ChartSpec): Steps<ChartData> {
    return chartOf(this.#typed(query), this.#dataRows(query), spec);
  }

  suggestChart(query: Query): ChartSpec {
    return suggestChart(this.#typed(query));
  }

  overlongCells(query: Query): number {
    return countOverlongCells(this.#columns, this.#inFileOrder(query));
  }

  /** The parts are pulled one by one, so that other questions are answered in between. */
  startExport(query: Query, format: ExportFormat): void {
    const rows = this.#view(query).subarray(0, Infinity);
    this.#export =
      format === 'csv' ? csvParts(this.#columns, rows, this.#delimiter) : xlsxParts(this.#typed(query), rows);
  }

  nextExportPart(): ExportPart | undefined {
    return this.#export?.next().value;
  }

  /** A column, read as the query says. */
  #typedAt({ formats }: Pick<Query, 'formats'>, column: number): Column {
    const format = formats?.[column] ?? (this.readings()[column] as ColumnReading).format;
    return (this.#columns[column] as Column).as(format);
  }

  #typed(query: Query): Column[] {
    return this.#columns.map((_, column) => this.#typedAt(query, column));
  }

  /** The rows that figures are made of. */
  #dataRows(query: Query): Uint32Array {
    const rows = this.#inFileOrder(query);
    const total = this.totalRow();
    return total && omitsTotal(query, total) ? where(rows, (row) => row !== total.row) : rows;
  }

  #inFileOrder(query: Query): Uint32Array {
    const { search, filters, formats } = query;
    return isFiltered(query) ? this.#matches({ search, filters, formats }).rows : this.#allRows;
  }
}
