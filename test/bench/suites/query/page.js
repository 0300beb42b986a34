import { AsyncDuckDB, DuckDBDataProtocol, VoidLogger } from '@duckdb/duckdb-wasm';
import moduleUrl from '@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url';
import workerUrl from '@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js?url';
import { queryTool } from 'agent-interface/duckdb';
import { openStorage } from 'agent-interface/storage';
import { storeSource, tableResult } from 'agent-interface/tools';
import { groupBy, timed, writeCalls } from './work.js';

const place = { store: openStorage().artifacts, scope: 'bench' };
let id;

export async function prepare(count) {
  id = await writeCalls(tableResult, place, count);
}

export async function ours() {
  const counts = { reads: 0, longTasks: 0 };
  const read = place.store.read.bind(place.store);
  place.store.read = (...args) => (counts.reads++, read(...args));
  new PerformanceObserver((list) => (counts.longTasks += list.getEntries().length)).observe({ type: 'longtask' });
  async function ask() {
    Object.assign(counts, { reads: 0, longTasks: 0 });
    const { ms } = await timed(() => queryTool(place).execute('call', { sql: groupBy('t'), tables: { t: id } }));
    return { ms, ...counts };
  }
  return [await ask(), await ask()];
}

/** Its file is at hand before the clock starts. */
export async function bare() {
  const file = await new Response((await storeSource(place.store, place.scope).download(id)).body).blob();
  const duckdb = new AsyncDuckDB(new VoidLogger(), new Worker(workerUrl));
  let connection;
  const ask = async () => void (await connection.query(groupBy(`read_csv('calls.csv')`)));
  const first = await timed(async () => {
    await duckdb.instantiate(new URL(moduleUrl, location.href).href);
    await duckdb.registerFileHandle('calls.csv', file, DuckDBDataProtocol.BROWSER_FILEREADER, true);
    connection = await duckdb.connect();
    await connection.query('SET autoload_known_extensions = false');
    await ask();
  });
  const second = await timed(ask);
  await duckdb.terminate();
  return [first, second];
}
