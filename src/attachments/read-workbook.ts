import type { ArtifactReference } from '../artifacts/reference.js';
import { TableImportError } from '../tables/import/choices.js';
import type { ReadProgress } from '../tables/import/decode.js';
import { importTable, type ImportedTable } from '../tables/import/import-table.js';
import type { ReadContext } from './context.js';
import type { Sheet, WorkbookChoices } from './documents/protocol.js';
import { readSheets } from './read-document.js';
import { note, storeTable } from './read-table.js';
import { Refusal, SheetError } from './refusal.js';
import type { UploadProgress } from './upload.js';

/** Sheets are often small, and the model then gets all of one without a tool. */
const PREVIEW_ROWS = 100;
const PREVIEW_LENGTH = 8000;
/** The share of the wait that unpacking takes. The rest goes to checking and storing. */
const UNPACKING = 0.6;

function notesOn({ name, isHidden, remarks, table }: Sheet, columns: readonly string[]): string[] {
  const units = columns.flatMap((column, index) => (table?.units[index] ? `${column}: ${table.units[index]}` : []));
  return [
    `Sheet ${JSON.stringify(name)}${isHidden ? ', which is hidden' : ''}.`,
    table?.hasMerges ? 'A merged cell is repeated in each row and column that it covers.' : [],
    note('Units', units),
    note('Also on this sheet', remarks),
  ].flat();
}

/** Makes an artifact of each sheet that has values. Rejects with a `SheetError` where the reader must be asked. */
export async function readWorkbook(
  file: File,
  maxLength: number,
  context: ReadContext,
  { sheets: answers, signal, onProgress, onUpload }: WorkbookChoices & ReadProgress & UploadProgress,
) {
  const unpacking = { signal, onProgress: (share: number) => onProgress?.(share * UNPACKING) };
  const sheets = await readSheets({ file, sheets: answers }, unpacking);
  const totalBytes = sheets.reduce((sum, { table }) => sum + (table?.csv.size ?? 0), 0);
  if (totalBytes === 0) throw new Refusal('no-cells');

  // Every question is settled before any sheet is stored, so that none is stored twice.
  const imported = new Map<Sheet, ImportedTable>();
  const shares = sheets.map(() => 0);
  for (const [index, sheet] of sheets.entries()) {
    if (!sheet.table) continue;
    const { csv, choices } = sheet.table;
    const onSheetProgress = (share: number) => {
      shares[index] = (share * csv.size) / totalBytes;
      onProgress?.(UNPACKING + (1 - UNPACKING) * shares.reduce((sum, each) => sum + each));
    };
    const table = await importTable(csv, { ...choices, signal, onProgress: onSheetProgress }).catch(
      (cause: unknown) => {
        throw cause instanceof TableImportError ? new SheetError({ index, name: sheet.name, answers }, cause) : cause;
      },
    );
    imported.set(sheet, table);
  }

  const previewLength = Math.min(PREVIEW_LENGTH, Math.floor(maxLength / 2 / imported.size));
  const withoutCells = sheets.flatMap(({ name, remarks, table }) => (table ? [] : [name, ...remarks].join(': ')));
  const stem = file.name.replace(/\.xls[xm]$/i, '');
  const tables: { name: string; text: string; artifact: ArtifactReference }[] = [];
  for (const [sheet, table] of imported) {
    const suffix = imported.size > 1 ? ` (${sheet.name})` : '';
    const options = { fileName: `${stem}${suffix}.csv`, previewRows: PREVIEW_ROWS, previewLength, signal, onUpload };
    const { text, artifact } = await storeTable(table, context, options);
    const isLast = tables.length === imported.size - 1;
    const lines = [notesOn(sheet, table.columns), text, note('Sheets without cells', isLast ? withoutCells : [])];
    tables.push({ name: file.name + suffix, text: lines.flat().join('\n'), artifact });
  }
  return tables;
}
