import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setImmediate as tick } from 'node:timers/promises';
import { assistant, LiveReply, model, tool, toolCall, toolResult, user } from '../support/agent.js';
import { onBothPis } from '../support/both-pis.js';
import { branchesOf, conversationOf, regenerate, send, shown, textsOf } from '../support/conversation.js';

async function until(condition) {
  while (!condition()) await tick();
}

const lastRequest = ({ script }) => script.requests.at(-1).messages.filter(({ role }) => role !== 'system');

onBothPis(describe, 'the pi driver', (agentOf) => {
  function observed(options) {
    const agent = agentOf(options);
    const conversation = conversationOf(agent);
    const changes = [];
    conversation.subscribe((change) => changes.push(change));
    return { agent, conversation, changes };
  }

  test('takes an equal copy of the transcript for no change, even while a question is open', async () => {
    const replies = ['A', 'B', toolCall('drop'), 'Done'];
    const { agent, conversation } = observed({ replies, tools: [tool('drop', () => 'Dropped')] });
    conversation.approvals.required = ['drop'];
    await send(agent, 'Q');
    await regenerate(agent, 'A');
    const run = send(agent, 'Drop');
    await until(() => conversation.status === 'waiting');
    agent.state.messages = JSON.parse(JSON.stringify(agent.state.messages));
    conversation.sync(true);
    conversation.answer('drop', 'approve');
    await run;
    assert.deepEqual(branchesOf(agent), ['Q,A', '*Q,B,Drop,,Dropped,Done']);
  });

  test('records a result when its tool ends, and leaves the agent’s transcript in the order of the calls', async () => {
    let finish;
    const tools = [tool('slow', () => new Promise((resolve) => (finish = resolve))), tool('quick', () => 'Quick')];
    const { agent, conversation, changes } = observed({
      replies: [[toolCall('slow'), toolCall('quick')], 'End'],
      tools,
    });
    const run = send(agent, 'Go');
    await until(() => conversation.path.length === 3);
    finish('Slow');
    await run;
    assert.deepEqual([branchesOf(agent), shown(agent)], [['*Go,,Quick,Slow,End'], 'Go,,Slow,Quick,End']);
    assert.ok(changes.every(({ number }, index) => index === 0 || number === changes[index - 1].number + 1));
  });

  test('tells apart calls that share an id', async () => {
    const calls = ['a', 'b'].map((name) => toolCall('echo', { name }, ''));
    const { agent, conversation } = observed({ replies: [calls, 'End'], tools: [tool('echo', ({ name }) => name)] });
    conversation.approvals.required = ['*'];
    const run = send(agent, 'Go');
    await until(() => conversation.progress.asking.size === 2);
    const [first, second] = conversation.progress.asking;
    conversation.answer(second, 'approve');
    conversation.answer(first, 'deny');
    await run;
    assert.match(shown(agent), /^Go,,The user denied.*,b,End$/);
  });

  test('has the stopped text in the request after “Go on”', async () => {
    const reply = new LiveReply().write('Once upon ').add(toolCall('half'));
    const { agent, conversation } = observed({ replies: [reply, 'a time'] });
    const run = send(agent, 'Tell');
    await until(() => conversation.progress.reply);
    conversation.stop();
    await run;
    await send(agent, 'Go on');
    const { content, stopReason } = lastRequest(agent)[1];
    assert.deepEqual([content, stopReason], [[{ type: 'text', text: 'Once upon' }], 'stop']);
    assert.equal(agent.state.messages.findLast(({ errorMessage }) => errorMessage).stopReason, 'aborted');
  });

  test('sends a transcript with malformed messages in a form that pi can read', async () => {
    const messages = [user('Q'), { role: 'assistant', content: null }, { role: 'assistant', content: 'Text' }];
    const { agent } = observed({ messages, replies: ['A'] });
    await send(agent, 'Next');
    assert.deepEqual(textsOf(lastRequest(agent)), ['Q', '', 'Text', 'Next']);
    assert.ok(
      lastRequest(agent).every(({ role, content, usage }) => Array.isArray(content) && (role === 'user' || usage)),
    );
  });

  test('makes no request after Stop, even if the stream function ignores its signal', async () => {
    let finish;
    const tools = [tool('slow', () => new Promise((resolve) => (finish = resolve)))];
    const { agent, conversation } = observed({ replies: [toolCall('slow')], tools });
    const run = send(agent, 'Go');
    await until(() => finish);
    conversation.stop();
    finish('Late');
    await run;
    assert.equal(agent.script.requests.length, 1);
  });

  test('leaves the oldest images out of a request that has too many', async () => {
    const image = (n) => ({ type: 'image', data: `${n}`, mimeType: 'image/png' });
    const messages = [0, 1, 2].flatMap((n) => [
      user(image(n)),
      assistant(toolCall('t')),
      toolResult('t', image(n + 10)),
    ]);
    const limited = { ...model, inputLimits: { images: { maxPerRequest: 3 } } };
    const { agent } = observed({ messages, replies: ['A'], state: { model: limited } });
    await send(agent, 'Q');
    const imagesIn = (list) => list.flatMap(({ content }) => [...content].flatMap(({ data }) => data ?? []));
    assert.deepEqual(imagesIn(lastRequest(agent)), ['11', '2', '12']);
    assert.equal(imagesIn(agent.state.messages).length, 6);
  });

  test('lets the host call the agent’s stream function for its own ends', async () => {
    const { agent } = observed({ messages: [user('Q')], replies: ['Title'] });
    const context = { messages: [user('Name this chat')] };
    await (agent.streamFunction ?? agent.streamFn)(model, context, new AbortController()).result();
    assert.deepEqual(textsOf(lastRequest(agent)), ['Name this chat']);
  });

  test('refuses to run a session that cannot hold back a tool, and asks one without a stream for no key', async () => {
    const agent = agentOf({ replies: [toolCall('drop')], tools: [tool('drop', () => assert.fail('It ran'))] });
    const methods = ['subscribe', 'prompt', 'continue', 'abort', 'waitForIdle', 'clearAllQueues'];
    const session = {
      state: agent.state,
      ...Object.fromEntries(methods.map((name) => [name, agent[name].bind(agent)])),
    };
    const conversation = conversationOf(session);
    conversation.subscribe(() => {});
    conversation.driver.useCredentials({ keys: { get: async () => undefined } });
    assert.deepEqual([await conversation.driver.missingKey(), conversation.capabilities.keys], [undefined, false]);

    conversation.approvals.required = ['drop'];
    await assert.rejects(send(session, 'Go'), { reason: 'no-approval' });
    await session.prompt(user('Go'));
    assert.ok(!agent.state.messages.some(({ role }) => role === 'toolResult'));
  });
});
