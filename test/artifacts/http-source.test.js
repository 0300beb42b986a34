import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { httpArtifacts } from '../../src/artifacts/source/http-source.ts';
import { artifactHandler } from '../../src/server/artifact-handler.ts';
import { nodeListener } from '../../src/server/http/node.ts';
import { fileStore } from '../../src/server/stores/file-store.ts';
import { tableResult } from '../../src/tools/table-result.ts';
import foreign from '../mocks/artifacts.js';
import { listen } from '../support/page.js';

const headers = { 'x-token': 'case-a' };

async function sourceOn(t, listener, options) {
  const server = await listen(listener);
  t.after(server.close);
  return httpArtifacts({ baseUrl: `${server.url}/agent/artifact`, headers, ...options });
}

async function bytesOf(download) {
  const chunks = [];
  for await (const chunk of (await download).body) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** Passes on the first `length` bytes of a response, and then ends it as if it were whole. */
function cutShort(response, length) {
  const stream = new TransformStream({
    transform(chunk, controller) {
      controller.enqueue(chunk.subarray(0, length));
      if ((length -= chunk.length) <= 0) controller.terminate();
    },
  });
  const cut = new Response(response.body.pipeThrough(stream), response);
  cut.headers.delete('content-length');
  return cut;
}

describe('httpArtifacts with artifactHandler', () => {
  const fileName = '売上 "Q1" 100%25.csv';
  const rows = Array.from({ length: 30_000 }, (_, at) => [at, `東京 ${(at * 7919) % 10_007}`]);
  const file = Buffer.from(`\uFEFFk,v\r\n${rows.map((row) => `${row}\r\n`).join('')}`);
  let root, handler, artifact;

  before(async () => {
    root = await mkdtemp(join(tmpdir(), 'artifacts-'));
    const store = fileStore({ root });
    handler = artifactHandler({ store, authorize: (request) => request.headers.get('x-token') ?? undefined });
    ({ artifact } = (
      await tableResult({ store, scope: 'case-a', tool: 'sql', fileName, columns: ['k', 'v'], rows })
    ).details);
  });
  after(() => rm(root, { recursive: true }));

  /** A source whose nth response is changed by the nth function. */
  async function flaky(t, ...changes) {
    const requests = [];
    const listener = nodeListener(async (request) => {
      const change = changes[requests.push(request) - 1];
      const response = await handler(request);
      // A change may answer without the body, which holds a file open.
      t.after(() => response.body.locked || response.body.cancel());
      return change ? change(response) : response;
    });
    return { requests, source: await sourceOn(t, listener) };
  }

  it('previews any page', async (t) => {
    const { source } = await flaky(t);
    assert.deepEqual(await source.preview(artifact.id, { limit: 5, offset: 29_998 }), {
      columns: ['k', 'v'],
      columnTypes: ['number', 'text'],
      rows: rows.slice(-2).map((row) => row.map(String)),
      totalRows: 30_000,
      offset: 29_998,
    });
  });

  it('downloads the file under gzip, with its size and its name decoded once', async (t) => {
    const { source } = await flaky(t);
    const download = await source.download(artifact.id);
    assert.deepEqual([download.fileName, download.sizeBytes], [artifact.fileName, file.length]);
    assert.match(download.fileName, /^売上 .*100%25/);
    assert.ok(file.equals(await bytesOf(download)));
  });

  it('asks for headers at each request', async (t) => {
    const tokens = [undefined, { 'x-token': 'case-b' }, headers];
    const source = await sourceOn(t, nodeListener(handler), { headers: async () => tokens.shift() });
    await assert.rejects(source.download(artifact.id), { reason: 'signed-out' });
    await assert.rejects(source.download(artifact.id), { reason: 'gone' });
    assert.equal((await source.preview(artifact.id, { limit: 1 })).rows.length, 1);
  });

  it('resumes a gzipped download, as often as it breaks', async (t) => {
    const cut = (response) => cutShort(response, 30_000);
    const { source, requests } = await flaky(t, cut, cut, cut, cut, cut);
    assert.ok(file.equals(await bytesOf(source.download(artifact.id))));
    assert.equal(requests.length, 6);
    assert.match(requests[1].headers.get('range'), /^bytes=[1-9]\d*-$/);
    assert.equal(requests[1].headers.get('if-range'), `"${artifact.id}"`);
  });

  it('resumes after a passing server error', async (t) => {
    const { source } = await flaky(
      t,
      (response) => cutShort(response, 30_000),
      (response) => response.body.cancel().then(() => new Response('', { status: 503 })),
    );
    assert.ok(file.equals(await bytesOf(source.download(artifact.id))));
  });

  for (const [name, reason, answer] of [
    ['the whole file again', 'incomplete', () => new Response(file)],
    ['another version', 'incomplete', (part) => (part.headers.set('etag', '"other"'), part)],
    ['another range', 'incomplete', (part) => (part.headers.set('content-range', `bytes 1-9/${file.length}`), part)],
    ['401', 'signed-out', () => new Response('', { status: 401 })],
  ]) {
    it(`fails when a range request is answered with ${name}`, async (t) => {
      const { source } = await flaky(t, (response) => cutShort(response, 30_000), answer);
      await assert.rejects(bytesOf(source.download(artifact.id)), { reason });
    });
  }
});

describe('httpArtifacts with a foreign backend', () => {
  it('says where rows really start, and takes them as objects', async (t) => {
    const page = await (await sourceOn(t, foreign)).preview('objects', { limit: 1, offset: 200 });
    assert.deepEqual(page, {
      columns: ['id', 'name', 'amount'],
      rows: [['1', '名前 1', '0.50']],
      totalRows: 450,
      offset: 0,
    });
  });

  it('keeps long numbers exact and holds to the limit', async (t) => {
    const source = await sourceOn(t, (_, response) => response.end('{"rows":[{"id":123456789012345678},{"id":2}]}'));
    assert.deepEqual((await source.preview('a', { limit: 1 })).rows, [['123456789012345678']]);
  });

  it('reads a cell with millions of escapes, and the number after it', async (t) => {
    for (const cell of ['\n'.repeat(7e6), '\\'.repeat(7e6), '\\" 1.0 \\']) {
      const json = `{"columns":["a","b"],"rows":[[${JSON.stringify(cell)},7.50]]}`;
      const { rows } = await (await sourceOn(t, (_, response) => response.end(json))).preview('a', { limit: 1 });
      assert.ok(rows[0][0] === cell);
      assert.equal(rows[0][1], '7.50');
    }
  });

  it('leaves the name to the reference when the server has garbled it', async (t) => {
    for (const [parameter, expected] of [
      ['filename="100% calls.csv"', '100% calls.csv'],
      [`filename*=UTF-8''${encodeURIComponent('売上?.csv')}`, '売上?.csv'],
      [`filename=${encodeURIComponent('売上.csv')}`, undefined],
      [`filename="${Buffer.from('売上.csv').toString('latin1')}"`, undefined],
      ['filename="??.csv"', undefined],
    ]) {
      const source = await sourceOn(t, (_, response) =>
        response.setHeader('content-disposition', `attachment; ${parameter}`).end(),
      );
      assert.equal((await source.download('a')).fileName, expected);
    }
  });

  it('sends the id only as a query value, and keeps a query in baseUrl', async (t) => {
    const server = await listen((request, response) => response.end(JSON.stringify({ rows: [{ url: request.url }] })));
    t.after(server.close);
    const { rows } = await httpArtifacts({ baseUrl: `${server.url}/a/?v=2` }).preview('../x?&limit=9#', { limit: 1 });
    assert.deepEqual(rows, [['/a/preview?v=2&id=..%2Fx%3F%26limit%3D9%23&limit=1']]);
  });

  it('tells failures apart', async (t) => {
    const source = await sourceOn(t, foreign);
    const reasons = { 401: 'signed-out', 404: 'gone', 500: 'server', html: 'server', drop: 'network' };
    for (const [failure, reason] of Object.entries(reasons)) {
      await assert.rejects(source.preview(`fail=${failure}`, { limit: 1 }), { name: 'ArtifactError', reason });
      await assert.rejects(source.download(`fail=${failure}`), { name: 'ArtifactError', reason });
    }
    await assert.rejects(bytesOf(source.download('fail=short')), { reason: 'incomplete' });
  });

  it('counts headers that cannot be had as signed out', async (t) => {
    const source = await sourceOn(t, foreign, { headers: () => Promise.reject(new Error('expired')) });
    await assert.rejects(source.preview('a', { limit: 1 }), { reason: 'signed-out' });
  });

  it('checks a gzipped body against the size in the reference', async (t) => {
    const source = await sourceOn(t, (_, response) =>
      response.setHeader('content-encoding', 'gzip').end(gzipSync('k\r\n')),
    );
    assert.equal(String(await bytesOf(source.download('a', { sizeBytes: 3 }))), 'k\r\n');
    await assert.rejects(bytesOf(source.download('a', { sizeBytes: 6 })), { reason: 'incomplete' });
  });

  it('takes the size from X-Artifact-Size, where the reference’s is only near', async (t) => {
    const source = await sourceOn(t, (_, response) => response.setHeader('x-artifact-size', 3).end('k\r\n'));
    for (const sizeBytes of [2, 6]) assert.equal(String(await bytesOf(source.download('a', { sizeBytes }))), 'k\r\n');
  });

  it('refuses a redirect, so that the other server never sees the key', async (t) => {
    let visits = 0;
    const other = await listen((_, response) => response.end(`${++visits}`));
    t.after(other.close);
    const source = await sourceOn(t, (_, response) => response.writeHead(307, { location: other.url }).end());
    await assert.rejects(source.download('a'), { reason: 'redirect' });
    await assert.rejects(source.preview(other.url, { limit: 1 }), { reason: 'redirect' });
    assert.equal(visits, 0);
  });

  it('rejects with the reason of the signal', async (t) => {
    const controller = new AbortController();
    const download = await (await sourceOn(t, foreign)).download('fail=stall', { signal: controller.signal });
    const reading = bytesOf(download);
    controller.abort();
    await assert.rejects(reading, { name: 'AbortError' });
  });
});
