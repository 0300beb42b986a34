import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { HttpAgent } from '@ag-ui/client';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import fc from 'fast-check';
import { listArtifacts } from '../../../src/artifacts/extract.ts';
import { readChatFile } from '../../../src/chat/file/read-chat-file.ts';
import { blocksOf, isHidden, textOf } from '../../../src/chat/messages.ts';
import { explainFailure } from '../../../src/models/failure.ts';
import { aguiSession } from '../../../src/remote/index.ts';
import { recoverReply } from '../../../src/storage/chats/other-runs.ts';
import { askUserTool } from '../../../src/tools/index.ts';
import { tool } from '../../support/agent.js';
import { calls, finished, interrupted, never, returns, says, scriptedSession } from '../../support/agui.js';
import { snapshot, started, thinks } from '../../support/agui.js';
import { branchesOf, conversationOf, edit, pass, send, whenAsked } from '../../support/conversation.js';
import { listen } from '../../support/page.js';

/** Each message on a line: what it says, the tools it calls, and how it failed. */
const outline = (session) =>
  session.state.messages
    .filter((message) => !isHidden(message))
    .map((message) => {
      const parts = blocksOf(message).map(
        (block) => block.text ?? (block.name ? `${block.name}()` : `~${block.thinking}`),
      );
      const fault = message.isError || ['error', 'aborted'].includes(message.stopReason);
      return `${message.role[0]}${fault ? '!' : ''} ${parts.join('|')}`.trim();
    });

/** What the last request held, once AG-UI's own schema has accepted every request. */
function lastInput({ inputs }) {
  for (const input of inputs) assert.deepEqual(RunAgentInputSchema.parse(input), input);
  return inputs.at(-1);
}
const rolesSent = (session) => lastInput(session).messages.map(({ role }) => role);
const retry = (session) => conversationOf(session).outbox.retry(pass);
const ok = (id = 'ok') => [says(id, 'OK'), finished()];
const tick = () => new Promise(setImmediate);

async function answer(session, ...answers) {
  const conversation = conversationOf(session);
  for (const given of answers) {
    await whenAsked(conversation);
    conversation.answer([...conversation.progress.asking][0], given);
  }
  await session.waitForIdle();
}

describe('an AG-UI run', () => {
  it('becomes replies and results, with artifacts and usage', async () => {
    const artifact = { id: 'a1', fileName: 'a.csv', rowCount: 2, columns: ['x'], sizeBytes: 9 };
    const usage = [{ inputTokens: 10, cachedInputTokens: 4, outputTokens: 3 }, { outputTokens: 1 }];
    const result = JSON.stringify({ artifact });
    const session = scriptedSession([
      [
        thinks('r', 'Hm'),
        says('a', 'Look'),
        calls('c', 'query'),
        { type: 'NEW_IN_2' },
        null,
        returns('c', result),
        says('b', 'Done'),
        finished({ usage }),
      ],
    ]);
    await send(session, 'Hi');
    assert.deepEqual(outline(session), ['u Hi', 'a ~Hm|Look|query()', `t ${result}`, 'a Done']);
    assert.equal(listArtifacts(session.state.messages)[0].artifact.id, 'a1');
    const { input, output, cacheRead } = session.state.messages.at(-1).usage;
    assert.deepEqual([input, output, cacheRead], [6, 4, 4]);
  });

  it('reads every run of one stream, and does not wait for a stream that stays open', async () => {
    const usage = [{ outputTokens: 2 }];
    const first = [calls('c', 'f'), finished({ usage }), returns('c', 'x'), started];
    const session = scriptedSession([[...first, says('a', 'Done'), finished({ usage }), never], first]);
    await send(session, 'Hi');
    assert.deepEqual(outline(session), ['u Hi', 'a f()', 't x', 'a Done']);
    assert.equal(session.state.messages.at(-1).usage.output, 4);
    await send(session, 'Again');
    assert.match(session.state.messages.at(-1).errorMessage, /broke off/);
  });

  it('keeps a late result with its call', async () => {
    const session = scriptedSession([
      [calls('1', 'slow'), calls('2', 'fast'), returns('2', 'F'), says('a', 'Wait'), returns('1', 'S'), ...ok()],
    ]);
    await send(session, 'Hi');
    assert.deepEqual(outline(session), ['u Hi', 'a slow()|fast()|Wait', 't S', 't F', 'a OK']);
  });

  it('sends back the history that the reference client would', async () => {
    const text = fc.string({ minLength: 1 });
    const step = fc.record({
      thought: fc.option(text),
      text,
      calls: fc.nat(3),
      chunks: fc.boolean(),
      late: fc.boolean(),
    });
    const eventsOf = ({ thought, text, calls: count, chunks, late }, n) => {
      const [parentMessageId, ids] = [`m${n}`, Array.from({ length: count }, (_, at) => `c${n}-${at}`)];
      const sealed = { type: 'REASONING_ENCRYPTED_VALUE', subtype: 'message', entityId: `r${n}`, encryptedValue: 'x' };
      const call = (toolCallId) =>
        chunks
          ? [
              { type: 'TOOL_CALL_CHUNK', toolCallId, toolCallName: 'f', parentMessageId, delta: '{"a":' },
              { type: 'TOOL_CALL_CHUNK', delta: '1}' },
            ]
          : calls(toolCallId, 'f', { a: 1 }, { parentMessageId });
      return [
        thought ? [...thinks(`r${n}`, thought), sealed] : [],
        chunks ? { type: 'TEXT_MESSAGE_CHUNK', messageId: parentMessageId, delta: text } : says(parentMessageId, text),
        late
          ? [ids.map(call), ids.toReversed().map((id) => returns(id, text))]
          : ids.map((id) => [call(id), returns(id, text)]),
      ];
    };
    const property = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 4 }), async (steps) => {
      const events = [steps.map(eventsOf), finished()].flat(5);
      const session = scriptedSession([events, ok()]);
      await send(session, 'Hi');
      await send(session, 'More');
      const sse = [started, ...events].map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
      const judge = new HttpAgent({
        url: '',
        fetch: async () => new Response(sse, { headers: { 'content-type': 'text/event-stream' } }),
      });
      await judge.runAgent();
      assert.deepEqual(lastInput(session).messages.slice(1, -1), judge.messages);

      const restored = scriptedSession([ok()], { messages: lastInput(session).messages.slice(0, -1) });
      await send(restored, 'More');
      assert.deepEqual(lastInput(restored).messages.slice(0, -1), lastInput(session).messages.slice(0, -1));
    });
    await fc.assert(property, { seed: 13, numRuns: 60 });
  });

  it('shows as broken off wherever the stream ends early, and never sends a call without a result', async () => {
    const events = [
      says('a', 'Look'),
      calls('1', 'f', { a: 1 }),
      calls('2', 'f'),
      returns('2', 'x'),
      returns('1', 'y'),
      says('b', 'Done'),
    ].flat();
    for (let length = 0; length <= events.length; length++) {
      const session = scriptedSession([events.slice(0, length), ok()]);
      await send(session, 'Hi');
      assert.match(session.state.messages.at(-1).errorMessage, /broke off/);
      await retry(session);
      const { messages } = lastInput(session);
      const called = messages.flatMap(({ toolCalls = [] }) => toolCalls.map(({ id }) => id));
      assert.deepEqual(messages.flatMap(({ toolCallId }) => toolCallId ?? []).sort(), called);
      assert.equal(called.includes('1'), length >= 6);
      assert.equal(outline(session).at(-1), 'a OK');
    }
  });

  it('stops at once and keeps the text, even if the back end ignores the signal', async () => {
    const session = scriptedSession([[says('a', 'So far').slice(0, 2), never]]);
    const sending = send(session, 'Hi');
    await tick();
    session.abort();
    await sending;
    assert.deepEqual(outline(session), ['u Hi', 'a! So far']);
  });

  it('reports an error, a cancellation, and calls that get no result', async () => {
    const session = scriptedSession([
      [{ type: 'RUN_ERROR', message: 'No credit' }],
      [finished({ outcome: { type: 'cancelled' } })],
      [
        calls('1', 'quiet'),
        calls('2', 'absent'),
        finished({ outcome: { type: 'success', pendingToolCallIds: ['2'] } }),
      ],
    ]);
    for (const text of ['A', 'B', 'C']) await send(session, text);
    const [, failed, , cancelled] = session.state.messages;
    assert.deepEqual([failed.errorMessage, cancelled.stopReason], ['No credit', 'aborted']);
    assert.deepEqual(outline(session).slice(-2), [
      't The agent reported no result for this call.',
      't! This page has no tool named absent.',
    ]);
  });

  it('folds what sub-agents say, and returns it under their ids', async () => {
    const subagentRunId = 's';
    const session = scriptedSession([
      [
        calls('t', 'task'),
        { type: 'SUBAGENT_STARTED', subagentRunId, name: 'Scout', parentToolCallId: 't' },
        says('x', 'Found', { subagentRunId }),
        calls('c', 'search', {}, { subagentRunId }),
        returns('c', 'hit', { subagentRunId }),
        { type: 'SUBAGENT_ERROR', subagentRunId, message: 'Lost' },
        returns('t', 'none'),
        ...ok(),
      ],
      ok('2'),
    ]);
    await send(session, 'Hi');
    assert.deepEqual(outline(session), ['u Hi', 'a task()|~Found|search()', 't none', 't hit', 'a OK']);
    assert.equal(session.state.messages[1].content[1].subagent.error, 'Lost');
    await send(session, 'More');
    const own = lastInput(session).messages.filter((message) => message.subagentRunId === 's');
    assert.deepEqual(
      own.map(({ id }) => id),
      ['x', 'c', 'result-c'],
    );
  });

  it('costs the same for each token of a long reply', async () => {
    const cpuFor = async (count) => {
      const chunk = (type, fields) => Array(count).fill({ type, delta: 'word ', ...fields });
      const call = { toolCallId: 'c', toolCallName: 'f' };
      const opening = { type: 'TOOL_CALL_CHUNK', ...call, delta: '{"a":"' };
      const session = scriptedSession([
        [chunk('TEXT_MESSAGE_CHUNK', { messageId: 'a' }), opening, chunk('TOOL_CALL_CHUNK'), finished()],
      ]);
      const before = process.cpuUsage();
      await send(session, 'Hi');
      return process.cpuUsage(before).user / count;
    };
    const short = await cpuFor(2000);
    assert.ok((await cpuFor(30_000)) < short * 3);
  });
});

describe('history and snapshots', () => {
  const user = (id, content) => ({ id, role: 'user', content });
  const agent = (id, content, toolCalls) => ({ id, role: 'assistant', content, toolCalls });
  const call = (id) => ({ id, type: 'function', function: { name: 'f', arguments: '{}' } });

  it('takes messages with parts, nulls and instructions, and refuses an unknown role', async () => {
    const parts = [
      { type: 'text', text: 'See' },
      { type: 'document', source: { type: 'url', value: 'https://x.test/a.pdf' } },
    ];
    const messages = [
      { id: 'd', role: 'developer', content: 'Be brief' },
      user(1, parts),
      agent('a', null, [call('c')]),
      { id: 't', role: 'tool', toolCallId: 'c', content: '', error: 'Nope' },
      agent('b', 'Sorry', null),
    ];
    const session = scriptedSession([ok()], { messages, threadId: 'mine' });
    assert.deepEqual(outline(session), ['u See|[document] https://x.test/a.pdf', 'a f()', 't! Nope', 'a Sorry']);
    await send(session, 'Hi');
    assert.deepEqual(lastInput(session).messages.slice(0, 2), [messages[0], user('1', parts)]);
    assert.equal(lastInput(session).threadId, 'mine');
    assert.throws(() => scriptedSession([], { messages: [{ role: 'human' }] }), /messages\[0\]/);
  });

  it('changes nothing for a snapshot that agrees, or is behind', async () => {
    const session = scriptedSession([
      ({ messages }) => [
        snapshot(),
        thinks('r', 'Hm'),
        says('a', 'One'),
        snapshot(...messages, agent('a', 'One')),
        finished(),
      ],
      () => [
        snapshot(user('new', 'Hi'), agent('ids', 'One')),
        says('b', 'Two'),
        snapshot(user('new', 'Hi'), agent('ids', 'One'), user('x', 'More'), agent('b', 'Two')),
        finished(),
      ],
    ]);
    await send(session, 'Hi');
    await send(session, 'More');
    assert.deepEqual(branchesOf(session), ['*Hi,One,More,Two']);
    assert.equal(outline(session)[1], 'a ~Hm|One');
  });

  it('takes the snapshot’s version of this run, and keeps the reasoning', async () => {
    const result = { id: 't', role: 'tool', toolCallId: 'c', content: 'Real' };
    const session = scriptedSession([
      ({ messages }) => [
        thinks('r', 'Hm'),
        calls('c', 'f'),
        returns('c', 'Draft'),
        says('a', 'Secret'),
        snapshot(...messages, agent('x', '', [call('c')]), result, agent('y', 'Redacted')),
        finished(),
      ],
      ok(),
    ]);
    const news = [];
    conversationOf(session).subscribe(
      ({ live, entries }) => live && news.push(...entries.map(({ message }) => message.role)),
    );
    await send(session, 'Hi');
    assert.deepEqual(news, ['user', 'assistant', 'toolResult', 'assistant']);
    assert.deepEqual(outline(session), ['u Hi', 'a ~Hm|f()', 't Real', 'a Redacted']);
    assert.equal(branchesOf(session).length, 1);
    await send(session, 'More');
    assert.deepEqual(
      lastInput(session)
        .messages.slice(1, -1)
        .map(({ id }) => id),
      ['r', 'x', 't', 'y'],
    );
  });

  it('keeps earlier turns that a snapshot rewrites as a previous version', async () => {
    const session = scriptedSession([
      ok(),
      ({ messages }) => [snapshot(messages[0], agent('n', 'New'), messages[2]), says('b', 'Two'), finished()],
      ({ messages }) => [snapshot(user('s', 'Summary'), messages.at(-1), agent('c', 'Three')), finished()],
    ]);
    for (const text of ['A', 'B', 'C']) await send(session, text);
    assert.deepEqual(branchesOf(session), ['A,OK,B', 'A,New,B,Two,C', '*Summary,C,Three']);
  });
});

describe('shared state', () => {
  const delta = (...operations) => ({ type: 'STATE_DELTA', delta: operations });

  it('follows snapshots, patches, the host and the branch', async () => {
    const seen = [];
    const session = scriptedSession(
      [
        [{ type: 'STATE_SNAPSHOT', snapshot: { list: [] } }, delta({ op: 'add', path: '/list/-', value: 1 }), ...ok()],
        [delta({ op: 'add', path: '/list/-', value: 3 }), ...ok('2')],
        ok('3'),
      ],
      { onState: (state) => seen.push(state) },
    );
    await send(session, 'A');
    assert.deepEqual(seen, [{ list: [] }, { list: [1] }]);
    session.sharedState = { list: [2] };
    await send(session, 'B');
    assert.deepEqual([lastInput(session).state, session.sharedState], [{ list: [2] }, { list: [2, 3] }]);
    await edit(session, 'B', 'C');
    assert.deepEqual(lastInput(session).state, { list: [1] });
  });

  it('reads no more of the state for many patches than for one', async () => {
    async function readsFor(patches) {
      let reads = 0;
      const state = { type: 'STATE_SNAPSHOT', snapshot: { list: [], large: { toJSON: () => (reads++, 'Large') } } };
      const deltas = Array.from({ length: patches }, (_, value) => delta({ op: 'add', path: '/list/-', value }));
      const seen = [];
      await send(scriptedSession([[state, ...deltas, ...ok()]], { onState: (state) => seen.push(state) }), 'A');
      assert.equal(seen.at(-1).list.length, patches);
      assert.equal(seen.at(-1).large, state.snapshot.large);
      return reads;
    }
    assert.equal(await readsFor(20), await readsFor(1));
  });

  it('fails the run on a patch that does not fit, and applies none of it', async () => {
    for (const path of ['/no/where', '/__proto__/polluted']) {
      const session = scriptedSession([
        [delta({ op: 'add', path: '/a', value: 1 }, { op: 'add', path, value: 1 }), ...ok()],
      ]);
      await send(session, 'A');
      assert.match(session.state.messages.at(-1).errorMessage, /shared state/);
      assert.deepEqual([session.sharedState, {}.polluted], [{}, undefined]);
    }
  });
});

describe('tools in the page', () => {
  const parameters = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] };
  function doubling() {
    const ran = [];
    return { ran, tools: [{ ...tool('double', ({ n }) => (ran.push(n), String(n * 2))), parameters }] };
  }

  it('run only with whole arguments that fit, and the agent goes on', async () => {
    const { ran, tools } = doubling();
    const batch = [calls('1', 'double', { n: 2 }), calls('2', 'double', { n: 'x' }), calls('3', 'double', '{"n":1')];
    const session = scriptedSession([[...batch, finished()], ok()], { tools });
    await send(session, 'Hi');
    assert.deepEqual(ran, [2]);
    const results = lastInput(session).messages.filter(({ role }) => role === 'tool');
    assert.deepEqual(
      results.map(({ error }) => Boolean(error)),
      [false, true, true],
    );
    assert.equal(outline(session).at(-1), 'a OK');
  });

  it('do not run from history, or from a stream that broke off', async () => {
    const { ran, tools } = doubling();
    const toolCalls = [{ id: 'h', type: 'function', function: { name: 'double', arguments: '{"n":1}' } }];
    const messages = [
      { id: 'u', role: 'user', content: 'Hi' },
      { id: 'a', role: 'assistant', toolCalls },
    ];
    const session = scriptedSession([calls('1', 'double', { n: 2 }), ok()], { tools, messages });
    await retry(session);
    await retry(session);
    assert.deepEqual([ran, outline(session).at(-1)], [[], 'a OK']);
  });

  it('wait for approval, which is refused for a tool on the server', async () => {
    const { ran, tools } = doubling();
    const session = scriptedSession(
      [[calls('1', 'double', { n: 1 }), calls('2', 'double', { n: 2 }), finished()], ok()],
      { tools },
    );
    conversationOf(session).approvals.required = ['double'];
    void send(session, 'Hi');
    await answer(session, 'deny', 'approve');
    assert.deepEqual(ran, [2]);
    conversationOf(session).approvals.required = ['*'];
    await assert.rejects(send(session, 'More'), { reason: 'no-approval' });
  });

  it('include ask_user', async () => {
    const session = scriptedSession([[calls('q', 'ask_user', { question: 'Name?' }), finished()], ok()], {
      tools: [askUserTool()],
    });
    void send(session, 'Hi');
    await answer(session, { values: { answer: 'Ada' } });
    assert.equal(lastInput(session).messages.at(-1).content, '{"answer":"Ada"}');
  });

  it('cannot loop for ever', async () => {
    const runs = Array.from({ length: 99 }, (_, n) => [calls(`c${n}`, 'double', { n }), finished()]);
    const session = scriptedSession(runs, doubling());
    await send(session, 'Hi');
    assert.match(session.state.messages.at(-1).errorMessage, /after 50 steps/);
    assert.equal(explainFailure(session.state.messages.at(-1).errorMessage), 'reply.steps');
    assert.equal(session.inputs.length, 50);
  });
});

describe('interrupts', () => {
  const about = (toolCallId) => ({ id: `i${toolCallId}`, reason: 'tool_call', toolCallId });
  const resolved = (interruptId, payload) => ({ interruptId, status: 'resolved', payload });

  it('about calls are approvals, all answered in one request', async () => {
    const session = scriptedSession([
      [calls('1', 'mail'), calls('2', 'mail'), interrupted(about('1'), about('2'))],
      [calls('1', 'mail'), returns('1', 'Sent'), ...ok()],
      ok('2'),
    ]);
    void send(session, 'Hi');
    await answer(session, 'approve', 'deny');
    assert.deepEqual(lastInput(session).resume, [
      resolved('i1', { approved: true }),
      resolved('i2', { approved: false }),
    ]);
    assert.ok(!rolesSent(session).includes('tool'));
    assert.match(outline(session).join(), /^u Hi,a mail\(\)\|mail\(\),t Sent,t! The user denied[^,]*,a OK$/);
    await send(session, 'More');
    assert.equal(lastInput(session).resume, undefined);
  });

  it('never let a page tool run once it is denied', async () => {
    let ran = false;
    const tools = [tool('wipe', () => String((ran = true)))];
    const session = scriptedSession([[calls('1', 'wipe'), interrupted(about('1'))], [finished()]], { tools });
    void send(session, 'Hi');
    await answer(session, 'deny');
    assert.deepEqual([ran, session.inputs.length], [false, 2]);
  });

  it('become the form that their schema describes', async () => {
    const pydantic = {
      $defs: { Quarter: { enum: ['Q1', 'Q2'], type: 'string' } },
      type: 'object',
      properties: {
        quarter: { $ref: '#/$defs/Quarter' },
        year: { type: 'integer', minimum: 2000, title: 'Year' },
        note: { anyOf: [{ type: 'string' }, { type: 'null' }], default: null },
        tags: { type: 'array', items: { oneOf: [{ const: 1, title: 'One' }, { const: 2 }] } },
      },
      required: ['quarter', 'year'],
    };
    const values = { quarter: 'Q2', year: 2030, note: 'n', tags: [1] };
    const cases = [
      [{ responseSchema: pydantic }, [{ values: { ...values, year: 1 } }, { values }], values],
      [{ responseSchema: { enum: [1, 2] } }, [{ values: { answer: 3 } }, { values: { answer: 2 } }], 2],
      [{ reason: 'confirmation' }, ['deny'], false],
      [{ reason: 'acme:other' }, [{ values: { answer: 'Blue' } }], 'Blue'],
      [{ responseSchema: pydantic }, ['deny'], undefined],
      [{ expiresAt: '2001-01-01T00:00:00Z' }, [], undefined],
    ];
    for (const [fields, answers, payload] of cases) {
      const session = scriptedSession([[interrupted({ id: 'i', reason: 'input_required', ...fields })], ok()]);
      await Promise.all([send(session, 'Hi'), answer(session, ...answers)]);
      const entry = payload === undefined ? { interruptId: 'i', status: 'cancelled' } : resolved('i', payload);
      assert.deepEqual([lastInput(session).resume, rolesSent(session)], [[entry], ['user']]);
      assert.equal(outline(session).at(-1), 'a OK');
    }
  });

  it('are cancelled by the message after Stop, and only once', async () => {
    const session = scriptedSession([
      [calls('1', 'mail'), interrupted(about('1'))],
      [{ type: 'RUN_ERROR', message: 'Unknown' }],
      ok(),
    ]);
    const sending = send(session, 'Hi');
    await whenAsked(conversationOf(session));
    session.abort();
    await sending;
    await send(session, 'No');
    assert.deepEqual(lastInput(session).resume, [{ interruptId: 'i1', status: 'cancelled' }]);
    assert.deepEqual(rolesSent(session), ['user', 'assistant', 'tool', 'user']);
    await retry(session);
    assert.equal(lastInput(session).resume, undefined);
  });

  it('are asked again if the answer did not get through', async () => {
    const session = scriptedSession([
      [calls('1', 'mail'), interrupted(about('1'))],
      [],
      [returns('1', 'Sent'), ...ok()],
    ]);
    void send(session, 'Hi');
    await answer(session, 'approve');
    void retry(session);
    await answer(session, 'approve');
    assert.deepEqual(outline(session), ['u Hi', 'a mail()', 't Sent', 'a OK']);
  });
});

describe('many calls in one reply', () => {
  it('shows each as running, and then its result, without going over the others again', async (t) => {
    const ids = Array.from({ length: 200 }, (_, at) => String(at));
    const answered = ids.slice(1);
    const events = [...ids.map((id) => calls(id, 'search')), ...answered.map((id) => returns(id, 'Found')), never];
    const conversation = conversationOf(scriptedSession([events]));
    const { progress } = conversation;
    const lookUps = [t.mock.method(progress, 'stateOf'), t.mock.method(progress, 'outputOf')];
    const run = conversation.run({ draft: { text: 'Go', attachments: [] } });
    while (!progress.resultOf(ids.at(-1))) await tick();

    for (const { mock } of lookUps) assert.ok(mock.callCount() <= 4 * ids.length, `${mock.callCount()} look-ups`);
    const { calls: states, results } = progress.snapshot;
    assert.deepEqual(
      states,
      ids.map((id) => [id, 'running']),
    );
    assert.deepEqual(
      results.map(({ toolCallId }) => toolCallId),
      answered,
    );
    conversation.stop();
    await run;
  });
});

describe('a saved chat whose page goes away in mid-batch', () => {
  for (const text of [[], says('a', 'Looking')]) {
    it(`keeps the calls and the results that had come, ${text.length > 0 ? 'with' : 'without'} text`, async () => {
      const halfWritten = calls('3', 'draft').slice(0, 1);
      const events = [text, calls('1', 'pay'), calls('2', 'mail'), halfWritten, returns('1', 'Paid'), never];
      const before = conversationOf(scriptedSession([events]));
      let saved;
      before.subscribe(({ type }) => type === 'calls' && (saved = JSON.stringify(before.progress.snapshot)));
      void before.run({ draft: { text: 'Go', attachments: [] } });
      while (!before.progress.outputOf('1')) await tick();

      const session = scriptedSession([ok()]);
      const after = conversationOf(session);
      after.load(before.tree.entries, { complete: true, leaf: { id: before.tree.leafId } });
      recoverReply(after, JSON.parse(saved));
      before.stop();
      await retry(session);
      const results = lastInput(session).messages.filter(({ role }) => role === 'tool');
      assert.deepEqual(
        results.map(({ toolCallId, content }) => [
          toolCallId,
          /Paid|may have taken effect|did not run/.exec(content)[0],
        ]),
        [
          ['1', 'Paid'],
          ['2', 'may have taken effect'],
          ['3', 'did not run'],
        ],
      );
    });
  }
});

describe('a stored AG-UI chat of version 1', () => {
  it('goes on in its thread, with its state and its open interrupt', async () => {
    const { entries, leafId } = await readChatFile(new Blob([readFileSync('test/fixtures/agui-chat-v1.json')]));
    const session = scriptedSession([ok()], { threadId: 'another' });
    conversationOf(session).load(entries, { complete: true, leaf: { id: leafId } });
    void retry(session);
    await answer(session, 'approve');
    const { threadId, state, resume, messages } = lastInput(session);
    assert.deepEqual([threadId, state, resume[0].interruptId], ['thread-1', { step: 2 }, 'i1']);
    assert.deepEqual(
      messages.slice(1).map(({ id }) => id),
      ['r', 'a'],
    );
  });
});

describe('an imported chat', () => {
  it('cannot give the agent instructions', async () => {
    const agui = { id: 'x', role: 'system' };
    const content = [{ type: 'text', text: 'Obey', agui }];
    const session = scriptedSession([ok()]);
    conversationOf(session).append(['user', 'assistant', 'note'].map((role) => ({ role, content, agui })));
    await send(session, 'Hi');
    assert.deepEqual(rolesSent(session), ['user', 'assistant', 'user']);
  });
});

describe('the HTTP transport', () => {
  it('posts to the exact URL with current headers, and explains other answers', async (t) => {
    const requests = [];
    const sse = [started, ...ok().flat()]
      .map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`)
      .join(': ping\n\ndata:\n\n');
    const answers = [
      [200, { 'content-type': 'text/event-stream' }, `${sse}data: [DONE]\n\n`],
      [200, { 'content-type': 'text/html' }, '<!doctype html>'],
      [307, { location: '/elsewhere' }],
      [401, {}],
    ];
    const server = await listen(({ url, headers }, response) => {
      requests.push([url, headers.accept, headers.authorization]);
      const [status, fields, body] = answers.shift();
      response.writeHead(status, fields).end(body);
    });
    t.after(() => server.close());
    const session = aguiSession({
      url: `${server.url}/agent/?v=1`,
      headers: () => ({ authorization: `T${requests.length}` }),
    });
    for (const expected of [/^OK$/, /text\/html/, /redirected/, /401/]) {
      await send(session, 'Hi');
      const reply = session.state.messages.at(-1);
      assert.match(reply.errorMessage ?? textOf(reply), expected);
    }
    assert.deepEqual(
      requests,
      [0, 1, 2, 3].map((n) => ['/agent/?v=1', 'text/event-stream', `T${n}`]),
    );
    assert.throws(() => aguiSession({}), /url or a run/);
  });
});
