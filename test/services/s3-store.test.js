import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { describe, it, test } from 'node:test';
import { nameArtifact } from '../../src/artifacts/store/names.ts';
import { s3Store } from '../../src/server/index.ts';
import { S3Client } from '../../src/server/stores/s3-client.ts';
import { storeContract } from '../support/store-contract.js';
import { bulkyRows, daysLater, rawGet, serve, storeProcess, until, withShorthands } from '../support/stores.js';

const { S3_ENDPOINT, S3_BUCKET, S3_REGION, S3_ACCESS_KEY_ID, S3_SECRET_ACCESS_KEY } = process.env;
const credentials = { accessKeyId: S3_ACCESS_KEY_ID, secretAccessKey: S3_SECRET_ACCESS_KEY };
const connection = { endpoint: S3_ENDPOINT, bucket: S3_BUCKET, region: S3_REGION, credentials };
const client = new S3Client(connection);
const rows = [[1, 'x']];
/** Rows enough for three parts. */
const MANY = 18_000;

function setUp(overrides) {
  const prefix = `tests/a & ${randomUUID()}/`;
  // A sweep goes on in the background, and may find a test's proxy already closed.
  const onError = overrides ? () => {} : assert.ifError;
  const options = { ...connection, prefix, onError, ...overrides };
  const list = async (query) => Object.values(await client.call('GET', '', { query: { prefix, ...query } })).at(-1);
  const names = (entries = []) => entries.map(({ Key }) => Key.slice(prefix.length)).sort();
  return {
    ...withShorthands(s3Store(options)),
    options,
    objects: async () => names((await list({ 'list-type': '2' })).Contents),
    // MinIO lists no uploads under a folder.
    uploads: async () => {
      const { Upload = [] } = await list({ uploads: '', prefix: '' });
      return names(Upload.filter(({ Key }) => Key.startsWith(prefix)));
    },
  };
}

/** A proxy to the service. `intercept` may answer a request itself, and then returns true. */
const proxy = (t, intercept) =>
  serve(t, (incoming, outgoing) => {
    if (intercept(incoming, outgoing)) return;
    const { method, headers, url } = incoming;
    const forward = request(S3_ENDPOINT + url, { method, headers }, (response) => {
      response.pipe(outgoing.writeHead(response.statusCode, response.headers));
    });
    incoming.on('error', () => forward.destroy()).pipe(forward.on('error', () => outgoing.destroy()));
  });

const refuse = (incoming, outgoing, status, code) =>
  incoming.resume().on('end', () => outgoing.writeHead(status).end(`<Error><Code>${code}</Code></Error>`));

describe('the store contract', () => storeContract(it, () => setUp().store));

test('two processes on one bucket serve each other’s artifacts', async (t) => {
  const { options, bytes } = setUp();
  const nodes = await Promise.all([0, 1].map(() => storeProcess(t, 's3Store', options)));
  for (const [writer, reader] of [nodes, nodes.toReversed()]) {
    const { id } = await writer.ask({ rows: MANY });
    const get = (path, headers) =>
      fetch(`${reader.origin}/${path}&id=${id}`, { headers: { 'x-token': 'a', ...headers } });
    const file = await bytes(id);
    assert.equal((await (await get(`preview?offset=${MANY - 1}`)).json()).rows[0][0], String(MANY - 1));
    assert.ok(file.equals(await buffer((await get('download?')).body)));
    const { headers } = await rawGet(`${writer.origin}/download?id=${id}`, { 'x-token': 'a' }, 'HEAD');
    const rest = await get('download?', { range: 'bytes=9000000-', 'if-range': headers.etag });
    assert.ok(file.subarray(9e6).equals(await buffer(rest.body)));
    assert.equal((await get('download?', { 'x-token': 'b' })).status, 404);
  }
});

test('a source that throws aborts the multipart upload', async () => {
  const { write, objects, uploads } = setUp();
  async function* batches() {
    yield bulkyRows(MANY);
    assert.equal((await uploads()).length, 1);
    throw new Error('Broken');
  }
  await assert.rejects(write({ batches: batches() }), /Broken/);
  assert.deepEqual([await objects(), await uploads()], [[], []]);
});

for (const [stage, matches, status] of [
  ['a part', ({ url }) => url.includes('partNumber=2'), 507],
  ['the metadata', ({ method, url }) => method === 'PUT' && url.endsWith('.meta'), 507],
  ['completion, under a status of 200', ({ method, url }) => method === 'POST' && url.includes('uploadId'), 200],
]) {
  test(`a service that is full at ${stage} leaves nothing`, async (t) => {
    const endpoint = await proxy(
      t,
      (incoming, outgoing) => matches(incoming) && refuse(incoming, outgoing, status, 'StorageFull'),
    );
    const { write, objects, uploads } = setUp({ endpoint });
    await assert.rejects(write({ rows: bulkyRows(MANY) }), { code: 'StorageFull' });
    assert.deepEqual([await objects(), await uploads()], [[], []]);
  });
}

test('passing faults are retried', async (t) => {
  const tries = new Map();
  const endpoint = await proxy(t, (incoming, outgoing) => {
    // Amazon S3 refuses an upload of unknown length.
    assert.equal(incoming.headers['transfer-encoding'], undefined);
    const key = incoming.method + incoming.url;
    const count = tries.set(key, (tries.get(key) ?? 0) + 1).get(key);
    return count === 1 ? incoming.socket.destroy() : count === 2 && refuse(incoming, outgoing, 503, 'SlowDown');
  });
  const { write, bytes } = setUp({ endpoint, credentials: async () => credentials });
  const { id, sizeBytes } = (await write({ rows: bulkyRows(MANY) })).artifact;
  assert.equal((await bytes(id)).length, sizeBytes);
});

test('a stalled service holds the source back, and Stop still cleans up', async (t) => {
  let stalled = 0;
  const endpoint = await proxy(t, ({ url }) => url.includes('partNumber') && ++stalled);
  const { write, objects, uploads } = setUp({ endpoint });
  const stop = new AbortController();
  const source = bulkyRows(1e6);
  let taken = 0;
  function* counted() {
    for (const row of source) yield (taken++, row);
  }
  const writing = write({ rows: counted(), signal: stop.signal });
  const looks = [];
  await until(() => stalled >= 2 && looks.push(taken) > 20 && looks.at(-20) === taken);
  stop.abort();
  await assert.rejects(writing, { name: 'AbortError' });
  assert.ok(taken < 30_000);
  assert.deepEqual([await objects(), await uploads(), source.next().done], [[], [], true]);
});

test('kill -9 in mid-write shows no artifact, and the upload is swept minutes later', async (t) => {
  const { options, store, source, objects, uploads } = setUp();
  const writer = await storeProcess(t, 's3Store', options);
  const { id } = await writer.ask({ rows: MANY, stall: true });
  await writer.kill();
  await client.call('POST', `${options.prefix}a/artifacts/theirs.csv`, { query: { uploads: '' } });
  await assert.rejects(source.download(id), { reason: 'gone' });
  await store.sweep();
  assert.deepEqual(await uploads(), [`a/artifacts/${id}.csv`, 'a/artifacts/theirs.csv']);
  daysLater(t, 6 / 1440);
  await store.sweep();
  assert.deepEqual([await objects(), await uploads()], [[], ['a/artifacts/theirs.csv']]);
});

test('a write that waits long for its next row is not taken for a crashed one', async (t) => {
  t.mock.timers.enable({ apis: ['setInterval'] });
  const { options, write, objects } = setUp();
  async function* batches() {
    yield bulkyRows(MANY);
    daysLater(t, 10 / 1440);
    t.mock.timers.tick(30_000);
    const lease = options.prefix + (await objects())[0];
    await until(async () => (await (await client.send('GET', lease)).json()).renewedAt > Date.now() - 60_000);
    await s3Store(options).sweep();
  }
  await write({ batches: batches() });
});

test('an upload with no lease goes after a day, where a folder lists no uploads', async (t) => {
  const endpoint = await proxy(t, ({ url }, outgoing) => {
    const query = new URL(url, S3_ENDPOINT).searchParams;
    return query.has('uploads') && query.get('prefix') && outgoing.end('<ListMultipartUploadsResult/>');
  });
  const { options, store, uploads } = setUp({ endpoint });
  const neighbour = setUp();
  for (const { prefix } of [options, neighbour.options]) {
    await client.call('POST', `${prefix}a/artifacts/${nameArtifact('query').id}.csv`, { query: { uploads: '' } });
  }
  await store.sweep();
  assert.equal((await uploads()).length, 1);
  daysLater(t, 1.1);
  await store.sweep();
  assert.deepEqual([(await uploads()).length, (await neighbour.uploads()).length], [0, 1]);
});

test('keys that may list neither uploads nor versions still sweep', async (t) => {
  const endpoint = await proxy(
    t,
    (incoming, outgoing) =>
      /[?&](uploads|versions)=/.test(incoming.url) && refuse(incoming, outgoing, 403, 'AccessDenied'),
  );
  const { store, write, objects } = setUp({ endpoint });
  await write({ rows });
  daysLater(t, 8.1);
  await store.sweep();
  assert.deepEqual(await objects(), []);
});

test('a versioned bucket keeps no bytes of what has expired, nor of what was only hidden before', async (t) => {
  const bucket = `versioned-${randomUUID()}`;
  const admin = new S3Client({ ...connection, bucket });
  await admin.call('PUT', '');
  const body = '<VersioningConfiguration><Status>Enabled</Status></VersioningConfiguration>';
  await admin.call('PUT', '', { query: { versioning: '' }, body });
  const { options, store, write } = setUp({ bucket });
  const versions = async () => {
    const { Version = [], DeleteMarker = [] } = (await admin.call('GET', '', { query: { versions: '' } }))
      .ListVersionsResult;
    return [Version, DeleteMarker].flat().map(({ Key }) => Key.slice(options.prefix.length));
  };

  await write({ rows: bulkyRows(MANY) });
  const hidden = `${options.prefix}a/artifacts/${(await write({ rows })).artifact.id}.csv`;
  await store.sweep();
  assert.equal((await versions()).length, 4);
  for (const key of [hidden, `${hidden}.meta`]) await admin.call('DELETE', key);
  await admin.call('PUT', `${hidden}.bak`, { body: 'mine' });
  daysLater(t, 8.1);
  await store.sweep();
  assert.deepEqual(await versions(), [`${hidden.slice(options.prefix.length)}.bak`]);
});

test('limits hold for a file, and for a scope that another process has filled', async () => {
  const { options, write, objects, uploads } = setUp({ maxFileBytes: 10e6, maxScopeBytes: 11e6 });
  await assert.rejects(write({ rows: bulkyRows(MANY) }), /limit of 10 MB for one file/);
  assert.deepEqual([await objects(), await uploads()], [[], []]);
  await write({ rows: bulkyRows(6000) });
  const other = withShorthands(s3Store(options));
  await assert.rejects(other.write({ rows: bulkyRows(6000) }), /limit of 11 MB/);
  await other.write({ scope: 'b', rows: bulkyRows(6000) });
});

test('a process with a shorter retention keeps what another has promised', async (t) => {
  const { options, write } = setUp({ retentionDays: 30 });
  const { id } = (await write({ rows })).artifact;
  const { store, source } = withShorthands(s3Store({ ...options, retentionDays: 7 }));
  daysLater(t, 29);
  await store.sweep();
  await source.preview(id, { limit: 1 });
});

test('retention spares foreign objects and a download in progress', async (t) => {
  const { options, store, write, source, objects } = setUp();
  const { id, sizeBytes } = (await write({ rows: bulkyRows(MANY) })).artifact;
  const foreign = [
    `a/artifacts/${nameArtifact('query').id}.csv`,
    'a/artifacts/notes.csv.meta',
    `a/copies/${id}.csv.meta`,
  ];
  for (const key of foreign) await client.call('PUT', options.prefix + key, { body: 'mine' });
  const { body } = await source.download(id);

  daysLater(t, 7.1);
  await store.sweep();
  await assert.rejects(source.download(id), { reason: 'gone' });
  assert.equal((await objects()).length, foreign.length + 2);
  assert.equal((await buffer(body)).length, sizeBytes);

  daysLater(t, 8.1);
  await store.sweep();
  assert.deepEqual(await objects(), foreign.sort());
});

test('a write sweeps, past the first page of a listing', async (t) => {
  const { options, write, objects } = setUp();
  const foreign = Array.from({ length: 1000 }, (_, n) => `${options.prefix}0/"${n}"`);
  await Promise.all(
    [0, 1, 2, 3].map(async () => {
      while (foreign.length) await client.call('PUT', foreign.pop(), { body: '' });
    }),
  );
  const { id } = (await write({ rows })).artifact;
  assert.ok(!(await objects()).some((key) => key.includes(id)), 'it is beyond the first page');

  daysLater(t, 9);
  await withShorthands(s3Store(options)).write({ rows });
  await until(async () => !(await client.find('HEAD', `${options.prefix}a/artifacts/${id}.csv.meta`)));
});

test('wrong keys and a missing bucket are errors, not missing artifacts', async () => {
  const key = { scope: 'a', id: nameArtifact('query').id };
  const refused = setUp({ credentials: { ...credentials, secretAccessKey: 'wrong' } });
  await assert.rejects(refused.write({ rows }), /403 SignatureDoesNotMatch/);
  await assert.rejects(refused.store.metadata(key), { status: 403 });
  await assert.rejects(setUp({ bucket: 'missing' }).store.metadata(key), { code: 'NoSuchBucket' });
  assert.throws(() => setUp({ credentials: {} }), /credentials must/);
  assert.throws(() => setUp({ bucket: undefined }), /bucket must/);
});
