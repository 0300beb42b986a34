// Whatever stands between the page and the backend, a download is the file or an error.
import assert from 'node:assert/strict';
import { buffer } from 'node:stream/consumers';
import { describe, it } from 'node:test';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { httpArtifacts } from '../../src/artifacts/source/http-source.ts';
import { artifactHandler } from '../../src/server/index.ts';
import { bulkyRows, serve, tempStore } from '../support/stores.js';

/** An artifact behind a proxy. `proxy.change(answer, count)` edits each answer's status, headers and body. */
async function behindProxy(t, change) {
  const { store, write, bytes } = tempStore(t);
  const { artifact } = await write({ rows: bulkyRows(40) });
  const handler = artifactHandler({ store, authorize: () => 'a' });
  const proxy = { change, count: 0 };
  const baseUrl = await serve(t, async (incoming, outgoing) => {
    const response = await handler(new Request(`http://backend${incoming.url}`, { headers: incoming.headers }));
    const headers = Object.fromEntries([...response.headers].filter(([name]) => name !== 'content-length'));
    const answer = { status: response.status, headers, body: Buffer.from(await response.arrayBuffer()) };
    proxy.change(answer, ++proxy.count);
    if (answer.status) outgoing.writeHead(answer.status, answer.headers).write(answer.body);
    if (!answer.staysOpen) outgoing.end();
  });
  const source = httpArtifacts({ baseUrl });
  const download = async (known = artifact) => buffer((await source.download(artifact.id, known)).body);
  return { artifact, file: await bytes(artifact.id), source, download, proxy, handler };
}

const drop = (answer, ...names) => names.forEach((name) => delete answer.headers[name]);
const dropEncoding = (answer) => drop(answer, 'content-encoding');
const dropOurHeaders = (answer) => drop(answer, 'x-artifact-size', 'x-artifact-crc32');
const cut = (answer) => (answer.body = answer.body.subarray(0, answer.body.length >> 1));
const announceLength = (answer) => (answer.headers['content-length'] = answer.body.length);
const replaceBody = (answer, body) => (dropEncoding(answer), (answer.body = Buffer.from(body)));

describe('when Content-Encoding is dropped', () => {
  it('a download is the file, in one request', async (t) => {
    const { file, download, proxy } = await behindProxy(t, dropEncoding);
    assert.ok(file.equals(await download()));
    assert.equal(proxy.count, 1);
  });

  it('a download of unknown size is the file', async (t) => {
    const { file, download } = await behindProxy(t, (answer) => {
      [dropEncoding, dropOurHeaders, announceLength].forEach((change) => change(answer));
    });
    assert.ok(file.equals(await download({})));
  });

  it('a broken download resumes', async (t) => {
    const { file, download } = await behindProxy(
      t,
      (answer, count) => (dropEncoding(answer), count < 3 && cut(answer)),
    );
    assert.ok(file.equals(await download()));
  });

  it('a preview has its rows', async (t) => {
    const { artifact, source } = await behindProxy(t, dropEncoding);
    assert.equal((await source.preview(artifact.id, { limit: 30 })).rows.length, 30);
  });

  it('a file that is itself gzip stays as it is', async (t) => {
    const file = gzipSync('k\r\n');
    const baseUrl = await serve(t, (_, response) => response.setHeader('content-type', 'application/gzip').end(file));
    assert.deepEqual(await buffer((await httpArtifacts({ baseUrl }).download('a')).body), file);
  });

  it('Next.js, known to drop it, gets plain bytes that any client can read', async (t) => {
    const { artifact, file, handler } = await behindProxy(t);
    const request = new Request(`http://backend/download?id=${artifact.id}`, {
      headers: { 'accept-encoding': 'gzip' },
    });
    const response = await handler(Object.assign(request, { nextUrl: new URL(request.url) }));
    assert.ok(file.equals(await buffer(response.body)));
  });
});

describe('a download fails', () => {
  const flipLastByte = (bytes) => Buffer.concat([bytes.subarray(0, -1), Buffer.from('?')]);

  it('when one byte differs, known from the header or from the reference', async (t) => {
    const { file, download, proxy } = await behindProxy(t, (answer) => replaceBody(answer, flipLastByte(file)));
    await assert.rejects(download({}), { reason: 'altered' });
    proxy.change = (answer) => (replaceBody(answer, flipLastByte(file)), dropOurHeaders(answer));
    await assert.rejects(download(), { reason: 'altered' });
  });

  it('when a resumed body goes on with other bytes', async (t) => {
    const { download } = await behindProxy(t, (answer, count) =>
      count === 1 ? cut(answer) : replaceBody(answer, flipLastByte(answer.body)),
    );
    await assert.rejects(download(), { reason: 'altered' });
  });

  describe('with no checksum to go by', () => {
    for (const [name, change] of Object.entries({
      'when the body is longer': (answer, file) => replaceBody(answer, Buffer.concat([file, Buffer.from('<p>')])),
      'when the body is cut and its length is made to fit': (answer, file) => {
        replaceBody(answer, file.subarray(0, 999));
        drop(answer, 'etag');
        announceLength(answer);
      },
      'when a login page is not called HTML': (answer) => {
        Object.assign(answer, { status: 200, headers: {}, body: Buffer.from('Sign in') });
        announceLength(answer);
      },
      'when the first body is in an encoding that is not named': (answer, file) =>
        answer.status === 200 && replaceBody(answer, brotliCompressSync(file)),
      'when a range is labelled right and starts elsewhere': (answer, file) =>
        answer.status === 200 ? cut(answer) : replaceBody(answer, file.subarray(0, answer.body.length)),
    })) {
      it(name, async (t) => {
        const { artifact, file, download } = await behindProxy(t, (answer) => {
          change(answer, file);
          dropOurHeaders(answer);
        });
        await assert.rejects(download({ sizeBytes: artifact.sizeBytes }), { name: 'ArtifactError' });
      });
    }
  });

  it('when the answer is a success that is not the whole file, and no size is known', async (t) => {
    const { download, proxy } = await behindProxy(t);
    for (const [status, headers] of [[202], [206], [200, { 'content-type': 'Text/HTML' }]]) {
      proxy.change = (answer) => Object.assign(answer, { status, headers, body: 'Wait' });
      await assert.rejects(download({}), { reason: 'server' });
    }
  });
});

it('no mix of changes gives other bytes than the file', async (t) => {
  const { file, download, proxy } = await behindProxy(t);
  const changes = [
    cut,
    dropEncoding,
    dropOurHeaders,
    (answer) => (answer.body = gzipSync(answer.body)),
    (answer) => (answer.body = Buffer.from(answer.body).reverse()),
    (answer) => (answer.body = Buffer.concat([answer.body, answer.body])),
    (answer) => (answer.headers['x-artifact-size'] = answer.body.length),
    (answer) => replaceBody(answer, file),
    (answer) => replaceBody(answer, file.toString().replaceAll('\r\n', '\n\n')),
  ];
  const answers = fc.array(fc.array(fc.constantFrom(...changes), { maxLength: 3 }), { minLength: 1, maxLength: 2 });
  const outcomes = new Set();
  const property = fc.asyncProperty(answers, async (plan) => {
    proxy.change = (answer) => plan.shift()?.forEach((change) => change(answer));
    const outcome = await download().then(
      (bytes) => (bytes.equals(file) ? 'the file' : 'other bytes'),
      (error) => error.name,
    );
    outcomes.add(outcome);
    return outcome !== 'other bytes';
  });
  await fc.assert(property, { seed: 10, numRuns: 40 });
  assert.deepEqual([...outcomes].sort(), ['ArtifactError', 'the file']);
});

describe('30 seconds of silence', () => {
  /** Makes the wait for a byte, and no other, a hundred times shorter. */
  function hurry(t) {
    const { setTimeout: wait } = globalThis;
    t.mock.method(globalThis, 'setTimeout', (run, ms, ...rest) => wait(run, ms === 30_000 ? 300 : ms, ...rest));
  }
  const stall = (answer) => (cut(answer), (answer.staysOpen = true));
  const neverAnswer = (answer) => Object.assign(answer, { status: undefined, staysOpen: true });
  const options = { timeout: 10_000 };

  it('in a body, and then before an answer, resumes the download', options, async (t) => {
    const { file, download } = await behindProxy(t, (answer, count) => [stall, neverAnswer][count - 1]?.(answer));
    hurry(t);
    assert.ok(file.equals(await download()));
  });

  it('fails a download that cannot resume, and a preview', options, async (t) => {
    const { artifact, source, download, proxy } = await behindProxy(
      t,
      (answer) => (stall(answer), drop(answer, 'etag')),
    );
    hurry(t);
    await assert.rejects(download(), { reason: 'incomplete' });
    await assert.rejects(source.preview(artifact.id, { limit: 30 }), { reason: 'network' });
    proxy.change = neverAnswer;
    await assert.rejects(download(), { reason: 'network' });
  });
});
