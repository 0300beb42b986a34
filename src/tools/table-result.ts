import type { ArtifactReference } from '../artifacts/reference.js';
import { writeArtifact, type TableRows, type WriteOptions } from '../artifacts/store/writer.js';
import { CellTooLongError } from '../tables/csv/cell-limit.js';
import { cellText } from '../tables/csv/cell-text.js';
import { requireCount } from '../shared/checks.js';
import { cellLengthWithin, clip, jsonLength, takeWithin } from './table-result-budget.js';
import { ToolError } from './tool-error.js';
import { jsonResult } from './tool.js';

const CELL_LENGTH = 500;
/** A header longer than this, as JSON, is left out of the reference. */
const COLUMNS_LENGTH = 16_000;

export type TableResultOptions = WriteOptions &
  TableRows & {
    /** How many rows the model gets at most. 20 by default. */
    previewRows?: number;
    /** How many characters of JSON those rows may take. 8,000 by default. */
    previewLength?: number;
  };

export interface TableResult {
  content: { type: 'text'; text: string }[];
  details: { artifact: ArtifactReference };
}

/**
 * Streams a tool's rows into a CSV artifact, and makes the tool's result: a reference to the file and its first rows.
 * If the rows throw, the signal aborts or the store fails, it rejects and no artifact appears.
 */
export async function tableResult(options: TableResultOptions): Promise<TableResult> {
  const { previewRows = 20, previewLength = 8000 } = options;
  requireCount('previewRows', previewRows);
  requireCount('previewLength', previewLength);

  const first: string[][] = [];
  const { columns, columnTypes, ...file } = await writeArtifact(options, (cells) => {
    if (first.length < previewRows) first.push(Array.from(cells, startOf));
  }).catch(explainLongCell);

  const cellLength = cellLengthWithin(first[0] ?? [], previewLength, CELL_LENGTH);
  const rows = takeWithin(
    first.map((row) => row.map((cell) => clip(cell, cellLength))),
    cellLength > 0 ? previewLength : 0,
  );
  const clipped = first.slice(0, rows.length).some((row) => row.some((cell) => cell.length > cellLength));
  const listsColumns = jsonLength(columns) <= COLUMNS_LENGTH;
  const listsTypes = listsColumns && columnTypes && jsonLength([columns, columnTypes]) <= COLUMNS_LENGTH;
  const artifact = {
    ...file,
    ...(listsColumns && { columns }),
    ...(listsTypes && { columnTypes }),
    previewRows: rows.length,
  };

  const note = [
    file.truncated && `Truncated: the source had more rows, and the file holds only the first ${file.totalRows}.`,
    clipped && 'Cells ending in … are shortened here and whole in the file.',
    !listsColumns && `The names of the ${columns.length} columns are too long to list.`,
  ]
    .filter(Boolean)
    .join(' ');
  const previewTruncated = clipped || rows.length < file.totalRows;
  return jsonResult({ artifact, ...(note && { note }), rows, previewTruncated }, { artifact });
}

/** One character more than is shown, to tell that the cell was longer. Copied, since a slice keeps all of it alive. */
const startOf = (cell: unknown) => structuredClone(cellText(cell).slice(0, CELL_LENGTH + 1));

function explainLongCell(error: unknown): never {
  if (!(error instanceof Error && error.cause instanceof CellTooLongError)) throw error;
  throw new ToolError(`${error.message}. Ask for rows in place of one large value, or for a part of it.`);
}
