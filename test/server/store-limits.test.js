import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import fsPromises from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileStore, toolHandler } from '../../src/server/index.ts';
import { remoteTools, tableResult } from '../../src/tools/index.ts';
import { authorize, serve } from '../support/backend.js';
import { bulkyRows, DAY_MS, daysLater, storeProcess, tempStore, until, withShorthands } from '../support/stores.js';

const rows = [[1, 'x']];
/** About 30 MB, which stands for a query that never ends. */
const tooMany = () => bulkyRows(30_000);

function mockFs(t, name, replacement) {
  const { mock } = t.mock.method(fsPromises, name, replacement);
  syncBuiltinESMExports();
  t.after(() => (mock.restore(), syncBuiltinESMExports()));
}

/** A source that has written `count` rows and waits for `finish()`. */
function paused(count) {
  let finish;
  const finished = new Promise((resolve) => (finish = resolve));
  async function* batches() {
    yield bulkyRows(count);
    await finished;
  }
  return { batches: batches(), finish };
}

test('a file past its limit fails, closes the source and leaves nothing', async (t) => {
  const { write, files } = tempStore(t, { maxFileBytes: 1e6 });
  const source = tooMany();
  await assert.rejects(write({ rows: source }), /over the limit of 1 MB for one file/);
  assert.deepEqual([files(), source.next().done], [[], true]);
  await write({ rows: bulkyRows(900) });
});

test('the default limits are 10 GB a file, in a host’s own store too, and 50 GB a scope', async (t) => {
  const { root, store, write } = tempStore(t);
  assert.equal(store.maxFileBytes, 10e9);
  const drain = async (_, { chunks }) => {
    for await (const chunk of chunks) assert.ok(chunk.length > 0);
  };
  const own = withShorthands({ maxFileBytes: 1e6, write: drain });
  await assert.rejects(own.write({ rows: tooMany() }), /limit of 1 MB/);

  const { id } = (await write({ rows })).artifact;
  // A sparse file, which takes no room.
  fs.truncateSync(join(root, `a/artifacts/${id}.csv`), 50e9);
  await assert.rejects(withShorthands(fileStore({ root })).write({ rows }), /limit of 50 GB/);
});

test('a full scope holds up no other, and has room again when its files expire', async (t) => {
  const { write } = tempStore(t, { maxScopeBytes: 1e6 });
  await write({ rows: bulkyRows(600) });
  await assert.rejects(write({ rows: bulkyRows(600) }), /limit of 1 MB.*7 days/);
  await write({ rows: bulkyRows(300) });
  await write({ scope: 'b', rows: bulkyRows(600) });
  daysLater(t, 7.1);
  await write({ rows: bulkyRows(900) });
});

test('writes in progress count towards their scope, in this process and in another', async (t) => {
  const { root, write, files } = tempStore(t, { maxScopeBytes: 1e6 });
  const { batches, finish } = paused(700);
  const first = write({ batches });
  await until(() => files().some((file) => fs.statSync(join(root, file)).size > 600_000));
  await assert.rejects(write({ rows: bulkyRows(600) }), /limit of 1 MB/);
  const other = withShorthands(fileStore({ root, maxScopeBytes: 1e6 }));
  await assert.rejects(other.write({ rows: bulkyRows(600) }), /limit of 1 MB/);
  finish();
  await first;
});

test('a write stops short of the disk’s reserve, and the next small one succeeds', async (t) => {
  const { root, write, files } = tempStore(t);
  const used = () => files().reduce((sum, file) => sum + fs.statSync(join(root, file)).size, 0);
  mockFs(t, 'statfs', async () => ({ bsize: 1, blocks: 100e9, bavail: 1.005e9 - used() }));
  await assert.rejects(write({ rows: tooMany() }), /storage is full/);
  assert.deepEqual(files(), []);
  await write({ rows });
});

test('the reserve can be set, and by default leaves a small disk usable', async (t) => {
  await assert.rejects(tempStore(t, { minFreeBytes: 1e15 }).write({ rows }), /storage is full/);
  mockFs(t, 'statfs', async () => ({ bsize: 1, blocks: 512e6, bavail: 400e6 }));
  await tempStore(t).write({ rows });
});

test('limits must be numbers of bytes', () => {
  for (const name of ['maxFileBytes', 'maxScopeBytes', 'minFreeBytes']) {
    for (const value of [-1, NaN, '10GB']) assert.throws(() => fileStore({ root: 'x', [name]: value }), RegExp(name));
  }
});

test('the reason reaches the model from a server tool, and a full disk the log too', async (t) => {
  const noRoom = Object.assign(new Error('ENOSPC: /secret/path'), { code: 'ENOSPC' });
  for (const [store, reason, logged] of [
    [tempStore(t, { maxFileBytes: 5 }).store, /limit of 5 bytes for one file/, 0],
    [{ write: () => Promise.reject(noRoom) }, /^The server’s storage is full[^/]*$/, 1],
  ]) {
    const execute = () => tableResult({ store, scope: 'a', tool: 'query', columns: ['n', 'text'], rows });
    const tool = { name: 'query', label: '', description: '', parameters: { type: 'object', properties: {} }, execute };
    const onError = t.mock.fn();
    const baseUrl = await serve(t, toolHandler({ authorize, tools: () => [tool], onError }));
    const [remote] = await remoteTools({ baseUrl, headers: { 'x-token': 'a' } });
    await assert.rejects(remote.execute('1', {}), { message: reason });
    assert.equal(onError.mock.callCount(), logged);
  }
});

test('the file and its metadata are on disk before it appears, and its name before the reference', async (t) => {
  const { root, write } = tempStore(t);
  const steps = [];
  const { open, rename } = fsPromises;
  mockFs(t, 'rename', (...args) => (steps.push('rename'), rename(...args)));
  mockFs(t, 'open', async (path, ...args) => {
    const handle = await open(path, ...args);
    const sync = handle.sync.bind(handle);
    handle.sync = () => sync().then(() => steps.push(path.slice(root.length).replace(/[^/]+\.csv/, '')));
    return handle;
  });
  await write({ rows });
  assert.deepEqual(steps, ['/a/artifacts/.part', '/a/artifacts/.meta', 'rename', '/a/artifacts', '/a', '']);
});

test('a crashed write’s bytes go within minutes, though nothing else is written', async (t) => {
  const { root, files } = tempStore(t);
  const writer = await storeProcess(t, 'fileStore', { root });
  await writer.ask({ rows: 3000, stall: true });
  await writer.kill();
  t.mock.timers.enable({ apis: ['setInterval'] });
  const restarted = fileStore({ root });
  daysLater(t, 6 / 1440);
  t.mock.timers.tick(60_000);
  await until(() => files().length === 0);
  assert.ok(restarted);
});

test('a write that waits long for its next row is not taken for a crashed one', async (t) => {
  t.mock.timers.enable({ apis: ['setInterval'] });
  const { root, write, files } = tempStore(t);
  const { batches, finish } = paused(0);
  const writing = write({ batches });
  await until(() => files().length === 1);
  const part = join(root, files()[0]);
  fs.utimesSync(part, 0, 0);
  await until(() => (t.mock.timers.tick(30_000), fs.statSync(part).mtimeMs > 0));
  await fileStore({ root }).sweep();
  finish();
  await writing;
});

test('a reference says when its file expires, and the file lasts until then', async (t) => {
  const { write, source } = tempStore(t, { retentionDays: 2 });
  const { id, expiresAt } = (await write({ rows })).artifact;
  assert.ok(Math.abs(Date.parse(expiresAt) - Date.now() - 2 * DAY_MS) < 10_000, expiresAt);
  t.mock.method(Date, 'now', () => Date.parse(expiresAt) - 100);
  await source.preview(id, { limit: 1 });
  assert.equal((await tempStore(t, { retentionDays: Infinity }).write({ rows })).artifact.expiresAt, undefined);
});

test('a process with a shorter retention keeps what another has promised', async (t) => {
  const { root, write, files } = tempStore(t, { retentionDays: 30 });
  const { id } = (await write({ rows })).artifact;
  await withShorthands(fileStore({ root, retentionDays: Infinity })).write({ rows });
  const { store, source } = withShorthands(fileStore({ root }));
  daysLater(t, 29);
  await store.sweep();
  await source.preview(id, { limit: 1 });
  daysLater(t, 31);
  await store.sweep();
  assert.deepEqual([files().length, files().join().includes(id)], [2, false]);
});
