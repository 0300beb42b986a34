import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { textOf } from '../../src/chat/messages.ts';
import { askUserTool } from '../../src/tools/index.ts';
import { tool, toolCall } from '../support/agent.js';
import { onBothPis } from '../support/both-pis.js';
import { conversationOf, send, whenAsked } from '../support/conversation.js';

const REGION = { question: 'Which region?', choices: ['EMEA', 'APAC'] };
const FORM = {
  question: 'About the report',
  fields: [
    { name: 'from', label: 'From', type: 'date' },
    { name: 'top', label: 'Rows', type: 'integer', optional: true },
    { name: 'parts', label: 'Parts', choices: ['Sales', 'Costs'], multiple: true },
  ],
};

onBothPis(describe, 'ask_user', (scriptedAgent) => {
  function start(calls, tools = []) {
    const agent = scriptedAgent({ tools: [askUserTool(), ...tools], replies: [calls, 'Thanks'] });
    const conversation = conversationOf(agent);
    conversation.subscribe(() => undefined);
    return { agent, conversation, done: send(agent, 'Go') };
  }
  const ask = (args, id = 'q') => toolCall('ask_user', args, id);
  const results = (agent) => agent.state.messages.filter(({ role }) => role === 'toolResult');

  it('waits for a choice and gives it to the model', async () => {
    const { agent, conversation, done } = start([ask(REGION)]);
    await whenAsked(conversation);
    conversation.answer('q', { values: { answer: 'APAC' } });
    await done;
    assert.equal(textOf(agent.script.requests[1].messages.at(-1)), '{"answer":"APAC"}');
    assert.deepEqual(results(agent)[0].details, { userAnswer: 'APAC' });
  });

  it('asks again until the answer fits the form, and drops what was not asked', async () => {
    const { agent, conversation, done } = start([ask(FORM)]);
    const good = { from: '2030-02-28', parts: ['Costs', 'Tax'] };
    const bad = [{ from: '2030-02-30' }, { top: 1.5 }, { parts: [] }, { parts: 'Costs' }, { parts: [{}] }];
    for (const answer of ['approve', 'always', null, {}, ...bad.map((each) => ({ values: { ...good, ...each } }))]) {
      await whenAsked(conversation);
      conversation.answer('q', answer);
    }
    await whenAsked(conversation);
    conversation.answer('q', { values: { ...good, admin: true } });
    await done;
    assert.deepEqual(JSON.parse(textOf(results(agent)[0])), { answers: good });
  });

  it('tells the model of a skip, and holds back the rest of the batch until then', async () => {
    let ran = false;
    const other = tool('other', () => String((ran = true)));
    const { agent, conversation, done } = start([toolCall('other'), ask(REGION)], [other]);
    await whenAsked(conversation);
    assert.equal(ran, false);
    conversation.answer('q', 'deny');
    await done;
    assert.deepEqual([ran, results(agent)[1].isError], [true, false]);
    assert.match(textOf(results(agent)[1]), /"skipped":true/);
  });

  it('returns a question that makes no sense to the model, unasked', async () => {
    const twice = { question: 'Q', fields: [FORM.fields[0], FORM.fields[0]] };
    const { agent, done } = start([ask(twice, 'a'), ask({ question: ' ' }, 'b'), ask({ ...FORM, ...REGION }, 'c')]);
    await done;
    assert.deepEqual(
      results(agent).map(({ isError }) => isError),
      [true, true, true],
    );
    assert.match(textOf(results(agent)[0]), /names must differ/);
  });

  it('takes an answer after a restart, and stops while asking', async () => {
    const first = start([ask(REGION)]);
    await whenAsked(first.conversation);
    const { tree, progress } = first.conversation;
    const stored = JSON.parse(JSON.stringify({ entries: tree.entries, id: tree.leafId, snapshot: progress.snapshot }));
    first.conversation.stop();
    await first.done;
    assert.equal(first.conversation.status, 'idle');

    const agent = scriptedAgent({ tools: [askUserTool()], replies: ['Thanks'] });
    const conversation = conversationOf(agent);
    conversation.subscribe(() => undefined);
    conversation.load(stored.entries, { leaf: stored });
    conversation.progress.snapshot = stored.snapshot;
    conversation.answer('q', { values: { answer: 'EMEA' } });
    conversation.progress.snapshot = JSON.parse(JSON.stringify(conversation.progress.snapshot));
    await conversation.run();
    assert.equal(textOf(results(agent)[0]), '{"answer":"EMEA"}');
  });

  it('fails at once where no chat can show it', async () => {
    const agent = scriptedAgent({ tools: [askUserTool()], replies: [[ask(REGION)], 'Then I ask here'] });
    await agent.prompt('Go');
    assert.match(textOf(results(agent)[0]), /could not be shown/);
  });
});
