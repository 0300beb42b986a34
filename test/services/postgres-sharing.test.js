// What one user's query can do to the server, to the database and to other users.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { Socket } from 'node:net';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import pg from 'pg';
import { postgresSource, sqlTool } from '../../src/server/index.ts';
import { csvOf } from '../support/backend.js';
import { tempStore, until } from '../support/stores.js';
import { startPgBouncer } from './postgres-pooler.mjs';

const { DATABASE_URL } = process.env;
const admin = new pg.Client(DATABASE_URL);
const urlOf = (username) => Object.assign(new URL(DATABASE_URL), { username, password: 'secret' }).href;
const SLOW = 'SELECT pg_sleep(600)';

before(async () => {
  await admin.connect();
  await admin.query(`
    CREATE ROLE reader LOGIN PASSWORD 'secret';
    CREATE ROLE lone LOGIN PASSWORD 'secret' CONNECTION LIMIT 1;
    CREATE ROLE hasty LOGIN PASSWORD 'secret';
    ALTER ROLE hasty SET statement_timeout = '1s';
    CREATE TABLE ledger AS SELECT 'set_config' AS action;
    CREATE EXTENSION tablefunc;
    CREATE TYPE action AS ENUM ('set_config', 'sign_in');
    CREATE TABLE crosstab AS SELECT 'set_config'::action AS current_query, 5 AS set_config;
    -- Volatile and not written in SQL, as TimescaleDB's is.
    CREATE FUNCTION locf(int) RETURNS int LANGUAGE internal AS 'int4abs';
    GRANT SELECT ON ledger, crosstab TO reader;
    CREATE FUNCTION stop_checking() RETURNS text LANGUAGE sql
      AS $$SELECT set_config('client_connection_check_interval', '0', true)$$`);
  await admin.query('CREATE DATABASE hardened');
});

after(() => admin.end());

async function waitingOn(event) {
  const { rowCount } = await admin.query('SELECT FROM pg_stat_activity WHERE wait_event = $1', [event]);
  return rowCount;
}
const untilSleeping = (count) => until(async () => (await waitingOn('PgSleep')) === count);

function open(t, options) {
  const { store } = tempStore(t);
  const source = postgresSource({ connection: urlOf('reader'), ...options });
  const run = (sql, { scope = 'a', signal } = {}) => sqlTool({ source, store, scope }).execute('1', { sql }, signal);
  const rows = async (sql, scope = 'a') => (await csvOf(store, scope, await run(sql, { scope }))).slice(1);
  /** Starts a query, and gives the function that stops it. */
  function start(sql) {
    const controller = new AbortController();
    const ended = run(sql, { signal: controller.signal }).catch(() => undefined);
    t.after(() => controller.abort());
    return () => (controller.abort(), ended);
  }
  return { run, rows, start };
}

for (const [transport, parameters] of Object.entries({ plain: '', TLS: '?sslmode=no-verify' })) {
  test(`${transport}: under a 256 MB heap, huge cells and errors give the file or a short refusal`, async (t) => {
    const queries = [
      `SELECT json_agg(json_build_object('id', i, 'note', md5(i::text))) FROM generate_series(1, 300000) i`,
      `SELECT repeat('x', 20000000) FROM generate_series(1, 20)`,
      `SELECT ${Array(20).fill(`repeat('x', i)`).join(', ')} FROM generate_series(7000000, 7000000) i`,
      `SELECT repeat('x', 20000000)::int`,
      `SELECT repeat('x', 3300000)::int`,
      `SELECT repeat('x', CASE WHEN i > 5000 THEN 7000000 ELSE 1 END) FROM generate_series(1, 5040) i`,
    ];
    const program = `
      import { fileStore, postgresSource, sqlTool } from './src/server/index.ts';
      const [root, connection, ...queries] = process.argv.slice(1);
      const tool = sqlTool({ source: postgresSource({ connection }), store: fileStore({ root }), scope: 'a' });
      for (const sql of queries) {
        console.log(await tool.execute('1', { sql }).then(({ details }) => details.artifact.totalRows, String));
      }`;
    const flags = ['--max-old-space-size=256', '--import=tsx', '--input-type=module', '-e', program];
    const args = [...flags, tempStore(t).root, urlOf('reader') + parameters, ...queries];
    const lines = (await promisify(execFile)(process.execPath, args)).stdout.trim().split('\n');
    for (const line of lines.slice(0, 4)) assert.match(line, /^ToolError: .* more than 8 MB/);
    assert.match(lines[4], /^ToolError: invalid input syntax/);
    assert.ok(lines[4].length < 5000);
    assert.equal(lines[5], '5040');
  });
}

test('one scope’s slow queries leave room for another', async (t) => {
  const { rows, start } = open(t);
  const stops = Array.from({ length: 20 }, () => start(SLOW));
  await until(async () => (await waitingOn('PgSleep')) >= 10);
  assert.deepEqual(await rows('SELECT 1', 'b'), [['1']]);
  await Promise.all(stops.map((stop) => stop()));
  await untilSleeping(0);
});

test('a burst of short queries loses none', async (t) => {
  const { rows } = open(t);
  const numbers = Array.from({ length: 25 }, (_, n) => String(n));
  assert.deepEqual((await Promise.all(numbers.map((n) => rows(`SELECT ${n}`)))).flat(2), numbers);
});

test('too many connections says so, and Stop needs no free one', async (t) => {
  const { run, start } = open(t, { connection: urlOf('lone') });
  const stop = start(SLOW);
  await untilSleeping(1);
  await assert.rejects(run('SELECT 1'), { name: 'ToolError', message: /too many connections/ });
  await stop();
  await untilSleeping(0);
});

test('a session of the same role cannot read the SQL, while it is planned or while it runs', async (t) => {
  const { rows, start } = open(t);
  const seen = async () => (await rows('SELECT query FROM pg_stat_activity', 'b')).join();
  const locker = new pg.Client(DATABASE_URL);
  await locker.connect();
  t.after(() => locker.end());
  await locker.query('BEGIN; LOCK ledger');

  const stop = start(`SELECT pg_sleep(600), 'confidential' FROM ledger`);
  await until(() => waitingOn('relation'));
  assert.doesNotMatch(await seen(), /confidential/);
  await locker.query('COMMIT');
  await untilSleeping(1);
  assert.doesNotMatch(await seen(), /confidential/);
  assert.match(await seen(), /FETCH/);
  await stop();
  await untilSleeping(0);
});

test('functions with side effects are refused, however they are written', async (t) => {
  const { run } = open(t);
  for (const sql of [
    `SELECT pg_logical_emit_message(false, 'a', 'b')`,
    `SELECT lo_from_bytea(0, 'b')`,
    `SELECT * FROM pg_catalog.LO_CREATE /* the same */ (0)`,
    `SELECT "lo_creat"(-1)`,
    `SELECT (0::oid).lo_create`,
    `SELECT U&"lo\\005Fcreate"(0)`,
    `SELECT 1 LIMIT lo_create(0)::int`,
    `SELECT query_to_xml('SELECT lo' || '_create(0)', true, true, '')`,
    `SELECT ts_stat('SELECT lo' || '_create(0)::text::tsvector')`,
    `SELECT * FROM crosstab('SELECT 1, 1, lo_create(0)') AS t(a int, b oid)`,
    `SELECT * FROM crosstab('SELECT 1, 1, 1', $q$SELECT lo_create(0)$q$) AS t(a int, b int)`,
    `SELECT * FROM crosstab('SELECT 1, 1, 1 AS lo' || '_create') AS t(a int, b int)`,
    `SELECT * FROM crosstab('SELECT 1, 1, 1 AS lo'\n'_create') AS t(a int, b int)`,
    `SELECT set_config, set_config('app.tenant', 'other', true) FROM crosstab`,
    `SELECT t. -- a comment\n lo_create FROM unnest(ARRAY[0::oid]) t`,
    `SELECT t. "lo_create" FROM unnest(ARRAY[0::oid]) t`,
    `SELECT pg_notify('a', 'b')`,
    `SELECT txid_current()`,
    `SELECT pg_terminate_backend(pg_backend_pid())`,
    `SELECT set_config('app.tenant', 'other', true)`,
  ]) {
    await assert.rejects(run(sql), { name: 'ToolError', message: /side effects/ }, sql);
  }
});

test('their names are free as text, and harmless functions run', async (t) => {
  const { run, rows } = open(t);
  const sql = `SELECT action AS lo_create, $$ lo_put( $$, 'menu&"' FROM ledger WHERE action = 'set_config' -- pg_notify()`;
  assert.deepEqual(await rows(sql), [['set_config', ' lo_put( ', 'menu&"']]);
  await run(`SELECT random(), gen_random_uuid(), clock_timestamp(), pg_table_size('ledger') FROM ledger
    TABLESAMPLE SYSTEM (100)`);
  assert.deepEqual(await rows(`SELECT '["menu&"]'::jsonb ->> 0`), [['menu&']]);
  await assert.rejects(run(`SELECT nothing, 'lo_create'`), /column "nothing" does not exist/);
});

test('tables, columns and labels may have their names', async (t) => {
  const { rows } = open(t);
  const sql = `SELECT set_config, "current_query" FROM crosstab WHERE current_query = 'set_config'`;
  assert.deepEqual(await rows(sql), [['5', 'set_config']]);
  assert.deepEqual(await rows('WITH crosstab (n) AS (SELECT 1) SELECT n FROM crosstab'), [['1']]);
});

test('pivots, word counts and gap filling run', async (t) => {
  const { rows } = open(t);
  const sales = `VALUES ('north', 'q1', 1), ('north', 'q2', 2)`;
  const columns = 'AS t(region text, q1 int, q2 int)';
  for (const sql of [
    `SELECT * FROM crosstab('${sales.replaceAll("'", "''")}') ${columns}`,
    `SELECT * FROM CROSSTAB (\n  $$${sales}$$,\n  $q$VALUES ('q1'), ('q2')$q$\n) ${columns}`,
  ]) {
    assert.deepEqual(await rows(sql), [['north', '1', '2']]);
  }
  assert.deepEqual(await rows(`SELECT word, nentry FROM ts_stat('SELECT to_tsvector(''cat cats'')')`), [['cat', '2']]);
  assert.deepEqual(await rows('SELECT locf(1)'), [['1']]);
  await assert.rejects(rows(`SELECT * FROM crosstab('SET app.tenant = 2; SELECT 1, 1, 1') ${columns}`), /not allowed/);
});

test('a database that denies set_config and PL/pgSQL is still read, under the same rules', async (t) => {
  const inHardened = (url) => Object.assign(new URL(url), { pathname: '/hardened' }).href;
  const owner = new pg.Client(inHardened(DATABASE_URL));
  await owner.connect();
  await owner.query('REVOKE ALL ON FUNCTION set_config FROM PUBLIC; REVOKE ALL ON LANGUAGE plpgsql FROM PUBLIC');
  await owner.end();
  const { run, rows } = open(t, { connection: inHardened(urlOf('reader')) });
  assert.deepEqual(await rows('SELECT 1;'), [['1']]);
  await assert.rejects(run('SELECT 1; COMMIT'), /multiple commands/);
  await assert.rejects(run('SELECT lo_create(0)'), /side effects/);
});

test('the role’s statement timeout holds for the whole query', async (t) => {
  const { run } = open(t, { connection: urlOf('hasty') });
  await assert.rejects(run('SELECT generate_series(1, 1000000000000)'), /statement timeout/);
});

test('the options of a pg.Client are used: its own stream, and a query_timeout does no harm', async (t) => {
  const stream = t.mock.fn(() => new Socket());
  const connection = { connectionString: `${urlOf('reader')}?query_timeout=60000`, query_timeout: 60_000, stream };
  const { run } = open(t, { connection });
  await assert.rejects(run('SELECT 1 / (100 - i) FROM generate_series(1, 100) i'), /division by zero/);
  assert.ok(stream.mock.callCount() > 0);
});

for (const mode of ['session', 'transaction']) {
  test(`behind PgBouncer in ${mode} mode with a full pool, Stop and a time limit end the query`, async (t) => {
    const connection = await startPgBouncer(t, urlOf('reader'), { pool_mode: mode, default_pool_size: 1 });
    const { run, rows, start } = open(t, { connection });
    // The second stands for a database that cannot look for a closed connection.
    for (const sql of [SLOW, 'SELECT stop_checking(), pg_sleep(600)']) {
      const stop = start(sql);
      await untilSleeping(1);
      await stop();
      await untilSleeping(0);
    }
    await assert.rejects(run(SLOW, { signal: AbortSignal.timeout(700) }), { name: 'TimeoutError' });
    await untilSleeping(0);
    assert.deepEqual(await rows('SELECT 1'), [['1']]);
  });
}

test('a full PgBouncer says so', async (t) => {
  const { run, start } = open(t, { connection: await startPgBouncer(t, urlOf('reader'), { max_client_conn: 1 }) });
  const stop = start(SLOW);
  await untilSleeping(1);
  await assert.rejects(run('SELECT 1'), /too many connections/);
  await stop();
  await untilSleeping(0);
});
