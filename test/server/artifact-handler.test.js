import assert from 'node:assert/strict';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { serve as serveHono } from '@hono/node-server';
import express from 'express';
import { Hono } from 'hono';
import { httpArtifacts } from '../../src/artifacts/source/http-source.ts';
import { artifactHandler, nodeListener } from '../../src/server/index.ts';
import { bulkyRows, rawGet, serve, tempStore, until } from '../support/stores.js';

const authorize = (request) => request.headers.get('x-token');
const GZIP = { 'accept-encoding': 'gzip' };

async function setUp(
  t,
  { table, wrap = (store) => store, mount = (handler) => serve(t, nodeListener(handler)), ...options } = {},
) {
  const { store, write, bytes } = tempStore(t);
  const { id } = (await write({ rows: bulkyRows(300), ...table })).artifact;
  const base = `${await mount(artifactHandler({ store: wrap(store), authorize, ...options }))}/agent/artifact`;
  const open = (path, headers, method) => rawGet(`${base}/${path}`, { 'x-token': 'a', ...headers }, method);
  async function get(...args) {
    const response = await open(...args);
    const body = await buffer(response);
    return { status: response.statusCode, headers: response.headers, body, json: () => JSON.parse(body) };
  }
  return { id, base, open, get, file: await bytes(id), download: `download?id=${id}`, preview: `preview?id=${id}` };
}

/** Wraps a store so that each stream it opens is counted in `seen`, and breaks after `breakAfter` bytes. */
const watching =
  (seen, breakAfter = () => Infinity) =>
  (store) => ({
    ...store,
    async read(key, range) {
      const source = await store.read(key, range);
      const limit = breakAfter(range);
      const stream = { bytes: 0, closed: false };
      seen.push(stream);
      async function* chunks() {
        try {
          for await (const chunk of source) {
            if ((stream.bytes += chunk.length) > limit) throw new Error('The disk broke');
            yield chunk;
          }
        } finally {
          stream.closed = true;
        }
      }
      return ReadableStream.from(chunks());
    },
  });

test('a store and authorize are required, and authorize must give a string', async (t) => {
  assert.throws(() => artifactHandler({ store: tempStore(t).store }), /authorize is required/);
  assert.throws(() => artifactHandler({ authorize }), /store must/);
  const errors = [];
  const { get, preview } = await setUp(t, { authorize: () => true, onError: (error) => errors.push(error) });
  assert.equal((await get(preview)).status, 500);
  assert.match(errors[0].message, /must return a string/);
});

test('401 without credentials; one 404 for foreign, unknown and malformed ids', async (t) => {
  const { id, get } = await setUp(t);
  const bodies = new Set();
  for (const route of ['preview', 'download']) {
    assert.equal((await get(`${route}?id=${id}`, { 'x-token': '' })).status, 401);
    const ids = [
      '',
      `0${id}`,
      id.replace('query', 'other'),
      id.replace('query', '../..'),
      `${id}.csv`,
      `${id}\0`,
      `${id}\n`,
      `../artifacts/${id}`,
    ];
    const cases = [
      ...ids.map((other) => [other, 'a']),
      ...['b', 'A', 'b/../a', './a', 'a/', 'x'.repeat(300)].map((scope) => [id, scope]),
      [`../../a/artifacts/${id}`, 'b'],
    ];
    for (const [other, scope] of cases) {
      const { status, body } = await get(`${route}?id=${encodeURIComponent(other)}`, { 'x-token': scope });
      bodies.add(`${status} ${body}`);
    }
  }
  assert.deepEqual([...bodies], ['404 {"error":"No such artifact. It may have expired."}']);
});

test('other routes and methods are refused', async (t) => {
  const { id, get, download } = await setUp(t);
  assert.equal((await get(`other?id=${id}`)).status, 404);
  const { status, headers } = await get(download, {}, 'DELETE');
  assert.deepEqual([status, headers.allow], [405, 'GET, HEAD']);
});

test('a preview pages, and echoes the offset', async (t) => {
  const rows = Array.from({ length: 300 }, (_, n) => [String(n), '=東京']);
  const { get, preview } = await setUp(t, { table: { rows } });
  const page = (offset, end) => ({
    columns: ['n', 'text'],
    columnTypes: ['number', 'text'],
    rows: rows.slice(offset, end),
    totalRows: 300,
    offset,
  });
  assert.deepEqual((await get(`${preview}&limit=&offset=`)).json(), page(0, 200));
  assert.deepEqual((await get(`${preview}&limit=5&offset=298`)).json(), page(298, 300));
  assert.deepEqual((await get(`${preview}&offset=999`)).json(), page(999, 999));
  assert.deepEqual(JSON.parse(gunzipSync((await get(preview, GZIP)).body)), page(0, 200));
});

test('400 names a bad limit or offset', async (t) => {
  const { get, preview } = await setUp(t);
  for (const query of [
    'limit=0',
    'limit=1001',
    'limit=1e2',
    'limit=ten',
    'offset=-1',
    'offset=1.5',
    `offset=${'9'.repeat(30)}`,
  ]) {
    const { status, json } = await get(`${preview}&${query}`);
    assert.deepEqual([status, json().error.split(' ')[0]], [400, query.split('=')[0]]);
  }
});

test('a page stops at the byte limit, and a row over it is a 413', async (t) => {
  const table = {
    rows: [
      [0, 'x'],
      [1, 'x'.repeat(5000)],
      [2, 'x'],
    ],
  };
  const { get, preview, download, file } = await setUp(t, { table, maxPageBytes: 1000 });
  assert.deepEqual((await get(preview)).json().rows, [['0', 'x']]);
  const { status, json } = await get(`${preview}&offset=1`);
  assert.equal(status, 413);
  assert.match(json().error, /offset 1 .* 1000 bytes/);
  assert.deepEqual((await get(download)).body, file);
});

test('a download is private CSV with an ASCII and a UTF-8 name', async (t) => {
  const { id, get, download, file } = await setUp(t, { table: { fileName: '売上 "Q1" 100%.csv' } });
  const expected = {
    'content-type': 'text/csv; charset=utf-8',
    'content-disposition': `attachment; filename="__ _Q1_ 100_.csv"; filename*=UTF-8''%E5%A3%B2%E4%B8%8A%20%22Q1%22%20100%25.csv`,
    'content-length': String(file.length),
    'x-artifact-size': String(file.length),
    'x-content-type-options': 'nosniff',
    'cache-control': 'private, no-store',
    'accept-ranges': 'bytes',
    etag: `"${id}"`,
  };
  for (const [method, content] of [
    ['GET', file],
    ['HEAD', Buffer.alloc(0)],
  ]) {
    const { headers, body } = await get(download, {}, method);
    assert.deepEqual([headers, body], [{ ...headers, ...expected }, content]);
  }
});

test('ranges follow RFC 9110', async (t) => {
  const { id, get, download, file } = await setUp(t);
  const size = file.length;
  for (const [range, start, end] of [
    ['0-0', 0, 1],
    ['10-19', 10, 20],
    ['100-', 100, size],
    ['-5', size - 5, size],
    ['5-99999999', 5, size],
    ['-99999999', 0, size],
  ]) {
    const { status, headers, body } = await get(download, { ...GZIP, range: `bytes=${range}`, 'if-range': `"${id}"` });
    assert.deepEqual(
      [status, headers['content-range'], body],
      [206, `bytes ${start}-${end - 1}/${size}`, file.subarray(start, end)],
    );
  }
  for (const range of [`${size}-`, '-0']) {
    const { status, headers } = await get(download, { range: `bytes=${range}` });
    assert.deepEqual([status, headers['content-range']], [416, `bytes */${size}`]);
  }
  const stale = ['"other"', `W/"${id}"`].map((tag) => ({ range: 'bytes=5-', 'if-range': tag }));
  for (const headers of [
    ...stale,
    ...['bytes=0-1,5-6', 'bytes=9-5', 'bytes=-', 'rows=0-1'].map((range) => ({ range })),
  ]) {
    const { status, body } = await get(download, headers);
    assert.deepEqual([status, body], [200, file]);
  }
});

test('If-None-Match gets a 304, but only within the scope', async (t) => {
  const { id, get, download } = await setUp(t);
  assert.equal((await get(download, { 'if-none-match': `"x", W/"${id}"` })).status, 304);
  assert.equal((await get(download, { 'if-none-match': '"x"' })).status, 200);
  assert.equal((await get(download, { 'if-none-match': '*', 'x-token': 'b' })).status, 404);
});

test('gzip is for those who accept it, with the plain size and a weak ETag', async (t) => {
  const { id, get, download, file } = await setUp(t);
  const { headers, body } = await get(download, { 'accept-encoding': 'br, gzip;q=0.5' });
  assert.deepEqual(gunzipSync(body), file);
  assert.deepEqual(
    [headers.etag, headers['x-artifact-size'], headers.vary],
    [`W/"${id}"`, String(file.length), 'Accept-Encoding'],
  );
  assert.deepEqual((await get(download, { 'accept-encoding': 'gzip;q=0' })).body, file);
  const off = await setUp(t, { gzip: false });
  assert.deepEqual((await off.get(off.download, GZIP)).body, off.file);
});

test('CORS is off unless the origin is listed', async (t) => {
  const origin = 'https://app.example';
  const preflight = {
    origin,
    'x-token': '',
    'access-control-request-method': 'GET',
    'access-control-request-headers': 'x-token, if-range',
  };
  const corsOf = ({ headers }) => Object.keys(headers).filter((name) => name.startsWith('access-control'));
  const closed = await setUp(t);
  assert.deepEqual(corsOf(await closed.get(closed.download, { origin })), []);
  assert.deepEqual(corsOf(await closed.get(closed.download, preflight, 'OPTIONS')), []);

  const { get, download } = await setUp(t, { allowedOrigins: [origin] });
  assert.deepEqual(corsOf(await get(download, { origin: `${origin}.other.example` })), []);
  const asked = await get(download, preflight, 'OPTIONS');
  assert.deepEqual([asked.status, asked.headers['access-control-allow-headers']], [204, 'x-token, if-range']);
  const { headers } = await get(download, { origin });
  assert.match(headers['access-control-expose-headers'], /Content-Disposition.*ETag, X-Artifact-Size/);
  assert.equal(headers.vary, 'Accept-Encoding, Origin');
  assert.equal((await get(download, { origin, 'x-token': '' })).headers['access-control-allow-origin'], origin);
  for (const bad of ['*', 'null', `${origin}/`])
    await assert.rejects(setUp(t, { allowedOrigins: [bad] }), /exact origins/);
});

test('a store’s error goes to onError and not to the caller', async (t) => {
  const errors = [];
  const wrap = () => ({ metadata: () => Promise.reject(new Error('/secret/path')) });
  const { get, download } = await setUp(t, { wrap, onError: (error) => errors.push(error.message) });
  const { status, json } = await get(download);
  assert.deepEqual([status, json(), errors], [500, { error: 'The server failed.' }, ['/secret/path']]);
});

for (const [encoding, headers] of Object.entries({ plain: {}, gzip: GZIP })) {
  test(`a ${encoding} download waits for a slow client, and lets go when the client does`, async (t) => {
    const seen = [];
    const onError = t.mock.fn();
    const table = { rows: bulkyRows(40_000) };
    const { open, download, file } = await setUp(t, { table, wrap: watching(seen), onError });
    const response = await open(download, headers);
    // Until it has stood still for twenty looks. Without back-pressure that happens only at the end of the file.
    const looks = [];
    await until(() => looks.push(seen[0].bytes) > 20 && looks.at(-20) === seen[0].bytes);
    response.destroy();
    await until(() => seen[0].closed);
    assert.ok(seen[0].bytes < file.length / 2, `${seen[0].bytes} bytes were read ahead`);
    assert.equal(onError.mock.callCount(), 0);
  });

  test(`a ${encoding} download whose store fails breaks the connection and tells onError`, async (t) => {
    t.mock.method(console, 'error', () => {});
    const errors = [];
    const onError = (error) => errors.push(error.message);
    const { get, download } = await setUp(t, {
      table: { rows: bulkyRows(3000) },
      wrap: watching([], () => 2e6),
      onError,
    });
    await assert.rejects(get(download, headers), { code: 'ECONNRESET' });
    assert.deepEqual(errors, ['The disk broke']);
  });
}

test('the client resumes a gzipped download that broke', async (t) => {
  t.mock.method(console, 'error', () => {});
  const seen = [];
  const wrap = watching(seen, () => (seen.length === 0 ? 2e6 : Infinity));
  const { id, base, file } = await setUp(t, { table: { rows: bulkyRows(3000), fileName: '売上 "Q1" 100%' }, wrap });
  const { fileName, body } = await httpArtifacts({ baseUrl: base, headers: () => ({ 'x-token': 'a' }) }).download(id);
  assert.deepEqual([fileName, await buffer(body)], ['売上 "Q1" 100%.csv', file]);
  assert.ok(seen.length === 2 && seen[1].bytes < file.length);
});

const recipes = {
  'node:http': (t, handler) => {
    const artifacts = nodeListener(handler);
    return serve(t, (request, response) => {
      if (request.url.startsWith('/agent/artifact/')) artifacts(request, response);
      else response.writeHead(404).end();
    });
  },
  Express: (t, handler) => serve(t, express().use('/agent/artifact', nodeListener(handler))),
  // Last, because Hono's `serve` replaces the global Request and Response.
  Hono: async (t, handler) => {
    const app = new Hono().all('/agent/artifact/*', (context) => handler(context.req.raw));
    const server = serveHono({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 });
    await once(server, 'listening');
    t.after(() => server.close());
    return `http://127.0.0.1:${server.address().port}`;
  },
};

for (const [name, recipe] of Object.entries(recipes)) {
  test(`the ${name} recipe serves previews, downloads and ranges`, async (t) => {
    const { get, preview, download, file } = await setUp(t, { mount: (handler) => recipe(t, handler) });
    assert.equal((await get(preview, { 'x-token': '' })).status, 401);
    const page = await get(`${preview}&offset=299`);
    assert.deepEqual([page.json().rows[0][0], page.headers['x-content-type-options']], ['299', 'nosniff']);
    assert.deepEqual(gunzipSync((await get(download, GZIP)).body), file);
    assert.deepEqual((await get(download, { range: 'bytes=9-' })).body, file.subarray(9));
    assert.equal((await get(download, {}, 'HEAD')).headers['content-length'], String(file.length));
  });
}
