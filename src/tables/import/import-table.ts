import { ImportError, summarize, type ImportChoices, type SourceRow } from './choices.js';
import { decode, type ReadProgress } from './decode.js';
import { findDelimiter } from './delimiter.js';
import { FooterWatch } from './footer.js';
import { findHeaderRow, nameColumns } from './header.js';
import { NumberEvidence, plainNumber, settleMarks } from './numbers.js';
import { extentOf, readRows, type Dialect } from './rows.js';

const MAX_COLUMNS = 16_384;
const SAMPLE_ROWS = 60;
const SAMPLE_LENGTH = 64_000;

export type ImportOptions = ImportChoices & ReadProgress;

export interface ImportedTable {
  columns: string[];
  /** Reads the file again, so that only one piece of it is in memory at a time. */
  batches: AsyncIterable<string[][]>;
  /** The rows above the header, which are not part of the table. */
  title: string[];
  /** The columns whose numbers were rewritten with a decimal point and no grouping. */
  rewritten: string[];
}

/** Where a file's table is, as its first rows show. */
interface Layout extends Dialect {
  headerRow: number;
  header: string[];
  title: string[];
  /** A space was typed after each delimiter. */
  padded: boolean;
}

/**
 * Reads a CSV or TSV file as people save them. It checks every row before it resolves, and rejects with an
 * `ImportError` where the file is damaged or can be read in more than one way.
 */
export async function importTable(file: Blob, options: ImportOptions = {}): Promise<ImportedTable> {
  const layout = await findLayout(file, { ...options, onProgress: undefined });
  const pass = (done: number) =>
    dataRows(file, layout, { ...options, onProgress: (share) => options.onProgress?.((done + share) / 2) });

  const evidence = await survey(pass(0), layout, options);
  const columns = nameColumns(layout.header, evidence.length);
  const marks = settleMarks(evidence, layout.delimiter, options.decimalMark);
  const toCells = ({ cells }: SourceRow) =>
    marks.map((mark, column) => (mark ? plainNumber(cells[column] ?? '', mark) : (cells[column] ?? '')));

  async function* batches() {
    for await (const rows of pass(1)) yield rows.map(toCells);
  }
  return { columns, batches: batches(), title: layout.title, rewritten: columns.filter((_, column) => marks[column]) };
}

async function findLayout(file: Blob, options: ImportOptions): Promise<Layout> {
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
  const padded = header.length > 1 && header.slice(1).every((name) => name.startsWith(' '));
  return { delimiter, plainQuotes, headerRow, header, title, padded };
}

function requireWidth(cells: number): void {
  if (cells > MAX_COLUMNS) throw new ImportError({ reason: 'too-wide', limit: MAX_COLUMNS });
}

async function* dataRows(file: Blob, layout: Layout, options: ImportOptions): AsyncGenerator<SourceRow[], void> {
  for await (const rows of readRows(decode(file, options), layout)) {
    const data = rows.filter(({ number }) => number > layout.headerRow && number < (options.footerRow || Infinity));
    if (layout.padded) for (const row of data) row.cells = row.cells.map((cell) => cell.trim());
    yield data;
  }
}

/** Goes through every row, and returns what it has learnt of each column. */
async function survey(batches: AsyncIterable<SourceRow[]>, { header }: Layout, choices: ImportChoices) {
  const footer = new FooterWatch();
  const columns = Array.from({ length: extentOf(header) }, () => new NumberEvidence());
  for await (const rows of batches) {
    for (const row of rows) {
      const { number, cells } = row;
      const extent = extentOf(cells);
      // An extra cell usually means an unquoted delimiter, which has moved the cells after it.
      if (extent > header.length && header.length > 0 && !choices.keepExtraCells) {
        throw new ImportError({ reason: 'long-row', row: number, cells: extent, columns: header.length });
      }
      requireWidth(extent);
      footer.add(row, columns.length);
      for (let column = 0; column < extent; column++) {
        (columns[column] ??= new NumberEvidence()).add(cells[column] ?? '', number);
      }
    }
  }
  if (footer.start && choices.footerRow === undefined) {
    throw new ImportError({ reason: 'footer', row: footer.start.number, value: summarize(footer.start) });
  }
  return columns;
}
