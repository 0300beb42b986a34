// A group-by through query_artifacts, from the call to the stored result, against bare DuckDB on the same CSV file.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { queryTool } from '../../../src/duckdb/index.ts';
import { fileStore } from '../../../src/server/index.ts';
import { buildPage, openPage } from '../lib/browser.js';
import { median, printTable, runs, wanted } from '../lib/report.js';
import { groupBy, timed, writeCalls } from './query/work.js';
import { tableResult } from '../../../src/tools/index.ts';

const root = mkdtempSync(join(tmpdir(), 'query-bench-'));
const place = { store: fileStore({ root }), scope: 'bench' };
const ms = (time) => `${time.toFixed(0)} ms`;
const ratio = (ours, bare) => `${(ours / bare).toFixed(2)}×`;

async function ask(t, store = place.store) {
  const { content } = await queryTool({ ...place, store }).execute('call', { sql: groupBy('t'), tables: { t } });
  return JSON.parse(content[0].text).rows;
}

async function askBare(path) {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  const rows = (await connection.runAndReadAll(groupBy(`read_csv('${path}')`))).getRowsJson();
  connection.closeSync();
  instance.closeSync();
  return rows;
}

/** The most memory that the process which ran the queries has held. Linux only. */
function peakOfQueries() {
  const status = `for pid in $(cat /proc/${process.pid}/task/*/children); do grep -qs duckdb /proc/$pid/maps && grep VmHWM /proc/$pid/status; done; true`;
  const kilobytes = /\d+/.exec(execFileSync('sh', ['-c', status]))?.[0];
  return kilobytes ? `${(kilobytes / 1000).toFixed(0)} MB` : 'unknown';
}

async function onServer(count) {
  const id = await writeCalls(tableResult, place, count);
  const first = await timed(() => ask(id));
  const times = { ours: [], bare: [] };
  for (let run = 0; run < runs; run++) {
    const bare = await timed(() => askBare(place.store.pathOf({ ...place, id })));
    const ours = await timed(() => ask(id));
    const figures = ({ result }) => result.map((row) => row.slice(1).map(Number));
    assert.deepEqual(figures(ours), figures(bare));
    times.bare.push(bare.ms);
    times.ours.push(ours.ms);
  }
  const [ours, bare] = [median(times.ours), median(times.bare)];
  return [count.toLocaleString('en'), ms(first.ms), ms(ours), ms(bare), ratio(ours, bare), peakOfQueries()];
}

/** A store that is not on this machine, as S3 is, has only `read`. */
async function fromElsewhere() {
  const id = await writeCalls(tableResult, place, 1e6);
  let reads = 0;
  const read = (...args) => (reads++, place.store.read(...args));
  const store = { ...place.store, read };
  const rows = [];
  for (const name of ['First', 'Second']) {
    reads = 0;
    rows.push([name, ms((await timed(() => ask(id, store))).ms), reads]);
  }
  return rows;
}

async function inPage() {
  await buildPage('query', new URL('query/page.js', import.meta.url));
  const samples = { ours: [], bare: [] };
  for (let run = 0; run < runs; run++) {
    const { page, close } = await openPage('query');
    try {
      await page.evaluate('app.prepare(1e6)');
      for (const kind of run % 2 ? ['ours', 'bare'] : ['bare', 'ours'])
        samples[kind].push(await page.evaluate(`app.${kind}()`));
    } finally {
      await close();
    }
  }
  return ['First', 'Second'].map((name, at) => {
    const [ours, bare] = [samples.ours, samples.bare].map((all) => median(all.map((pair) => pair[at].ms)));
    const most = (key) => Math.max(...samples.ours.map((pair) => pair[at][key]));
    return [name, ms(ours), ms(bare), ratio(ours, bare), most('longTasks'), most('reads')];
  });
}

try {
  const rows = [];
  for (const [name, count] of Object.entries({ 'server-1m': 1e6, 'server-10m': 1e7 })) {
    if (wanted(name)) rows.push(await onServer(count));
  }
  const header = [
    'Rows',
    'First call',
    'query_artifacts',
    'Bare DuckDB',
    'Of bare (target 1.5×)',
    'Peak (target 600 MB)',
  ];
  printTable('A group-by on the server', header, rows);
  if (wanted('remote'))
    printTable('1,000,000 rows in a store elsewhere', ['Query', 'Time', 'Downloads'], await fromElsewhere());
  if (wanted('page')) {
    const header = ['Query', 'query_artifacts', 'Bare duckdb-wasm', 'Of bare (target 1.5×)', 'Long tasks', 'Downloads'];
    printTable('1,000,000 rows in IndexedDB. The first query starts the engine', header, await inPage());
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
