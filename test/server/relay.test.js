import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { streamProxy as newProxy } from '@earendil-works/pi-agent-core';
import { streamSimple as newProviderStream } from '@earendil-works/pi-ai/api/openai-completions';
import { streamSimple as newStream } from '@earendil-works/pi-ai/compat';
import { getCurrentSystemPrompt, getCurrentTools } from '@earendil-works/pi-ai/utils/transcript';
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

const SERVERS = {
  'pi 0.73': { streamFn: oldStream },
  'pi 1.x with a model of its own': { streamFn: newStream },
  'pi 1.x with a listed model': { streamFn: newStream, type: 'chat' },
  'a provider of pi 1.x': { streamFn: newProviderStream, type: 'chat' },
};

for (const [server, { streamFn, type }] of Object.entries(SERVERS)) {
  const relayTo = async (t, provided) => {
    const handler = relayHandler({ authorize, models: [{ ...provided, type }], streamFn, getApiKey: () => 'k3y' });
    return relayStream({ baseUrl: await serve(t, handler), headers });
  };

  for (const [page, Agent] of Object.entries(AGENTS)) {
    test(`a ${page} page keeps its system prompt and tools through a relay on ${server}`, async (t) => {
      const provider = await mockProvider(t);
      const initialState = { model, tools: [tool('add', () => '2')], systemPrompt: 'Be brief.' };
      const agent = new Agent({ initialState, streamFn: await relayTo(t, provider.model) });
      await agent.prompt('Go');
      agent.state.tools = [tool('subtract', () => '0')];
      await agent.prompt('Again');

      const sent = [provider.requests[0], provider.requests.at(-1)].map(({ body }) => [
        body.messages.filter(({ role }) => role === 'system').map(({ content }) => content),
        body.tools?.map((each) => each.function.name),
      ]);
      assert.deepEqual(sent, [
        [['Be brief.'], ['add']],
        [['Be brief.'], ['subtract']],
      ]);
    });
  }

  const cutCall = { index: 0, id: 'c1', function: { name: 'run', arguments: '{"sql":"DELETE WHERE id = 12' } };
  for (const [fault, choice] of Object.entries({
    'closes with no finish reason': { delta: { content: 'Half' } },
    'ends inside a tool call': { delta: { tool_calls: [cutCall] }, finish_reason: 'tool_calls' },
  })) {
    test(`a relay on ${server} reports a provider that ${fault}`, async (t) => {
      const provider = await listen((_, response) =>
        response.setHeader('content-type', 'text/event-stream').end(sse({ id: 'r', choices: [choice] })),
      );
      t.after(provider.close);
      const stream = await relayTo(t, { ...model, api: 'openai-completions', baseUrl: provider.url });
      const { stopReason, content } = await stream(model, { messages: [] }).result();
      assert.deepEqual([stopReason, content.length], ['error', 1]);
    });
  }
}

test('system messages add up to the prompt and tools that pi 1.x makes of them', async (t) => {
  const declared = (name, description) => ({ name, description, parameters: {} });
  const blocks = ['One', 'Two'].map((text) => ({ type: 'text', text }));
  const messages = [
    { role: 'system', content: blocks, sections: { a: 'A', b: 'B' }, toolsAdded: [declared('x'), declared('y')] },
    { role: 'user', content: 'Go' },
    { role: 'system', content: '', sections: { a: null, c: 'C' }, toolsRemoved: [{ name: 'x' }] },
    { role: 'system', content: 'More', sections: { b: 'New' }, toolsAdded: [declared('y', 'New')] },
  ].map((message) => ({ ...message, timestamp: 1 }));
  const streamFn = t.mock.fn(scriptedStream(['Done']));
  const { baseUrl } = await scriptedRelay(t, [], { streamFn });
  await relayStream({ baseUrl, headers })(model, { messages }).result();
  assert.deepEqual(streamFn.mock.calls[0].arguments[1], {
    systemPrompt: getCurrentSystemPrompt(messages),
    tools: getCurrentTools(messages),
    messages: [messages[1]],
  });
});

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
  const { sessionId, signal, onResponse, ...rest } = requests[0].options;
  assert.deepEqual(rest, { temperature: 0, maxTokens: model.maxTokens, apiKey: undefined });
  assert.ok(signal instanceof AbortSignal && onResponse instanceof Function);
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

test('onError hears of a reply that failed, without its key, and not of one that was stopped', async (t) => {
  const errors = [];
  const replies = ['error', 'aborted'].map((stopReason) =>
    assistant([], { stopReason, errorMessage: '401 sk-secret' }),
  );
  const options = { getApiKey: () => 'sk-secret', onError: (error) => errors.push(error.message) };
  const { baseUrl } = await scriptedRelay(t, [...replies, 'Fine'], options);
  for (let count = 0; count < 3; count++) await (await post(baseUrl)).text();
  assert.deepEqual(errors, [`The model scripted/${model.id} failed: 401 [key]`]);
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
