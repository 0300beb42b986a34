import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { streamSimple as newStream } from '@earendil-works/pi-ai/compat';
import { Agent as OldAgent, streamProxy } from '@mariozechner/pi-agent-core';
import { streamSimple as oldStream } from '@mariozechner/pi-ai';
import { model, tool } from '../support/agent.js';
import { onBothPis } from '../support/both-pis.js';
import { conversationOf } from '../support/conversation.js';
import { listen } from '../support/page.js';

const event = (data) => `data: ${JSON.stringify(data)}\n\n`;
const chunk = (delta, finish_reason = null) => event({ id: 'c', choices: [{ index: 0, delta, finish_reason }] });
const call = (json) => chunk({ tool_calls: [{ index: 0, id: 'c1', function: { name: 'sql', arguments: json } }] });
const end = (reason) => `${chunk({}, reason)}data: [DONE]\n\n`;

const bodies = [];
const server = await listen((request, response) => {
  request.resume();
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(bodies.shift() ?? chunk({ content: 'Done' }) + end('stop'));
});
after(server.close);

const CUT = '{"sql":"DELETE FROM calls WHERE id = 12';

async function answer(Agent, body, streamFn) {
  const ran = [];
  bodies.push(body);
  const tools = [tool('sql', ({ sql }) => (ran.push(sql), 'OK'))];
  const initialState = { model: { ...model, api: 'openai-completions', baseUrl: server.url }, tools };
  const agent = new Agent({ initialState, streamFn, getApiKey: () => 'none' });
  // Nothing observes it, as for a chat that was swapped away.
  conversationOf(agent);
  await agent.prompt('Go');
  return { ran, reply: agent.state.messages.find(({ role }) => role === 'assistant'), agent };
}

onBothPis(describe, 'a reply that was cut off', (_, Agent) => {
  const streams = Agent === OldAgent ? [undefined, (...args) => oldStream(...args)] : [newStream];
  for (const streamFn of streams) {
    const ask = (body) => answer(Agent, body, streamFn);
    const kind = streamFn ? 'the host’s stream' : 'the default stream';

    test(`runs no half-written call, however it ends, on ${kind}`, async () => {
      for (const body of [
        call(CUT),
        call(CUT) + end('tool_calls'),
        call('{"sql":"x","ids":[1,2') + end('stop'),
        call(''),
      ]) {
        const { ran, reply } = await ask(body);
        assert.deepEqual([ran, reply.stopReason], [[], 'error'], body);
      }
    });

    test(`tells the model of a call that the length limit cut, on ${kind}`, async () => {
      const { ran, agent } = await ask(call(CUT) + end('length'));
      assert.deepEqual(ran, []);
      assert.match(agent.state.messages.find(({ isError }) => isError).content[0].text, /limit/);
    });

    test(`shows text without a finish reason as broken off, and keeps it, on ${kind}`, async () => {
      const { reply } = await ask(chunk({ content: 'The total is 12' }));
      assert.deepEqual([reply.stopReason, reply.content[0].text], ['error', 'The total is 12']);
    });

    test(`runs a whole call, also with braces or a raw line break in its text, on ${kind}`, async () => {
      const { ran } = await ask(call('{"sql":"a {[\\" \nb"}') + end('stop'));
      assert.deepEqual(ran, ['a {[" \nb']);
    });
  }
});

test('pi 0.73’s proxy stream ends when its connection does', async () => {
  const body = [
    { type: 'start' },
    { type: 'text_start', contentIndex: 0 },
    { type: 'text_delta', contentIndex: 0, delta: 'Hal' },
  ];
  const streamFn = (chosen, context, { signal }) =>
    streamProxy(chosen, context, { signal, proxyUrl: server.url, authToken: 't' });
  const { reply } = await answer(OldAgent, body.map(event).join(''), streamFn);
  assert.deepEqual([reply.stopReason, reply.content[0].text], ['error', 'Hal']);
});
