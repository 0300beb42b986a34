import { sqlTool, type RowSource, type ServerTool } from 'agent-interface/server';
import { documentTools, fileResult, rowProgress, tableResult, type ArtifactStore } from 'agent-interface/tools';
import type { CaseSummary } from '../shared/cases.js';
import { CITIES, SCHEMA } from './database/seed.js';
import { tablePdf } from './files/pdf.js';
import { barsPng } from './files/png.js';

interface Workspace {
  source: RowSource;
  store: ArtifactStore;
  scope: string;
}

/** `toolHandler` always gives a signal, and aborts it when the call is over, which is what frees the query. */
const query = ({ source, scope }: Workspace, sql: string, signal?: AbortSignal) =>
  source.query(sql, { scope, signal: signal as AbortSignal });

/** Adds up rows in JavaScript, and gives `tableResult` objects. */
const rankCallers = (workspace: Workspace): ServerTool => ({
  name: 'rank_callers',
  label: 'Rank callers',
  description: 'Ranks phone numbers by how many calls they made, as a CSV artifact.',
  parameters: { type: 'object', properties: { minCalls: { type: 'integer', minimum: 1 } } },
  async execute(_id, args, signal) {
    const { minCalls = 1 } = args as { minCalls?: number };
    const callers = new Map<string, { caller: string; calls: number; seconds: number }>();
    const { batches } = await query(workspace, 'SELECT "主叫号码", "通话时长" FROM calls', signal);
    for await (const batch of batches) {
      for (const [caller, seconds] of batch as [string, string | number][]) {
        const sum = callers.get(caller) ?? { caller, calls: 0, seconds: 0 };
        callers.set(caller, { caller, calls: sum.calls + 1, seconds: sum.seconds + Number(seconds) });
      }
    }
    const rows = [...callers.values()].filter(({ calls }) => calls >= minCalls).sort((a, b) => b.calls - a.calls);
    return tableResult({ ...workspace, tool: 'rank_callers', columns: ['caller', 'calls', 'seconds'], rows, signal });
  },
});

/** Streams straight from the database, under a file name of its own. */
const exportPayments = (workspace: Workspace): ServerTool => ({
  name: 'export_payments',
  label: 'Export payments',
  description: 'Exports the payments of one city from an amount upwards, as a CSV artifact. The user must approve it.',
  parameters: {
    type: 'object',
    properties: { city: { type: 'string', enum: CITIES }, minAmount: { type: 'integer', minimum: 0, maximum: 1e9 } },
    required: ['city', 'minAmount'],
  },
  async execute(_id, args, signal, onUpdate) {
    // The handler has checked these against the fixed list and the integer range, so they cannot carry SQL.
    const { city, minAmount } = args as { city: string; minAmount: number };
    const sql = `SELECT * FROM payments WHERE city = '${city}' AND amount >= ${minAmount} ORDER BY amount DESC, id`;
    const file = { tool: 'export_payments', fileName: `Payments ${city}.csv`, onProgress: rowProgress(onUpdate) };
    return tableResult({ ...workspace, ...file, ...(await query(workspace, sql, signal)), signal });
  },
});

/** Has no table: the page draws its `details` with a renderer of its own. */
const caseSummary = (workspace: Workspace): ServerTool => ({
  name: 'case_summary',
  label: 'Case summary',
  description: 'Counts the calls, callers, payments and accounts in this case.',
  parameters: { type: 'object', properties: {} },
  async execute(_id, _args, signal) {
    const sql = `SELECT * FROM (SELECT count(*) AS calls, count(DISTINCT "主叫号码") AS callers FROM calls) AS c,
      (SELECT count(*) AS payments, count(DISTINCT account) AS accounts FROM payments) AS p`;
    const { columns, batches } = await query(workspace, sql, signal);
    const counts: unknown[] = [];
    for await (const batch of batches) counts.push(...batch.flat());
    const details = Object.fromEntries(columns.map((name, at) => [name, Number(counts[at])])) as CaseSummary;
    return { content: [{ type: 'text', text: JSON.stringify(details) }], details };
  },
});

async function allRows(workspace: Workspace, sql: string, signal?: AbortSignal): Promise<(readonly unknown[])[]> {
  const rows: (readonly unknown[])[] = [];
  for await (const batch of (await query(workspace, sql, signal)).batches) rows.push(...batch);
  return rows;
}

/** Returns a file that is no table, with `fileResult`. */
const printTotals = (workspace: Workspace): ServerTool => ({
  name: 'print_totals',
  label: 'Print totals',
  description: 'Prints the number and the sum of each city’s payments, as a PDF artifact.',
  parameters: { type: 'object', properties: {} },
  async execute(_id, _args, signal) {
    const sql = 'SELECT city, count(*), round(sum(amount)) FROM payments GROUP BY city ORDER BY 3 DESC';
    const rows = (await allRows(workspace, sql, signal)).map(([city, ...figures]) => [
      String(city),
      ...figures.map((figure) => Number(figure).toLocaleString('en')),
    ]);
    const body = tablePdf('Payments by city', [['City', 'Payments', 'Total'], ...rows]);
    const file = { fileName: 'Payments by city.pdf', mediaType: 'application/pdf', body };
    return fileResult({ ...workspace, tool: 'print_totals', ...file, signal });
  },
});

const drawAmounts = (workspace: Workspace): ServerTool => ({
  name: 'draw_amounts',
  label: 'Draw amounts',
  description: 'Draws a histogram of payment amounts from 0 to 5,000 in steps of 250, as a PNG artifact.',
  parameters: { type: 'object', properties: {} },
  async execute(_id, _args, signal) {
    const sql =
      'SELECT floor(amount / 250), count(*) FROM payments WHERE amount BETWEEN 0 AND 4999 GROUP BY 1 ORDER BY 1';
    const body = barsPng((await allRows(workspace, sql, signal)).map(([, count]) => Number(count)));
    const file = { fileName: 'Payment amounts.png', mediaType: 'image/png', body };
    return fileResult({ ...workspace, tool: 'draw_amounts', ...file, signal });
  },
});

export const serverTools = (workspace: Workspace): ServerTool[] => [
  sqlTool({ ...workspace, schema: SCHEMA }),
  rankCallers(workspace),
  exportPayments(workspace),
  caseSummary(workspace),
  printTotals(workspace),
  drawAmounts(workspace),
  ...documentTools({ store: workspace.store, scope: workspace.scope }),
];
