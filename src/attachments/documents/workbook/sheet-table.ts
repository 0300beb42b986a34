import { csvText } from '../../../tables/csv/encoder.js';
import type { ImportChoices } from '../../../tables/import/choices.js';
import type { SheetTable } from '../protocol.js';
import type { Book, SheetCells, SheetRow } from './cells.js';
import { cellText, describeColumn, type SheetColumn } from './columns.js';
import { Grid, TOP_ROWS } from './grid.js';
import { findHeader } from './header.js';

const CHUNK_ROWS = 5000;

/** Blank lines keep each row at its number, so that a question names the row that the reader sees in Excel. */
function toCsv(rows: readonly SheetRow[], columns: readonly SheetColumn[], headerRow: number): Blob {
  const chunks: Blob[] = [];
  let lines: string[][] = [];
  const flush = () => {
    chunks.push(new Blob([csvText(lines, { formulaGuard: false })]));
    lines = [];
  };
  let lastNumber = 0;
  for (const { number, cells } of rows) {
    while (++lastNumber < number) lines.push(['']);
    lines.push(cells.map((cell, column) => cellText(cell, number > headerRow ? columns[column] : undefined)));
    if (lines.length >= CHUNK_ROWS) flush();
  }
  flush();
  return new Blob(chunks);
}

/**
 * One table of a sheet as a CSV file, with what the workbook knows of it. Undefined if it holds nothing.
 * `namesRows` are the headers of the ranges that are formatted as tables, and `answers` what the reader has chosen.
 */
export function toTable(
  sheet: Pick<SheetCells, 'rows' | 'merges' | 'filtered'>,
  book: Book,
  { namesRows, answers }: { namesRows: number[]; answers?: ImportChoices },
): SheetTable | undefined {
  const grid = new Grid(sheet.rows, book);
  const { rows } = grid;
  if (rows.length === 0) return undefined;
  const hasMerges = grid.fillMerges(sheet.merges);
  const nearTop = (row?: number) => rows.slice(0, TOP_ROWS).find(({ number }) => number === row)?.number;
  const [namesRow, rival] = namesRows.filter((row) => rows.some(({ number }) => number === row));
  const marked = nearTop(rival ? undefined : namesRow) ?? grid.joinHeader() ?? nearTop(sheet.filtered?.top);
  const headerRow = answers?.headerRow ?? marked ?? findHeader(rows);

  const body = rows.filter(({ number }) => number > (headerRow ?? 0) && number < (answers?.footerRow || Infinity));
  const columns = Array.from({ length: grid.width }, (_, column) =>
    describeColumn(body.flatMap(({ cells }) => cells[column] ?? [])),
  );
  const declared = Object.fromEntries(columns.flatMap(({ format }, column) => (format ? [[column, format]] : [])));
  return {
    csv: toCsv(rows, columns, headerRow ?? Infinity),
    choices: { ...answers, delimiter: ',', headerRow, columnTypes: { ...declared, ...answers?.columnTypes } },
    units: columns.map(({ unit, format }) => (format?.currency ? undefined : unit)),
    hasMerges,
  };
}
