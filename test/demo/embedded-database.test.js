import assert from 'node:assert/strict';
import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { embeddedSource } from '../../demo/server/database/embedded.ts';
import { sqlTool } from '../../src/server/index.ts';
import { csvOf } from '../support/backend.js';
import { tempStore, until } from '../support/stores.js';

const folder = await mkdtemp(join(tmpdir(), 'agent-interface-'));
const source = await embeddedSource(folder);
after(() => rm(folder, { recursive: true }));

async function connect(t) {
  const { store, files } = tempStore(t);
  const run = (sql, signal) => sqlTool({ source, store, scope: 'a' }).execute('1', { sql }, signal);
  return { run, files, csv: async (sql) => csvOf(store, 'a', await run(sql)) };
}

test('values and repeated column names arrive exact', async (t) => {
  const { csv } = await connect(t);
  const sql = `SELECT 9007199254740993 AS a, 1.50 AS a, TIMESTAMP '2024-01-02 03:04:05.123456' AS b, [1, 2] AS c,
    NULL AS d, count(*) AS e FROM payments`;
  assert.deepEqual(await csv(sql), [
    ['a', 'a', 'b', 'c', 'd', 'e'],
    ['9007199254740993', '1.50', '2024-01-02T03:04:05.123456', '[1,2]', '', '1000000'],
  ]);
});

test('each column’s type is declared', async (t) => {
  const { run } = await connect(t);
  const sql = `SELECT sum(17159692742), 1.5, '00420', DATE '2024-01-02', now(), TIME '09:00', true, [1]`;
  const types = ['number', 'number', 'text', 'date', 'datetime', 'time', 'boolean', 'text'];
  assert.deepEqual((await run(sql)).details.artifact.columnTypes, types);
});

test('NULL and empty text stay apart in the file', async (t) => {
  const { store, bytes } = tempStore(t);
  const tool = sqlTool({ source, store, scope: 'a', bom: false });
  const { details } = await tool.execute('1', { sql: `SELECT NULL::text AS a, '' AS b, 1 AS c` });
  assert.equal(String(await bytes(details.artifact.id)), 'a,b,c\r\n,"",1\r\n');
});

test('long cells come a few at a time, and a row past the limit is refused before it is sent', async (t) => {
  const over = new AbortController();
  t.after(() => over.abort());
  const context = { scope: 'a', signal: over.signal };
  const sizes = [];
  const { batches } = await source.query(`SELECT repeat('x', 2000000) FROM range(3)`, context);
  for await (const rows of batches) sizes.push(rows.length);
  assert.deepEqual(sizes, [1, 1, 1]);

  const refused = await source.query(`SELECT repeat('x', 5000000), repeat('y', 5000000)`, context);
  await assert.rejects(refused.batches.next(), { name: 'ToolError', message: /8,000,000/ });
});

test('writes, files and second statements are refused, and a late error leaves no file', async (t) => {
  const { run, files } = await connect(t);
  await writeFile(join(folder, 'private.txt'), 'private');
  for (const [sql, reason] of [
    ['DELETE FROM calls', /read-only|Only a SELECT/],
    ['SELECT 1; SELECT 2', /multiple statements/],
    [`SELECT * FROM read_text('${folder}/private.txt')`, /disabled by configuration/],
    [`COPY calls TO '${folder}/copy.csv'`, /disabled by configuration|Only a SELECT/],
    [`SELECT CASE WHEN id = 200000 THEN error('late') ELSE id END FROM payments`, /late/],
  ]) {
    await assert.rejects(run(sql), { name: 'ToolError', message: reason }, sql);
  }
  assert.deepEqual(files(), []);
  assert.deepEqual(await readdir(folder), ['private.txt', 'sample.duckdb']);
});

test('a slow query blocks no other, and Stop ends its process', async (t) => {
  const { run, csv } = await connect(t);
  const stop = new AbortController();
  const slow = run('SELECT max(hash(a.id, b.id)) FROM payments a, payments b', stop.signal);
  assert.deepEqual((await csv('SELECT count(*) FROM calls'))[1], ['38263']);
  stop.abort();
  await assert.rejects(slow, { name: 'AbortError' });
  await until(() => !process.getActiveResourcesInfo().includes('ProcessWrap'));
});
