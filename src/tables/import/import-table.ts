import type { Dialect } from '../csv/reader.js';
import type { ColumnType } from '../types/column-type.js';
import { inferTypes } from '../types/infer-type.js';
import { ColumnSurvey } from '../types/survey.js';
import { TableImportError, summarize, type ImportChoices, type SourceRow } from './choices.js';
import { settleTypes } from './column-types.js';
import { decode, type ReadProgress } from './decode.js';
import { findDelimiter } from './delimiter.js';
import { FooterWatch } from './footer.js';
import { findHeaderRow, isPadded, nameColumns, SAMPLE_ROWS } from './header.js';
import { extentOf, readRows } from './rows.js';

const MAX_COLUMNS = 16_384;
const SAMPLE_LENGTH = 64_000;

export type ImportOptions = ImportChoices & ReadProgress;

export interface ImportedTable {
  columns: string[];
  columnTypes: ColumnType[];
  /** The cells as written, with `null` for an empty one. It reads the file again, a piece at a time. */
  batches: AsyncIterable<(string | null)[][]>;
  /** The rows above the header, which are not part of the table. */
  title: string[];
  /** For each column, how many cells do not fit its type. */
  misfits: number[];
}

/** Where a file's table is, as its first rows show. */
interface TablePlace extends Dialect {
  headerRow: number;
  header: string[];
  title: string[];
  /** A space was typed after each delimiter. */
  padded: boolean;
}

/**
 * Reads a CSV or TSV file as people save them. It checks every row before it resolves, and rejects with an
 * `TableImportError` where the file is damaged or can be read in more than one way.
 */
export async function importTable(file: Blob, options: ImportOptions = {}): Promise<ImportedTable> {
  const layout = await findLayout(file, { ...options, onProgress: undefined });
  const pass = (done: number) =>
    dataRows(file, layout, { ...options, onProgress: (share) => options.onProgress?.((done + share) / 2) });

  const inferred = await survey(pass(0), layout, options);
  const columns = nameColumns(layout.header, inferred.length);
  const columnTypes = settleTypes(columns, inferred, options);
  const misfits = inferred.map(({ misfits }, column) => (columnTypes[column] === 'text' ? 0 : misfits));

  async function* batches() {
    for await (const rows of pass(1)) yield rows.map(({ cells }) => columns.map((_, column) => cells[column] || null));
  }
  return { columns, columnTypes, batches: batches(), title: layout.title, misfits };
}

async function findLayout(file: Blob, options: ImportOptions): Promise<TablePlace> {
  const first = await decode(file, options).next();
  const start = first.done ? '' : first.value;
  const { plainQuotes } = options;
  const delimiter = options.delimiter ?? findDelimiter(start.slice(0, SAMPLE_LENGTH), plainQuotes);

  let sample: SourceRow[] = [];
  for await (const rows of readRows(decode(file, options), { delimiter, plainQuotes })) {
    sample = sample.concat(rows.slice(0, SAMPLE_ROWS - sample.length));
    for (const { cells } of sample) requireWidth(cells.length);
    if (sample.length === SAMPLE_ROWS) break;
  }

  const headerRow = options.headerRow ?? findHeaderRow(sample);
  const header = sample.find(({ number }) => number === headerRow)?.cells ?? [];
  const title = sample
    .filter(({ number }) => number < headerRow)
    .map(({ cells }) => cells.slice(0, extentOf(cells)).join(delimiter));
  return { delimiter, plainQuotes, headerRow, header, title, padded: isPadded(header) };
}

function requireWidth(cells: number): void {
  if (cells > MAX_COLUMNS) throw new TableImportError({ reason: 'too-wide', limit: MAX_COLUMNS });
}

async function* dataRows(file: Blob, layout: TablePlace, options: ImportOptions): AsyncGenerator<SourceRow[], void> {
  for await (const rows of readRows(decode(file, options), layout)) {
    const data = rows.filter(({ number }) => number > layout.headerRow && number < (options.footerRow || Infinity));
    if (layout.padded) for (const row of data) row.cells = row.cells.map((cell) => cell.trim());
    yield data;
  }
}

/** Goes through every row, and returns what it has learnt of each column. */
async function survey(batches: AsyncIterable<SourceRow[]>, { header, delimiter }: TablePlace, choices: ImportChoices) {
  const footer = new FooterWatch();
  const columns = header.slice(0, extentOf(header)).map((name) => new ColumnSurvey(name.trim()));
  for await (const rows of batches) {
    for (const row of rows) {
      const { number, cells } = row;
      const extent = extentOf(cells);
      // An extra cell usually means an unquoted delimiter, which has moved the cells after it.
      if (extent > header.length && header.length > 0 && !choices.keepExtraCells) {
        throw new TableImportError({ reason: 'long-row', row: number, cells: extent, columns: header.length });
      }
      requireWidth(extent);
      footer.add(row, columns.length);
      for (let column = 0; column < extent; column++) {
        (columns[column] ??= new ColumnSurvey('')).add(cells[column] ?? '');
      }
    }
  }
  const inferred = inferTypes(columns, delimiter);
  const start = choices.footerRow === undefined && footer.start(inferred.map(({ format }) => format));
  if (start) throw new TableImportError({ reason: 'footer', row: start.number, value: summarize(start) });
  return inferred;
}
