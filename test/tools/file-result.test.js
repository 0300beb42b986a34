import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Readable } from 'node:stream';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { crc32, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { artifactsOf } from '../../src/artifacts/extract.ts';
import { httpArtifacts } from '../../src/artifacts/source/http-source.ts';
import { downloadWhole } from '../../src/artifacts/source/whole-download.ts';
import { artifactHandler, nodeListener } from '../../src/server/index.ts';
import { fileResult, readArtifactTool, storeSource, tableResult } from '../../src/tools/index.ts';
import { memoryStore } from '../support/memory-store.js';
import { daysLater, rawGet, serve, tempStore } from '../support/stores.js';

const bytesOf = async (download) => Buffer.from(await new Response((await download).body).arrayBuffer());
const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
const PAGE = '<!doctype html><h1>Report</h1>';

function setUp(t, options) {
  const temp = tempStore(t, options);
  const result = (file) => fileResult({ store: temp.store, scope: 'a', tool: 'print', fileName: 'a.bin', ...file });
  return { ...temp, result, put: async (file) => (await result(file)).details.artifact };
}

async function served(t) {
  const temp = setUp(t);
  const baseUrl = await serve(t, nodeListener(artifactHandler({ store: temp.store, authorize: () => 'a' })));
  return { ...temp, baseUrl, http: httpArtifacts({ baseUrl }) };
}

test('the reference names the file, and is found in the text and in the details', async (t) => {
  const { result, files } = setUp(t);
  const made = await result({ fileName: 'report.pdf', body: EVERY_BYTE, supersedes: 'older' });
  const { id, expiresAt, ...artifact } = made.details.artifact;
  assert.deepEqual(artifact, {
    fileName: 'report.pdf',
    mediaType: 'application/pdf',
    supersedes: 'older',
    sizeBytes: 256,
    crc32: crc32(EVERY_BYTE).toString(16),
  });
  assert.ok(Date.parse(expiresAt) > Date.now());
  assert.deepEqual(artifactsOf({ role: 'toolResult', content: made.content }), [made.details.artifact]);
  assert.deepEqual(files(), [`a/artifacts/${id}.bin`, `a/artifacts/${id}.bin.meta`]);
});

test('every form of body gives the same bytes', async (t) => {
  const { put, bytes } = setUp(t);
  const text = '東京 😀\r\n'.repeat(20_000);
  const whole = Buffer.from(text);
  async function* reusedBuffer() {
    const buffer = Buffer.alloc(1000);
    for (let at = 0; at < whole.length; at += 1000) yield buffer.subarray(0, whole.copy(buffer, 0, at));
  }
  const padded = Buffer.concat([EVERY_BYTE, whole]);
  const bodies = [
    text,
    whole,
    new Uint8Array(whole).buffer,
    new DataView(padded.buffer, padded.byteOffset + 256, whole.length),
    new Blob([text]),
    new Blob([text]).stream(),
    Readable.from([whole.subarray(0, 5), whole.subarray(5)]),
    reusedBuffer(),
  ];
  for (const body of bodies) assert.ok(whole.equals(await bytes((await put({ body })).id)));
  assert.equal((await bytes((await put({ body: '' })).id)).length, 0);
});

test('text that is cut anywhere, even inside a character, is written whole', async (t) => {
  const { put, bytes } = setUp(t);
  const property = fc.asyncProperty(fc.string({ unit: 'grapheme' }), async (text) => {
    assert.equal(String(await bytes((await put({ body: Readable.from(text.split('')) })).id)), text);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test('a name keeps its extension and loses what a path could act on', async (t) => {
  const { put } = setUp(t);
  const nameOf = async (fileName) => (await put({ fileName, body: 'x' })).fileName;
  assert.equal(await nameOf('../up/Q1\n.PDF'), '_up_Q1_.PDF');
  assert.equal(await nameOf(`${'x'.repeat(500)}.pdf`), `${'x'.repeat(120)}.pdf`);
  assert.equal(await nameOf('Makefile'), 'Makefile');
  assert.match(await nameOf(''), /^print_\d{8}T/);
});

test('bad options, a limit, a failing body and an abort each leave nothing', async (t) => {
  const { put, files } = setUp(t, { maxFileBytes: 100_000 });
  await assert.rejects(put({ body: { text: 'x' } }), /body must be/);
  await assert.rejects(put({ body: Readable.from([{}]) }), /body must give/);
  await assert.rejects(put({ body: 'x', mediaType: 'pdf' }), /mediaType must/);
  await assert.rejects(put({ body: 'x', mediaType: 'text/plain\r\nset-cookie: a=b' }), /mediaType must/);
  await assert.rejects(put({ body: Buffer.alloc(100_001) }), /over the limit/);

  const cancelled = [];
  const endless = new ReadableStream({ pull: (out) => out.enqueue(EVERY_BYTE), cancel: () => cancelled.push(1) });
  await assert.rejects(put({ body: endless }), /over the limit/);
  await assert.rejects(put({ body: new ReadableStream({ pull: (out) => out.error(new Error('Broke')) }) }), /Broke/);
  const stop = new AbortController();
  const stalled = new ReadableStream({ cancel: () => cancelled.push(2) });
  setTimeout(() => stop.abort(), 50);
  await assert.rejects(put({ body: stalled, signal: stop.signal }), { name: 'AbortError' });
  assert.deepEqual([files(), cancelled], [[], [1, 2]]);
});

test('a file counts towards its scope, expires and is swept', async (t) => {
  const { put, store, source, files } = setUp(t, { maxScopeBytes: 300 });
  const { id } = await put({ body: EVERY_BYTE });
  await assert.rejects(put({ body: EVERY_BYTE }), /would pass their limit/);
  daysLater(t, 8);
  await assert.rejects(source.download(id), { reason: 'gone' });
  await store.sweep();
  assert.deepEqual(files(), []);
});

test('a store that a host wrote from the manual takes files and tables', async () => {
  const store = memoryStore();
  const where = { store, scope: 'a', tool: 'query' };
  const file = await fileResult({ ...where, fileName: 'a.png', body: EVERY_BYTE });
  const table = await tableResult({ ...where, rows: [{ n: 1 }] });
  const source = storeSource(store, 'a');
  assert.deepEqual(await bytesOf(source.download(file.details.artifact.id)), EVERY_BYTE);
  assert.deepEqual((await source.preview(table.details.artifact.id, { limit: 5 })).rows, [['1']]);
});

// Never regenerate the fixture: every later release must open these bytes.
test('a table and a file of format 2 open whole', async (t) => {
  const { root, files, source, bytes } = setUp(t);
  fs.cpSync(fileURLToPath(new URL('../fixtures/store-v2/a', import.meta.url)), `${root}/a`, { recursive: true });
  const idOf = (extension) =>
    files()
      .find((path) => path.endsWith(extension))
      .slice('a/artifacts/'.length, -4);
  assert.deepEqual((await source.preview(idOf('.csv'), { limit: 5 })).rows, [
    ['1', '=x'],
    ['2', '東京'],
  ]);
  const { fileName, mediaType } = await source.download(idOf('.bin'));
  assert.deepEqual([fileName, mediaType, await bytes(idOf('.bin'))], ['résumé.pdf', 'application/pdf', EVERY_BYTE]);
});

test('every file is sent as an attachment that a browser will not run', async (t) => {
  const { put, baseUrl } = await served(t);
  const sentAs = {
    'application/pdf': 'application/pdf',
    'text/html; charset=utf-8': 'text/html; charset=utf-8',
    'image/svg+xml': 'image/svg+xml',
    'text/javascript': 'text/plain; charset=utf-8',
    'Application/X-ECMAScript': 'text/plain; charset=utf-8',
    'text/css': 'text/plain; charset=utf-8',
    'application/wasm': 'application/octet-stream',
    'text/plain; a=b, text/javascript': 'application/octet-stream',
  };
  for (const [mediaType, expected] of Object.entries(sentAs)) {
    const { id } = await put({ mediaType, body: PAGE });
    const { headers } = (await rawGet(`${baseUrl}/download?id=${id}`)).resume();
    assert.equal(headers['content-type'], expected);
    assert.match(headers['content-disposition'], /^attachment; filename="?a\.bin/);
    assert.equal(headers['content-security-policy'], "sandbox; default-src 'none'");
    assert.equal(headers['x-content-type-options'], 'nosniff');
  }
});

test('files come over HTTP byte for byte, whole or in part, and have no preview', async (t) => {
  const { put, baseUrl, http } = await served(t);
  const noise = Buffer.from(crypto.getRandomValues(new Uint8Array(60_000)));
  const bodies = { 'a.html': PAGE.repeat(500), 'a.gz': gzipSync(noise), 'a.png': noise, 'a.txt': '' };
  for (const [fileName, body] of Object.entries(bodies)) {
    const artifact = await put({ fileName, body });
    assert.deepEqual(await bytesOf(downloadWhole(http, artifact)), Buffer.from(body));
    assert.deepEqual(await bytesOf(http.download(artifact.id)), Buffer.from(body));
    assert.equal((await fetch(`${baseUrl}/preview?id=${artifact.id}`)).status, 415);
  }
  const { id } = await put({ body: noise });
  const part = await fetch(`${baseUrl}/download?id=${id}`, { headers: { range: 'bytes=50000-' } });
  assert.deepEqual([part.status, await bytesOf(part)], [206, noise.subarray(50_000)]);
});

test('a login page does not pass for an HTML artifact of a foreign back end', async (t) => {
  let answer;
  const baseUrl = await serve(t, (_, response) =>
    response.writeHead(200, { 'content-type': 'text/html', ...answer.headers }).end(answer.body),
  );
  const artifact = { id: '1', fileName: 'page.html', mediaType: 'text/html' };
  const get = (more) => bytesOf(downloadWhole(httpArtifacts({ baseUrl }), { ...artifact, ...more }));

  answer = { body: PAGE, headers: { 'content-disposition': 'attachment' } };
  assert.equal(String(await get()), PAGE);
  answer = { body: PAGE };
  assert.equal(String(await get({ sizeBytes: PAGE.length })), PAGE);

  answer = { body: '<!doctype html><form>Please sign in</form>' };
  await assert.rejects(get(), { reason: 'server' });
  await assert.rejects(get({ sizeBytes: PAGE.length }), { name: 'ArtifactError' });
  await assert.rejects(get({ mediaType: 'application/pdf', sizeBytes: answer.body.length }), { reason: 'server' });
});

async function storedCsv(body) {
  const store = memoryStore();
  const { details } = await fileResult({ store, scope: 'a', tool: 'make', fileName: 'a.csv', body });
  return { store, id: details.artifact.id };
}

test('a CSV file as people save it has the rows of a clean one', async () => {
  const saved = [
    'city,total\nZug,12\nBern,7\n',
    'sep=;\r\ncity;total\r\nZug;12\r\nBern;7',
    '\uFEFFSales report\n\ncity,total\nZug,12\nBern,7\n',
    'Sales report,\ncity,total\nZug,12\n,\nBern,7\n\n',
    'city, total\nZug, 12\nBern, 7,\n',
  ];
  for (const body of saved) {
    const { store, id } = await storedCsv(body);
    const { columns, rows, totalRows } = await storeSource(store, 'a').preview(id, { limit: 5 });
    assert.deepEqual([[columns, ...rows].join(' '), totalRows], ['city,total Zug,12 Bern,7', 2], body);
  }
});

test('a CSV file that cannot be made out names the cause, to the page and to the model', async (t) => {
  const causes = [
    [Buffer.from('city,total\nZürich,12\n', 'latin1'), 'csv-encoding', /not UTF-8/],
    [Buffer.from('city,total\nZug,12\n', 'utf16le'), 'csv-encoding', /not UTF-8/],
    ['Zug,12\nBern,7\nChur,3\n', 'csv-header', /column names/],
    ['city,total\nZug,12\nChur,3\nBern,1,200\nSion,4\n', 'csv-rows', /Row 4 .* more cells/],
    ['city,total\nZug,12\n"Bern,7\n', 'csv-rows', /Row 3 .* quotation mark/],
  ];
  for (const [body, reason, message] of causes) {
    const { store, id } = await storedCsv(body);
    await assert.rejects(storeSource(store, 'a').preview(id, { limit: 5 }), { reason, message });
    await assert.rejects(readArtifactTool({ store, scope: 'a' }).execute('call', { id }), {
      name: 'ToolError',
      message,
    });
    const baseUrl = await serve(t, nodeListener(artifactHandler({ store, authorize: () => 'a' })));
    await assert.rejects(readArtifactTool({ source: httpArtifacts({ baseUrl }) }).execute('call', { id }), {
      name: 'ToolError',
      message,
    });
  }
});
