import { rowEncoder } from '../../../tables/csv/encode.js';
import type { RowCache } from '../grid/row-cache.js';
import { HEADER, type CellRange } from '../grid/selection.js';

export const COPY_LIMITS = { cells: 500_000, length: 50_000_000 };

interface RangeSource {
  columns: readonly string[];
  rows: RowCache;
  signal: AbortSignal;
  onProgress: (fraction: number) => void;
}

/** A range as a spreadsheet pastes it, with formulas guarded. Resolves to `undefined` if it is past the limits. */
export async function rangeAsText(
  { top, bottom, left, right }: CellRange,
  { columns, rows, signal, onProgress }: RangeSource,
): Promise<{ text: string; cells: number } | undefined> {
  const width = right - left + 1;
  // While the total is unknown, the last row on show stands for all that follow.
  const end = rows.total === undefined && bottom === rows.length - 1 ? Infinity : bottom + 1;
  if ((bottom - top + 1) * width > COPY_LIMITS.cells) return undefined;

  const encodeRow = rowEncoder({ delimiter: '\t' });
  let text = '';
  let cells = 0;
  const add = (row: readonly string[]) => {
    text += encodeRow(row.slice(left, right + 1));
    cells += width;
  };
  if (top === HEADER) add(columns);
  for await (const page of rows.pages(Math.max(0, top), end, signal)) {
    page.forEach(add);
    if (text.length > COPY_LIMITS.length || cells > COPY_LIMITS.cells) return undefined;
    onProgress(cells / width / (end - top));
  }
  return { text: text === '""\r\n' ? '' : text.slice(0, -'\r\n'.length), cells };
}
