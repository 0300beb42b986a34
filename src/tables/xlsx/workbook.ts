import { Zip, ZipDeflate } from 'fflate';
import type { Column } from '../engine/column.js';
import { EXCEL, ExplorerError, type ExportPart } from '../engine/protocol.js';
import { cellXml, textCell } from './cells.js';
import { packageFiles, SHEET_END, sheetPath, sheetStart, STYLE } from './package.js';

const PART_LENGTH = 1 << 20;
/** A zip file without the 64-bit extension counts bytes in 32 bits. */
const MAX_SHEET_BYTES = 2 ** 32 - 1;
const SHEET_ROWS = EXCEL.rows - 1;

/** How many cells would lose their end in a workbook. */
export function countOverlongCells(columns: readonly Column[], rows: Uint32Array): number {
  let count = 0;
  for (const column of columns) {
    if (column.name.length > EXCEL.cellLength) count++;
    for (const row of rows) if (column.cellLength(row) > EXCEL.cellLength) count++;
  }
  return count;
}

function widthOf(column: Column, rows: Uint32Array): number {
  const lengths = Array.from(rows.subarray(0, 200), (row) => column.cellLength(row));
  return Math.min(60, Math.max(8, column.name.length, ...lengths) + 3);
}

/** Writes a workbook piece by piece, with further sheets, each under the header, when one cannot hold the rows. */
export function* xlsxParts(columns: readonly Column[], rows: Uint32Array): Generator<ExportPart> {
  if (columns.length > EXCEL.columns) throw new ExplorerError('excel-size');
  const utf8 = new TextEncoder();
  const output: Uint8Array<ArrayBuffer>[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    output.push(bytes);
  });
  const addFile = (path: string) => {
    const file = new ZipDeflate(path, { level: 1 });
    zip.add(file);
    return file;
  };
  let written = 0;
  const parts = () => output.splice(0).map((bytes) => ({ bytes, rows: written }));

  const sheetCount = Math.max(1, Math.ceil(rows.length / SHEET_ROWS));
  for (const [path, xml] of packageFiles(sheetCount)) addFile(path).push(utf8.encode(xml), true);
  const start = sheetStart(columns.map((column) => widthOf(column, rows)));
  const header = columns.map(({ name }) => textCell(name, STYLE.header)).join('');

  for (let sheet = 1; sheet <= sheetCount; sheet++) {
    const file = addFile(sheetPath(sheet));
    let xml = `${start}<row r="1">${header}</row>`;
    let size = 0;
    const flush = (isLast: boolean) => {
      const bytes = utf8.encode(xml);
      if ((size += bytes.length) > MAX_SHEET_BYTES) throw new ExplorerError('excel-size');
      file.push(bytes, isLast);
      xml = '';
      return parts();
    };
    for (const row of rows.subarray(written, written + SHEET_ROWS)) {
      xml += `<row r="${(written++ % SHEET_ROWS) + 2}">`;
      for (const column of columns) xml += cellOf(column, row);
      xml += '</row>';
      if (xml.length >= PART_LENGTH) yield* flush(false);
    }
    xml += SHEET_END;
    yield* flush(true);
  }
  zip.end();
  yield* parts();
}

/** Among numbers, empty text would break formulas, so only a column of text keeps it apart from a blank cell. */
function cellOf(column: Column, row: number): string {
  const { format } = column;
  return format.type === 'text' && column.isEmptyText(row) ? textCell('') : cellXml(column.cell(row), format);
}
