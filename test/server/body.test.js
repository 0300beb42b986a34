import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { test } from 'node:test';
import { readJson } from '../../src/server/http/body.ts';
import { endpoint } from '../../src/server/http/endpoint.ts';
import { nodeListener } from '../../src/server/http/node.ts';
import { serve } from '../support/stores.js';

const headers = { 'content-type': 'application/json' };
const echo = nodeListener(
  endpoint({ authorize: () => 'a' }, ['POST'], async (request) => Response.json(await readJson(request, 100))),
);

test('a request body must be JSON in UTF-8, and say so', async (t) => {
  const origin = await serve(t, echo);
  const post = (body, init) => fetch(origin, { method: 'POST', headers, body, ...init });
  assert.deepEqual(await (await post('["東京"]')).json(), ['東京']);
  assert.equal((await post('{}', { headers: { 'content-type': 'text/plain' } })).status, 415);
  for (const body of ['{', '', Buffer.from([0x22, 0xff, 0x22])]) assert.equal((await post(body)).status, 400);
});

test('a body over the limit is refused before it has all been sent', async (t) => {
  const origin = await serve(t, echo);
  for (const announced of [{ 'content-length': 1e9 }, {}]) {
    const upload = request(origin, { method: 'POST', headers: { ...headers, ...announced } });
    upload.write(' '.repeat(101));
    const [response] = await once(upload, 'response');
    assert.equal(response.statusCode, 413);
    response.destroy();
  }
});
