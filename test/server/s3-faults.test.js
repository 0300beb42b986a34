import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nameArtifact } from '../../src/artifacts/store/names.ts';
import { s3Store } from '../../src/server/index.ts';
import { serve, withShorthands } from '../support/stores.js';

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
