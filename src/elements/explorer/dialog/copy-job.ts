import { commonStrings } from '../../../i18n/en/common.js';
import { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Locale } from '../../../i18n/locale.js';
import { csvText } from '../../../tables/csv/encoder.js';
import { copyText } from '../../base/clipboard.js';
import type { RowCache } from '../grid/row-cache.js';
import { HEADER, type CellRange } from '../grid/selection.js';
import type { Job } from './jobs.js';

const COPY_LIMITS = { cells: 500_000, length: 50_000_000 };

interface RangeSource {
  columns: readonly string[];
  rows: RowCache;
  signal: AbortSignal;
  onProgress: (fraction: number) => void;
}

/** A range as a spreadsheet pastes it, with formulas guarded. Resolves to `undefined` if it is past the limits. */
async function rangeAsText(
  { top, bottom, left, right }: CellRange,
  { columns, rows, signal, onProgress }: RangeSource,
): Promise<{ text: string; cells: number } | undefined> {
  const width = right - left + 1;
  // While the total is unknown, the last row on show stands for all that follow.
  const end = rows.total === undefined && bottom === rows.length - 1 ? Infinity : bottom + 1;
  if ((bottom - top + 1) * width > COPY_LIMITS.cells) return undefined;

  let text = '';
  let cells = 0;
  const add = (page: readonly (readonly string[])[]) => {
    text += csvText(
      page.map((row) => row.slice(left, right + 1)),
      { delimiter: '\t' },
    );
    cells += width * page.length;
  };
  if (top === HEADER) add([columns]);
  for await (const page of rows.pages(Math.max(0, top), end, signal)) {
    add(page);
    if (text.length > COPY_LIMITS.length || cells > COPY_LIMITS.cells) return undefined;
    onProgress(cells / width / (end - top));
  }
  return { text: text === '""\r\n' ? '' : text.slice(0, -'\r\n'.length), cells };
}

/** Browsers allow copying only soon after a click or key press, which fetching may outlast. */
function clipboardJob({ text, cells }: { text: string; cells: number }, locale: Locale): Job {
  const job: Job = async () => {
    try {
      await copyText(text);
      return { status: 'done', text: locale.translate(explorerStrings, 'explorer.copied', { count: cells }) };
    } catch {
      const action = { label: locale.translate(commonStrings, 'common.copy'), job };
      return { status: 'asking', text: locale.translate(explorerStrings, 'explorer.copyRefused'), action };
    }
  };
  return job;
}

/** Puts a range on the clipboard, fetching the rows that are not loaded. */
export function copyJob(range: CellRange, table: Pick<RangeSource, 'columns' | 'rows'>, locale: Locale): Job {
  return async (signal, report) => {
    const onProgress = (fraction: number) => report(locale.translate(explorerStrings, 'explorer.copying'), fraction);
    const copy = await rangeAsText(range, { ...table, signal, onProgress });
    if (copy) return clipboardJob(copy, locale)(signal, report);
    const values = { cells: COPY_LIMITS.cells, size: locale.size(COPY_LIMITS.length) };
    return { status: 'asking', text: locale.translate(explorerStrings, 'explorer.copyTooLarge', values) };
  };
}
