import { TABLES } from '../artifacts/tables.js';

export const groupBy = (table) => `SELECT "column 6", count(*), sum("column 5") FROM ${table} GROUP BY 1 ORDER BY 1`;

/** Stores `count` rows, a multiple of a million, and resolves to the artifact's id. */
export async function writeCalls(tableResult, place, count) {
  const { columns, rows } = TABLES.calls;
  const batches = Array.from({ length: count / 1e6 }, rows);
  return (await tableResult({ ...place, tool: 'calls', columns, batches })).details.artifact.id;
}

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { result, ms: performance.now() - start };
}
