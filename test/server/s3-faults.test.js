import assert from 'node:assert/strict';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { nameArtifact } from '../../src/artifacts/store/names.ts';
import { s3Store } from '../../src/server/index.ts';
import { bulkyRows, serve, withShorthands } from '../support/stores.js';

const credentials = { accessKeyId: 'id', secretAccessKey: 'secret' };
const storeOn = async (t, listener) => s3Store({ endpoint: await serve(t, listener), bucket: 'results', credentials });

test('a bucket in another region is an error in the service’s own words', async (t) => {
  const xml = '<Error><Code>PermanentRedirect</Code><Message>Use the right endpoint</Message></Error>';
  const store = await storeOn(t, (_, response) => response.writeHead(301).end(xml));
  await assert.rejects(withShorthands(store).write({ rows: [] }), /301 PermanentRedirect Use the right endpoint/);
});

test('a read that is never answered fails at the time limit, and a slow one does not', async (t) => {
  let onRequest;
  const store = await storeOn(t, (_, response) => onRequest(response));
  const read = () => store.read({ scope: 'a', id: nameArtifact('query').id }, { start: 0, end: 2 });
  t.mock.timers.enable({ apis: ['setTimeout'] });

  onRequest = () => t.mock.timers.tick(30_000);
  await assert.rejects(read(), /did not answer in time/);

  let slow;
  onRequest = (response) => (slow = response).writeHead(206).write('a');
  const body = await read();
  t.mock.timers.tick(30_000);
  slow.end('b');
  assert.equal(await new Response(body).text(), 'ab');
});

/** Enough of S3 for one multipart upload. `fault(step, count)` may give `[status, body]` in place of the answer. */
async function uploadWith(t, fault) {
  const counts = {};
  const store = await storeOn(t, async (request, response) => {
    await buffer(request);
    const { method, url } = request;
    const isCompletion = method === 'POST' && url.includes('uploadId');
    const step = isCompletion ? 'complete' : url.includes('partNumber=1') ? 'part' : method;
    const usual = {
      complete: '<CompleteMultipartUploadResult><Key>k</Key></CompleteMultipartUploadResult>',
      POST: '<InitiateMultipartUploadResult><UploadId>u</UploadId></InitiateMultipartUploadResult>',
      GET: '<ListBucketResult/><ListVersionsResult/><ListMultipartUploadsResult/>',
    };
    counts[step] = (counts[step] ?? 0) + 1;
    const [status, body] = fault(step, counts[step]) || [step === 'HEAD' ? 404 : 200, usual[step]];
    response.writeHead(status, { etag: '"e"' }).end(body);
  });
  await withShorthands(store).write({ rows: bulkyRows(9000) });
  return counts;
}

const refusal = (status, code) => [status, `<Error><Code>${code}</Code></Error>`];

for (const [name, step, answer] of [
  ['an error inside a 200', 'complete', refusal(200, 'InternalError')],
  ['a 200 that ends before its result', 'complete', [200, '  ']],
  ['RequestTimeout', 'part', refusal(400, 'RequestTimeout')],
]) {
  test(`${name} is retried`, async (t) => {
    const counts = await uploadWith(t, (at, count) => at === step && count === 1 && answer);
    assert.equal(counts[step], 2);
  });
}

test('an upload whose completion succeeded unheard stands', async (t) => {
  const answers = [refusal(502, 'BadGateway'), refusal(404, 'NoSuchUpload')];
  await uploadWith(t, (step) => (step === 'complete' && answers.shift()) || (step === 'HEAD' && [200]));
  assert.deepEqual(answers, []);
});

test('SlowDown is waited out for seconds', async (t) => {
  let endsAt;
  const isSlow = () => performance.now() < (endsAt ??= performance.now() + 2500);
  const counts = await uploadWith(t, (step) => step === 'part' && isSlow() && refusal(503, 'SlowDown'));
  assert.ok(counts.part > 2 && counts.part < 8, `${counts.part} attempts`);
});

test('a full service says so, and is not asked again', async (t) => {
  let attempts = 0;
  const writing = uploadWith(t, (step) => step === 'part' && ++attempts && refusal(507, 'XMinioStorageFull'));
  await assert.rejects(writing, /storage is full/);
  assert.equal(attempts, 1);
});
