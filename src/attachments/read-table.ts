import { importTable, type ImportedTable, type ImportOptions } from '../tables/import/import-table.js';
import { tableResult } from '../tools/table-result.js';
import type { ReadContext } from './context.js';
import { LIMITS } from './limits.js';
import { Refusal, requireSize } from './refusal.js';

const NOTE_LENGTH = 2000;

/** A labelled list for the model, or no line if it is empty. */
export const note = (label: string, items: string[]): string | [] => {
  const list = JSON.stringify(items);
  return items.length === 0 ? [] : `${label}: ${list.length > NOTE_LENGTH ? `${list.slice(0, NOTE_LENGTH)}…` : list}`;
};

/** Stores a CSV or TSV file as an artifact. The text holds its reference, its first rows and what is not plain from them. */
export async function readTable(file: File, context: ReadContext, options: ImportOptions) {
  requireSize(file, LIMITS.tableBytes);
  const fileName = file.name.replace(/(\.[ct]sv)?$/i, '.csv');
  return storeTable(await importTable(file, options), context, { fileName, signal: options.signal });
}

export async function storeTable(
  { columns, columnTypes, batches, title, misfits }: ImportedTable,
  context: ReadContext,
  options: { fileName: string; signal?: AbortSignal; previewRows?: number; previewLength?: number },
) {
  try {
    const { content, details } = await tableResult({
      store: await context.loadStore(),
      scope: 'attachments',
      tool: 'attachment',
      columns,
      columnTypes,
      batches,
      ...options,
    });
    const lines = [
      content.map(({ text }) => text),
      note('Above the header', title),
      note(
        'Cells that do not fit the type of their column',
        columns.flatMap((name, column) => (misfits[column] ? `${misfits[column]} in ${name}` : [])),
      ),
    ];
    return { text: lines.flat().join('\n'), artifact: details.artifact };
  } catch (cause) {
    throw (cause as Error).name === 'StorageError' ? new Refusal('not-stored', {}, { cause }) : cause;
  }
}
