import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { streamProxy as newProxy } from '@earendil-works/pi-agent-core';
import { streamSimple as newStream } from '@earendil-works/pi-ai/compat';
import { streamProxy as oldProxy } from '@mariozechner/pi-agent-core';
import { streamSimple as oldStream } from '@mariozechner/pi-ai';
import fc from 'fast-check';
import { relayHandler } from '../../src/server/index.ts';
import { ReplyBuilder } from '../../src/agents/relay/reply.ts';
import { relayStream } from '../../src/tools/index.ts';
import { assistant, LiveReply, model, scriptedStream, tool, toolCall } from '../support/agent.js';
import { AGENTS, authorize, serve } from '../support/backend.js';
import { listen } from '../support/page.js';
import { until } from '../support/stores.js';

const headers = { 'x-token': 'a' };
const PI = {
  'pi 0.73': { streamSimple: oldStream, streamProxy: oldProxy },
  'pi 1.x': { streamSimple: newStream, streamProxy: newProxy },
};
const sse = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');

async function scriptedRelay(t, replies, options) {
  const streamFn = scriptedStream(replies);
  const baseUrl = await serve(t, relayHandler({ authorize, models: [model], streamFn, ...options }));
  return { baseUrl, requests: streamFn.requests };
}

/** An OpenAI-compatible provider that calls a tool, then answers. */
async function mockProvider(t) {
  const requests = [];
  const server = await listen(async (request, response) => {
    const body = await json(request);
    requests.push({ url: request.url, headers: request.headers, body });
    const call = { index: 0, id: 'c1', type: 'function', function: { name: 'add', arguments: '{"a":' } };
    const [deltas, reason] =
      body.messages.at(-1).role === 'tool'
        ? [[{ reasoning_content: 'Easy.' }, { content: '答案' }, { content: ' is 2' }], 'stop']
        : [[{ tool_calls: [call] }, { tool_calls: [{ index: 0, function: { arguments: '1}' } }] }], 'tool_calls'];
    const last = { choices: [{ delta: {}, finish_reason: reason }], usage: { prompt_tokens: 7, completion_tokens: 3 } };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`${sse(...deltas.map((delta) => ({ choices: [{ delta }] })), last)}data: [DONE]\n\n`);
  });
  t.after(server.close);
  return { requests, model: { ...model, api: 'openai-completions', baseUrl: `${server.url}/v1` } };
}

for (const [version, Agent] of Object.entries(AGENTS)) {
  const { streamSimple, streamProxy } = PI[version];
  const agentWith = (streamFn, state) => new Agent({ initialState: { model, ...state }, streamFn });
  const agentAt = (baseUrl, state) => agentWith(relayStream({ baseUrl, headers }), state);
  const proxyAt = (proxyUrl) => (model, context, options) =>
    streamProxy(model, context, { ...options, proxyUrl, authToken: 'a' });
  const bearer = (request) => request.headers.get('authorization') ?? authorize(request);

  for (const [client, streamAt] of Object.entries({
    relayStream: (baseUrl) => relayStream({ baseUrl, headers }),
    streamProxy: proxyAt,
  })) {
    test(`${version}: ${client} carries a run with a tool call to the server's own model and key`, async (t) => {
      const provider = await mockProvider(t);
      const options = { authorize: bearer, models: [provider.model], streamFn: streamSimple, getApiKey: () => 'k3y' };
      const baseUrl = await serve(t, relayHandler(options));
      const asked = { ...provider.model, baseUrl: `${provider.model.baseUrl}/from-the-page` };
      const tools = [tool('add', ({ a }) => String(a + 1))];
      const agent = agentWith(streamAt(baseUrl), { model: asked, tools, systemPrompt: 'Be brief.' });
      await agent.prompt('Go');

      const [result, reply] = agent.state.messages.slice(-2);
      assert.equal(result.content[0].text, '2');
      assert.deepEqual(
        reply.content.map((block) => block.text ?? block.thinking),
        ['Easy.', '答案 is 2'],
      );
      assert.deepEqual([reply.stopReason, reply.usage.input, reply.usage.output], ['stop', 7, 3]);
      const [{ url, headers, body }] = provider.requests;
      assert.deepEqual([url, headers.authorization], ['/v1/chat/completions', 'Bearer k3y']);
      assert.deepEqual([body.messages[0].content, body.tools[0].function.name], ['Be brief.', 'add']);
    });

    test(`${version}: ${client} gets the arguments of a call that came without deltas`, async (t) => {
      const { baseUrl } = await scriptedRelay(t, [], {
        authorize: bearer,
        async *streamFn() {
          const partial = assistant(toolCall('add', { a: 1 }));
          for (const type of ['start', 'toolcall_start', 'toolcall_end']) yield { type, contentIndex: 0, partial };
          yield { type: 'done', message: partial };
        },
      });
      const reply = await streamAt(baseUrl)(model, { messages: [] }, {}).result();
      assert.deepEqual(reply.content[0].arguments, { a: 1 });
    });

    test(`${version}: ${client} shows an error when the provider's stream breaks off`, async (t) => {
      const live = new LiveReply().write('Half');
      live.events.end();
      const agent = agentWith(streamAt((await scriptedRelay(t, [live], { authorize: bearer })).baseUrl));
      await agent.prompt('Go');
      const { content, stopReason, errorMessage } = agent.state.messages.at(-1);
      assert.deepEqual([content[0].text, stopReason], ['Half', 'error']);
      assert.match(errorMessage, /broke off/);
    });
  }

  for (const how of ['end', 'destroy']) {
    test(`${version}: a connection that the server ${how}s early gives an error and keeps the text`, async (t) => {
      let cut;
      const server = await listen((_, response) => {
        const text = { contentIndex: 0, delta: 'Half' };
        response.write(sse({ type: 'start' }, { ...text, type: 'text_start' }, { ...text, type: 'text_delta' }));
        cut = () => response[how]();
      });
      t.after(server.close);
      const agent = agentAt(server.url);
      agent.subscribe(({ assistantMessageEvent }) => void (assistantMessageEvent?.type === 'text_delta' && cut()));
      await agent.prompt('Go');
      const { content, stopReason, errorMessage } = agent.state.messages.at(-1);
      assert.deepEqual([content[0].text, stopReason], ['Half', 'error']);
      assert.match(errorMessage, /broke off/);
    });
  }

  test(`${version}: Stop keeps the text and cancels the provider's request`, async (t) => {
    const { baseUrl, requests } = await scriptedRelay(t, [new LiveReply().write('Half')]);
    const agent = agentAt(baseUrl);
    const run = agent.prompt('Go');
    await until(() => agent.state.streamingMessage?.content[0]?.text === 'Half');
    agent.abort();
    await run;
    const { content, stopReason } = agent.state.messages.at(-1);
    assert.deepEqual([content[0].text, stopReason], ['Half', 'aborted']);
    await until(() => requests[0].options.signal.aborted);
  });

  test(`${version}: a refusal is the reply's error`, async (t) => {
    const { baseUrl, requests } = await scriptedRelay(t, [], { models: (scope) => (scope === 'b' ? [model] : []) });
    const agent = agentAt(baseUrl);
    await agent.prompt('Go');
    assert.match(agent.state.messages.at(-1).errorMessage, /403: The model scripted\/scripted is not allowed/);
    assert.equal(requests.length, 0);
  });
}

const post = (baseUrl, body, extra = headers) =>
  fetch(`${baseUrl}/api/stream`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...extra },
    body: JSON.stringify({ model, context: { messages: [] }, ...body }),
  });

test('a page chooses only harmless options, and scopes never share a session id', async (t) => {
  const { baseUrl, requests } = await scriptedRelay(t, ['One', 'Two']);
  const options = {
    temperature: 0,
    maxTokens: 1e9,
    sessionId: 's',
    apiKey: 'own',
    headers: { a: 'b' },
    samplingParams: {},
  };
  for (const token of ['a', 'b']) await (await post(baseUrl, { options }, { 'x-token': token })).text();
  const { sessionId, signal, ...rest } = requests[0].options;
  assert.deepEqual(rest, { temperature: 0, maxTokens: model.maxTokens, apiKey: undefined });
  assert.ok(signal instanceof AbortSignal);
  assert.notEqual(sessionId, requests[1].options.sessionId);
});

test('bad requests are refused before the provider is asked', async (t) => {
  const { baseUrl, requests } = await scriptedRelay(t, [], { maxRequestBytes: 1000 });
  assert.equal((await post(baseUrl, {}, {})).status, 401);
  assert.equal((await post(baseUrl, { context: {} })).status, 400);
  assert.equal((await post(baseUrl, { options: { maxTokens: 'all' } })).status, 400);
  assert.equal((await post(baseUrl, { context: { messages: ['x'.repeat(1000)] } })).status, 413);
  assert.equal(requests.length, 0);
});

test('neither a quoted key nor a thrown error reaches the page', async (t) => {
  const refusal = assistant([], { stopReason: 'error', errorMessage: '401 Incorrect API key: sk-secret' });
  const quoting = await scriptedRelay(t, [refusal], { getApiKey: () => 'sk-secret' });
  assert.match(await (await post(quoting.baseUrl)).text(), /401 Incorrect API key: \[key\]/);

  const onError = t.mock.fn();
  const throwing = await scriptedRelay(t, [], { streamFn: () => Promise.reject(new Error('sk-secret')), onError });
  assert.doesNotMatch(await (await post(throwing.baseUrl)).text(), /sk-secret/);
  assert.equal(onError.mock.calls[0].arguments[0].message, 'sk-secret');
});

test('a key from the environment or from the model’s headers is not quoted either', async (t) => {
  process.env.EXAMPLE_API_KEY = 'from-the-environment';
  t.after(() => delete process.env.EXAMPLE_API_KEY);
  const errorMessage = '401 application/json: from-the-environment, from-the-headers';
  const models = [{ ...model, headers: { Authorization: 'Bearer from-the-headers', accept: 'application/json' } }];
  const { baseUrl } = await scriptedRelay(t, [assistant([], { stopReason: 'error', errorMessage })], { models });
  assert.match(await (await post(baseUrl)).text(), /401 application\/json: \[key\], \[key\]/);
});

test('redacted thinking and signatures arrive whole', async (t) => {
  const content = [{ type: 'thinking', thinking: '', thinkingSignature: 'opaque', redacted: true }];
  const { baseUrl } = await scriptedRelay(t, [assistant(content)]);
  assert.deepEqual((await relayStream({ baseUrl, headers })(model, { messages: [] }).result()).content, content);
});

test('arguments come out the same however their JSON is cut', () => {
  const property = fc.property(
    fc.dictionary(fc.string(), fc.jsonValue()),
    fc.integer({ min: 1, max: 9 }),
    (args, size) => {
      const text = JSON.stringify(args);
      const builder = new ReplyBuilder(model);
      const apply = (type, fields) => builder.apply({ type, contentIndex: 0, ...fields });
      apply('toolcall_start', { id: '1', toolName: 'any' });
      for (let at = 0; at < text.length; at += size) apply('toolcall_delta', { delta: text.slice(at, at + size) });
      assert.equal(JSON.stringify(apply('toolcall_end').toolCall.arguments), text);
    },
  );
  fc.assert(property, { seed: 1 });
});
