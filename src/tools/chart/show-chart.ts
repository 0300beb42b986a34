import { CHART_FILE_VERSION, type ChartFile } from '../../artifacts/chart-file.js';
import { findInput } from '../../artifacts/find-input.js';
import { CHART } from '../../artifacts/media-type.js';
import { ALL_ROWS, omitsTotal, type ChartSpec } from '../../tables/engine/protocol.js';
import { shorten } from '../../tables/types/column-type.js';
import { explainFailure } from '../explain-failure.js';
import { fileResult, type FileResult } from '../file-result.js';
import { clip } from '../table-result-budget.js';
import { ToolError } from '../tool-error.js';
import { jsonResult } from '../tool.js';
import { SHOW_CHART, type ChartRequest } from './parameters.js';
import { quote, requireTypes, specOf } from './spec.js';
import { readTable, type Reading, type Table } from './table.js';

const TITLE_LENGTH = 200;
/** A chart up to this long is also kept in the transcript, where it outlasts the store's retention. */
const COPY_LENGTH = 100_000;

/** Makes a chart and stores it. The model gets its reference and what was done to the rows, but no values. */
export async function showChart(
  request: ChartRequest,
  options: Omit<Reading, 'signal'>,
  stop?: AbortSignal,
): Promise<FileResult> {
  const done = new AbortController();
  const signal = stop ? AbortSignal.any([stop, done.signal]) : done.signal;
  const file = await chartFileOf(request, { ...options, signal }).finally(() => done.abort());
  const body = JSON.stringify(file);
  const { details } = await fileResult({
    store: options.store,
    scope: options.scope,
    tool: SHOW_CHART,
    fileName: `${file.title || 'chart'}.json`,
    mediaType: CHART,
    body,
    signal: stop,
  });
  return jsonResult(
    { ...details, note: noteOn(file) },
    { ...details, ...(body.length <= COPY_LENGTH && { chart: file }) },
  );
}

async function chartFileOf(request: ChartRequest, reading: Reading): Promise<ChartFile> {
  const { id } = request;
  const input = await findInput({ ...reading, id }, reading.signal).catch(explainFailure);
  // A misspelt name is refused before the download.
  if (input.options.header) specOf(request, input.options.header);
  const table = await readTable(id, input, reading);
  const { columns, readings, totalRow } = table;
  const spec = specOf(request, columns);
  if (table.totalRows === 0) throw new ToolError('The table has no rows.');
  const formats = readings.map(({ format }) => format);
  requireTypes(spec, columns, formats);

  const query = { ...ALL_ROWS, countsTotal: request.countTotalRow };
  const chart = await table.worker.call('chart', query, spec);
  if (chart.negatives) throw new ToolError('A pie cannot show values below zero. Draw bars.');
  if (chart.points.length === 0) throw new ToolError('No row has a value for both `x` and `y`.');
  if (chart.kind === 'pie' && chart.points.every(({ y }) => y === 0)) throw new ToolError('Every slice is zero.');
  const doubts = doubtsOf(table, spec);
  return {
    version: CHART_FILE_VERSION,
    title: clip(request.title.replace(/\s+/g, ' ').trim(), TITLE_LENGTH),
    source: table.reference,
    chart,
    ...(totalRow && {
      total: { row: totalRow.row, summary: totalRow.summary, isLeftOut: omitsTotal(query, totalRow) },
    }),
    ...(doubts.length > 0 && { doubts }),
  };
}

function doubtsOf({ columns, readings }: Table, { x, y, alsoY = [] }: ChartSpec): NonNullable<ChartFile['doubts']> {
  return readings.flatMap(({ format, doubt }, at) =>
    doubt && [x, y, ...alsoY].includes(at) ? { name: columns[at] ?? '', example: doubt.example, format } : [],
  );
}

function noteOn({ chart, source, total, doubts = [] }: ChartFile): string {
  const { kind, aggregate, interval, width, points, unreduced = 0, others, skipped, gaps } = chart;
  const shown = kind === 'scatter' ? points.length : new Set(points.map(({ x }) => x)).size;
  return [
    `The user sees the chart, drawn from a table of ${source.totalRows} rows.`,
    source.truncated && 'That table was cut, so the chart is incomplete. Tell the user.',
    aggregate && `Rows are combined by ${aggregate}.`,
    interval && `Dates are grouped by ${interval}.`,
    width && 'The x axis is cut into equal intervals.',
    unreduced > shown &&
      (kind === 'scatter'
        ? `${shown} dots stand for ${unreduced} that lie close together.`
        : `Only the ${shown} largest of ${unreduced} groups are shown.`),
    others && `The ${others} smallest groups are combined as "Other".`,
    skipped && `${skipped} rows are left out, since x or y is missing or not of its column's type.`,
    gaps && `${gaps} missing values are left out.`,
    total &&
      `Row ${total.row + 1} (${total.summary}) ` +
        (total.isLeftOut ? 'looks like a total, and is left out.' : 'may be a total, but is counted as data.'),
    ...doubts.map(
      ({ name, example, format }) =>
        `${quote(example)} in ${quote(name)} is ambiguous, and is read as ${JSON.stringify(shorten(format))}.`,
    ),
  ]
    .filter(Boolean)
    .join(' ');
}
