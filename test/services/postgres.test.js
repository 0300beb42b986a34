import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import pg from 'pg';
import { postgresSource, sqlTool, toolHandler } from '../../src/server/index.ts';
import { remoteTools } from '../../src/tools/index.ts';
import { authorize, csvOf, serve } from '../support/backend.js';
import { tempStore, until } from '../support/stores.js';

const { DATABASE_URL } = process.env;
const admin = new pg.Client(DATABASE_URL);
const urlOf = (username) => Object.assign(new URL(DATABASE_URL), { username, password: 'secret' }).href;
const ENDLESS = 'SELECT generate_series(1, 1000000000000)';

before(async () => {
  await admin.connect();
  // The role may write, so that what stops it in these tests is the transaction.
  await admin.query(`
    CREATE ROLE analyst LOGIN PASSWORD 'secret';
    CREATE ROLE visitor LOGIN PASSWORD 'secret';
    CREATE ROLE deputy LOGIN PASSWORD 'secret' IN ROLE postgres;
    ALTER ROLE analyst SET datestyle = 'German';
    ALTER ROLE analyst SET intervalstyle = 'sql_standard';
    ALTER ROLE analyst SET bytea_output = 'escape';
    ALTER ROLE analyst SET extra_float_digits = 0;
    CREATE TABLE notes AS SELECT 1 AS id;
    CREATE SEQUENCE counter;
    CREATE FUNCTION wipe() RETURNS void LANGUAGE sql AS 'DELETE FROM notes';
    CREATE FUNCTION remember() RETURNS text LANGUAGE sql AS $$SELECT set_config('app.tenant', 'other', false)$$;
    GRANT ALL ON notes, counter TO analyst`);
});

after(() => admin.end());

const backends = async () => (await admin.query(`SELECT * FROM pg_stat_activity WHERE usename = 'analyst'`)).rows;
const sleeping = async () => (await backends()).filter(({ wait_event }) => wait_event === 'PgSleep');

/** The tool as a page has it: over HTTP, writing real files. */
async function connect(t, sourceOptions, handlerOptions) {
  const { store, files } = tempStore(t);
  const source = postgresSource({ connection: urlOf('analyst'), ...sourceOptions });
  const tools = (scope) => [sqlTool({ source, store, scope })];
  const baseUrl = await serve(t, toolHandler({ authorize, tools, ...handlerOptions }));
  const [tool] = await remoteTools({ baseUrl, headers: { 'x-token': 'a' } });
  const run = (sql, ...rest) => tool.execute('1', { sql }, ...rest);
  const csv = async (sql) => csvOf(store, 'a', await run(sql));
  const freed = () => until(async () => (await backends()).length + files().length === 0);
  return { run, csv, freed };
}

test('values arrive exact, whatever the role’s output settings', async (t) => {
  const { csv } = await connect(t);
  const cases = [
    ['9007199254740993::int8', '9007199254740993'],
    ['-12345678901234567890.1234567890100::numeric', '-12345678901234567890.1234567890100'],
    ['0.1::float8 + 0.2', '0.30000000000000004'],
    [`'2024-03-31 02:30:00.123456'::timestamp`, '2024-03-31T02:30:00.123456'],
    [`'2024-03-31 02:30:00.123456+05:30'::timestamptz`, '2024-03-30T21:00:00.123456+00:00'],
    [`'infinity'::timestamptz`, 'infinity'],
    [`'2024-02-29'::date`, '2024-02-29'],
    [`'{"id": 9007199254740993,  "n": 1.10}'::json`, '{"id": 9007199254740993,  "n": 1.10}'],
    [`'[9007199254740993]'::jsonb`, '[9007199254740993]'],
    ['ARRAY[[9007199254740993, NULL], [1, 2]]', '{{9007199254740993,NULL},{1,2}}'],
    [`ARRAY['a,b', '']`, '{"a,b",""}'],
    [`'\\x00ff10'::bytea`, 'AP8Q'],
    [`interval '1 year 2 months 3 days 04:05:06'`, '1 year 2 mons 3 days 04:05:06'],
    ['true', 'true'],
    ['NULL::bool', ''],
    [`E'東京 "😀"\\r\\n'`, '東京 "😀"\r\n'],
  ];
  const [header, row] = await csv(`SELECT ${cases.map(([sql]) => `${sql} AS "同"`).join(', ')}`);
  assert.deepEqual(header, Array(cases.length).fill('同'));
  assert.deepEqual(
    row,
    cases.map(([, text]) => text),
  );
});

test('each column’s type is declared', async (t) => {
  const { run } = await connect(t);
  const cases = [
    ['sum(17159692742)', 'number'],
    ['count(*)', 'number'],
    ['1.5::float4', 'number'],
    ['7::information_schema.cardinal_number', 'number'],
    [`'00420'`, 'text'],
    ['ARRAY[1]', 'text'],
    ['current_date', 'date'],
    ['now()', 'datetime'],
    ['localtime', 'time'],
    ['true', 'boolean'],
  ];
  const { details } = await run(`SELECT ${cases.map(([sql]) => sql).join(', ')}`);
  assert.deepEqual(
    details.artifact.columnTypes,
    cases.map(([, type]) => type),
  );
});

test('NULL and empty text stay apart in the file', async (t) => {
  const { store, bytes } = tempStore(t);
  const tool = sqlTool({ source: postgresSource({ connection: urlOf('analyst') }), store, scope: 'a', bom: false });
  const { details } = await tool.execute('1', { sql: `SELECT NULL::text AS a, '' AS b, 1 AS c` });
  assert.equal(String(await bytes(details.artifact.id)), 'a,b,c\r\n,"",1\r\n');
});

test('every row arrives in order, and no rows give a header', async (t) => {
  const { csv } = await connect(t);
  const [, ...rows] = await csv(`SELECT i, repeat('東', i % 50) FROM generate_series(1, 100000) i; -- all of them`);
  assert.equal(rows.length, 100_000);
  assert.ok(rows.every(([i, text], at) => i === String(at + 1) && text === '東'.repeat(i % 50)));
  assert.deepEqual(await csv('SELECT id FROM notes WHERE false'), [['id']]);
});

test('the database refuses writes and second statements, and tells the model why', async (t) => {
  const { run, freed } = await connect(t);
  for (const [sql, reason] of [
    ['DELETE FROM notes', /exactly one read-only query/],
    ['DROP TABLE notes', /exactly one read-only query/],
    ['SELECT 1; COMMIT; DELETE FROM notes', /multiple commands/],
    ['WITH gone AS (DELETE FROM notes RETURNING *) SELECT * FROM gone', /data-modifying/],
    ['SELECT * INTO copy FROM notes', /INTO/],
    ['SELECT wipe()', /read-only transaction/],
    [`SELECT nextval('counter')`, /read-only transaction/],
    ['SELECT * FROM notes FOR UPDATE', /read-only transaction/],
    [`SELECT set_config('transaction_read_only', 'off', true), wipe()`, /cannot use set_config/],
    ['SELECT idd FROM notes', /column "idd" does not exist\nPerhaps you meant/],
    ['SELECT 1\0', /NUL/],
    ['SELECT 1 / (200000 - i) FROM generate_series(1, 200000) i', /division by zero/],
  ]) {
    await assert.rejects(run(sql), reason, sql);
  }
  assert.deepEqual((await admin.query('SELECT * FROM notes')).rows, [{ id: 1 }]);
  await freed();
});

test('a superuser is refused unless allowed, and each scope can have its own role', async (t) => {
  await assert.rejects((await connect(t, { connection: DATABASE_URL })).run('SELECT 1'), /superuser/);
  await assert.rejects((await connect(t, { connection: urlOf('deputy') })).run('SELECT 1'), /superuser/);
  const allowed = await connect(t, { connection: DATABASE_URL, allowSuperuser: true });
  assert.deepEqual((await allowed.csv('SELECT user'))[1], ['postgres']);
  const scoped = await connect(t, { connection: async (scope) => urlOf(scope === 'a' ? 'visitor' : 'analyst') });
  await assert.rejects(scoped.run('SELECT * FROM notes'), /permission denied/);
});

test('a failed sign-in stays in the server’s log', async (t) => {
  const onError = t.mock.fn();
  const { run } = await connect(t, { connection: urlOf('unknown') }, { onError });
  await assert.rejects(run('SELECT 1'), /server’s log/);
  assert.match(onError.mock.calls[0].arguments[0].message, /authentication failed/);
});

test('a query leaves no lock or setting for the next', async (t) => {
  const { run, csv } = await connect(t);
  await run('SELECT pg_advisory_lock(7), remember()');
  assert.deepEqual((await csv(`SELECT current_setting('app.tenant', true), pg_advisory_lock(7)`))[1], ['', '']);
});

test('slow queries block no other, and Stop cancels them in the database', async (t) => {
  const { run, csv, freed } = await connect(t, { maxQueries: 26, maxWaitMs: 500 });
  const stop = Array.from({ length: 13 }, () => new AbortController());
  const slow = ({ signal }) => assert.rejects(run('SELECT pg_sleep(600)', signal), /stopped/);
  const running = stop.slice(1).map(slow);
  await until(async () => (await sleeping()).length === 12);
  await assert.rejects(csv('SELECT nothing'), /does not exist/);

  running.push(slow(stop[0]));
  await until(async () => (await sleeping()).length === 13);
  await assert.rejects(run('SELECT 1'), /busy/);
  for (const controller of stop) controller.abort();
  await Promise.all(running);
  await freed();
  assert.deepEqual((await csv('SELECT 2'))[1], ['2']);
});

test('Stop among the rows, and a timeout, free the connection and leave no file', async (t) => {
  const { run, freed } = await connect(t);
  const stop = new AbortController();
  await assert.rejects(
    run(ENDLESS, stop.signal, () => stop.abort()),
    /stopped/,
  );
  await freed();

  const limited = await connect(t, {}, { timeoutMs: 300 });
  await assert.rejects(limited.run('SELECT pg_sleep(600)'), /time limit/);
  await limited.freed();
});

test('a connection that the database ends is an error, not a short file', async (t) => {
  const { run, freed } = await connect(t, {}, { onError() {} });
  const end = () => admin.query(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'analyst'`);
  await assert.rejects(run(ENDLESS, undefined, end), /terminating connection|server’s log/);
  await freed();
});

test('rows that are not taken hold the database back', async () => {
  const over = new AbortController();
  const source = postgresSource({ connection: urlOf('analyst') });
  const { batches } = await source.query(`${ENDLESS}, repeat('x', 1000000)`, { scope: 'a', signal: over.signal });
  for await (const rows of batches) {
    await until(async () => (await backends())[0].wait_event === 'ClientWrite');
    assert.equal(rows.length, 1);
    if (rows[0][0] === '5') break;
  }
  over.abort();
  await until(async () => (await backends()).length === 0);
});
