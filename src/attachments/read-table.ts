import { CSV } from '../artifacts/media-type.js';
import { importTable, type ImportedTable, type ImportOptions } from '../tables/import/import-table.js';
import { tableResult } from '../tools/table-result.js';
import type { ReadContext } from './context.js';
import { LIMITS } from './limits.js';
import { Refusal, requireSize } from './refusal.js';
import { StagedTable, upload, type UploadProgress } from './upload.js';

const NOTE_LENGTH = 2000;

interface StoreOptions extends UploadProgress {
  fileName: string;
  previewRows?: number;
  previewLength?: number;
}

/** A labelled list for the model, or no line if it is empty. */
export const note = (label: string, items: string[]): string | [] => {
  const list = JSON.stringify(items);
  return items.length === 0 ? [] : `${label}: ${list.length > NOTE_LENGTH ? `${list.slice(0, NOTE_LENGTH)}…` : list}`;
};

/** Stores a CSV or TSV file as an artifact. The text holds its reference, its first rows and what is not plain from them. */
export async function readTable(file: File, context: ReadContext, options: ImportOptions & UploadProgress) {
  requireSize(file, LIMITS.tableBytes);
  const fileName = file.name.replace(/(\.[ct]sv)?$/i, '.csv');
  const { signal, onUpload } = options;
  return storeTable(await importTable(file, options), context, { fileName, signal, onUpload });
}

type TableToStore = Pick<ImportedTable, 'columns' | 'columnTypes' | 'batches'> & StoreOptions;

async function writeTable({ uploads, loadStore }: ReadContext, table: TableToStore) {
  const staged = uploads && new StagedTable(uploads);
  // The server guards formulas as it stores the table, and a second guard would change the cells.
  const destination = staged ? { store: staged, formulaGuard: false, bom: false } : { store: await loadStore() };
  const { content, details } = await tableResult({
    ...table,
    ...destination,
    scope: 'attachments',
    tool: 'attachment',
  });
  const text = content.map((block) => block.text).join('\n');
  if (!uploads || !staged) return { text, artifact: details.artifact };

  const { fileName, columns, columnTypes, previewRows } = details.artifact;
  const description = { fileName, mediaType: CSV, columnTypes: table.columnTypes };
  const artifact = { ...(await upload(uploads, staged.file, description, table)), columns, columnTypes, previewRows };
  return { text: JSON.stringify({ ...(JSON.parse(text) as object), artifact }), artifact };
}

export async function storeTable(
  { columns, columnTypes, batches, title, misfits }: ImportedTable,
  context: ReadContext,
  options: StoreOptions,
) {
  try {
    const { text, artifact } = await writeTable(context, { columns, columnTypes, batches, ...options });
    const lines = [
      text,
      note('Above the header', title),
      note(
        'Cells that do not fit the type of their column',
        columns.flatMap((name, column) => (misfits[column] ? `${misfits[column]} in ${name}` : [])),
      ),
    ];
    return { text: lines.flat().join('\n'), artifact };
  } catch (cause) {
    throw (cause as Error).name === 'StorageError' ? new Refusal('not-stored', {}, { cause }) : cause;
  }
}
