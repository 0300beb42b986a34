import type { Cell } from '../../tables/sql/results.js';

export type Request =
  | { open: Record<string, string>; maxRssBytes: number }
  | { run: string }
  /** For the next batch of the last `run`. */
  | { more: true }
  | { close: true };

/** A batch without rows is the last. */
export interface Answer {
  rows?: Cell[][];
  error?: string;
  notInstalled?: boolean;
}

/**
 * What a query's process runs. It answers each request once. It is text, since a host's bundler would leave a file
 * behind. Its arguments are the folders from which to look for DuckDB.
 */
export const PROGRAM = `
  // A plain exit would wait for the query.
  const die = () => process.kill(process.pid, 'SIGKILL');
  let instance, connection, batches, watch;

  async function* batchesOf(result) {
    for await (const chunk of result) {
      let rows = [];
      let length = 0;
      for (const row of chunk.getRows()) {
        rows.push(row);
        for (const cell of row) length += cell?.length ?? 0;
        if (length < 1e6) continue;
        yield rows;
        rows = [];
        length = 0;
      }
      if (rows.length > 0) yield rows;
    }
  }

  async function answer({ open, maxRssBytes, run, close }) {
    if (open) {
      const { DuckDBInstance } = require(require.resolve('@duckdb/node-api', { paths: process.argv.slice(1) }));
      // DuckDB's own limit does not count what a function such as repeat() allocates.
      watch = setInterval(() => process.memoryUsage.rss() > maxRssBytes && die(), 10);
      instance = await DuckDBInstance.create(':memory:', open);
      connection = await instance.connect();
      return;
    }
    if (close) {
      clearInterval(watch);
      connection.closeSync();
      instance.closeSync();
      if (process.memoryUsage.rss() > 300e6) die();
      return;
    }
    if (run) batches = batchesOf(await connection.stream(run));
    return (await batches.next()).value;
  }

  process.on('disconnect', die);
  process.on('message', (request) =>
    answer(request).then(
      (rows) => process.send({ rows }),
      ({ message, code }) => process.send({ error: message.slice(0, 4000), notInstalled: code === 'MODULE_NOT_FOUND' }),
    ),
  );
`;
