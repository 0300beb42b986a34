import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { after, describe, it } from 'node:test';
import { HttpAgent } from '@ag-ui/client';
import fc from 'fast-check';
import { ReplyReader } from '../../../src/agents/agui/reader.ts';
import { LiveReply as PartList } from '../../../src/server/chat/run/live-reply.ts';
import { ReplyEvents } from '../../../src/server/chat/stream/reply-events.ts';
import { chatHandler, fileStore, postgresChats } from '../../../src/server/index.ts';
import { askUserTool, tableResult } from '../../../src/tools/index.ts';
import {
  assistant,
  LiveReply,
  model,
  scriptedAgent,
  scriptedStream,
  tool,
  toolCall,
  user,
} from '../../support/agent.js';
import { draftOf, startNode, textOf } from '../../support/chat-server.js';
import { emptyDatabase } from '../../support/pglite.js';
import { daysLater, tempStore, until } from '../../support/stores.js';

const database = await emptyDatabase();
after(() => database.close());

async function start(t, options) {
  const node = await startNode(t, { database, ...options });
  const client = node.as();
  return { ...node, client, chat: await client.create() };
}

const history = (length, text = '') =>
  Array.from({ length }, (_, at) => (at % 2 ? assistant : user)(`Message ${at}${text}`));

describe('scopes and requests', () => {
  it('answers 404 on every route for another scope’s chat, and 401 for no scope', async (t) => {
    const { chat, as } = await start(t, { replies: ['Private'], store: tempStore(t).store });
    await chat.turn('Hi');
    for (const [client, id, status] of [
      [as(), chat.id, 404],
      [chat.client, '%00', 404],
      [as(''), chat.id, 401],
    ]) {
      const other = client.chat(id);
      const answers = await Promise.all([
        ...['chat', 'entries', 'outline', 'events', 'export'].map((route) => other.ask(route)),
        other.ask('rename', { title: 'Mine' }),
        other.ask('delete', {}),
        other.send('Hi'),
        other.act('stop'),
        other.upload('x', { fileName: 'a.txt' }),
      ]);
      assert.deepEqual(new Set(answers.map((answer) => answer.status)), new Set([status]));
    }
    assert.deepEqual((await as().ask('list?query=private')).chats, []);
    assert.deepEqual(await chat.texts(), ['Hi', 'Private']);
  });

  it('changes nothing for a request that another site could make without a preflight', async (t) => {
    const { chat, client } = await start(t, { store: tempStore(t).store });
    const body = JSON.stringify({ type: 'send', actionId: 'a', draft: draftOf('Hi'), title: 'New' });
    for (const route of [
      'create',
      'act',
      'rename',
      'delete',
      'import',
      'upload',
      'upload-finish',
      'upload-cancel',
      'agui',
    ]) {
      const url = `${route}?id=${chat.id}&fileName=a.txt`;
      for (const type of [
        '',
        'text/plain;application/json',
        'multipart/form-data',
        'application/x-www-form-urlencoded',
      ]) {
        assert.equal(
          (await client.fetch(url, { method: 'POST', body: new Blob([body], { type }) })).status,
          415,
          route,
        );
      }
      assert.equal((await client.fetch(url)).status, 405);
    }
    assert.equal((await chat.open()).summary.revision, 0);
  });

  it('says what is wrong with a request, and takes only a user’s text and images', async (t) => {
    const agent = { state: { model: { ...model, input: ['text'] } } };
    const { chat, client, script, errors } = await start(t, { replies: ['Fine'], maxRequestBytes: 2000, agent });
    const attaching = (block) => ({
      draft: { text: '', attachments: [{ name: 'a', kind: 'image', sizeBytes: 1, block }] },
    });
    for (const [answer, status, words] of [
      [chat.act('constructor'), 400, /type must be one of/],
      [chat.send('  '), 400, /empty/],
      [chat.send(5), 400, /text/],
      [chat.send('Hi', { actionId: '\0' }), 400, /actionId/],
      [chat.send('Hi', { parentId: 'none' }), 400, /no such entry/],
      [chat.send('x'.repeat(2000)), 413, /over 2000 bytes/],
      [chat.act('run'), 400, /no message/],
      [chat.act('send', attaching(toolCall('send_mail'))), 400, /block/],
      [chat.act('send', attaching({ type: 'image', data: 'AA==', mimeType: 'image/png' })), 400, /cannot read images/],
      [chat.ask('events', undefined, '&from=1'), 400, /from must be/],
      [client.ask('toString'), 404, /No such route/],
    ]) {
      assert.deepEqual([(await answer).status, words.test((await answer).error)], [status, true], String(words));
    }
    await chat.act('send', attaching({ type: 'text', text: 'Notes', cache_control: 'x' }));
    await chat.when('idle');
    assert.deepEqual([script.requests[0].messages[0].content, errors], [[{ type: 'text', text: 'Notes' }], []]);
  });

  it('refuses options that cannot work', () => {
    const options = { authorize: () => 'a', chats: postgresChats({ database }), createAgent: scriptedAgent };
    for (const wrong of [
      { authorize: 1 },
      { chats: database },
      { createAgent: {} },
      { approveTools: 'a' },
      { maxStepsPerRun: 0 },
    ]) {
      assert.throws(() => chatHandler({ ...options, ...wrong }), new RegExp(Object.keys(wrong)[0]));
    }
    for (const wrong of [undefined, './data', {}])
      assert.throws(() => postgresChats({ database: wrong }), /database must/);
  });
});

describe('the agent', () => {
  it('is stopped at the limit of steps, and can go on', async (t) => {
    const replies = [...Array(3).fill(toolCall('again')), 'Done'];
    const { chat, script } = await start(t, { replies, tools: [tool('again', () => 'More')], maxStepsPerRun: 2 });
    const { state, entries } = await chat.turn('Loop');
    assert.equal(state.problem.reason, 'step-limit');
    assert.match(state.problem.error, /limit of 2 steps/);
    assert.equal(script.requests.length, 2);
    await chat.act('run', { parentId: entries.at(-1).parentId });
    const done = await chat.when('idle');
    assert.deepEqual([done.state.problem, textOf(done.entries.at(-1))], [undefined, 'Done']);
  });

  it('keeps to the limit of runs for a chat that is busy with another action', async (t) => {
    let delay;
    const script = scriptedStream([new LiveReply(), 'Too many']);
    const createAgent = async () => (await delay?.(), scriptedAgent({ streamFn: script }));
    const { chat, client } = await start(t, { createAgent, maxRunsPerScope: 1 });
    const other = await client.create();
    await chat.send('Hi');
    let goOn;
    delay = () => new Promise((resolve) => (goOn = resolve));
    const stopped = other.act('stop');
    await until(() => goOn);
    const sent = other.send('Me too');
    let isAnswered = false;
    void sent.then(() => (isAnswered = true));
    const waiting = () => database.query('select from agent_interface.actions where outcome is null');
    await until(async () => isAnswered || (await waiting()).rows.length === 2);
    delay = undefined;
    goOn();
    assert.deepEqual([(await sent).status, (await stopped).status], [429, 200]);
    assert.equal((await chat.send('Queued')).queued, true);
  });

  it('goes on from the text of a reply that a shutdown cut off', async (t) => {
    const { chat, client, handler } = await start(t, { replies: [new LiveReply().write('One, two,')] });
    const seen = await chat.watch();
    await chat.send('Count');
    await until(() => seen.text);
    await handler.drain({ timeoutMs: 0 });
    const { as, script } = await startNode(t, { database, replies: ['three.', 'Four.'] });
    const again = as(client.user).chat(chat.id);
    await again.act('run');
    await again.when('idle');
    await again.turn('More');
    assert.deepEqual(await again.texts(), ['Count', 'One, two,', 'three.', 'More', 'Four.']);
    // Some providers refuse a request that ends with a reply, or has two in a row.
    const roles = script.requests.map(({ messages }) => messages.map(({ role }) => role[0]).join(''));
    assert.deepEqual(roles, ['uau', 'uauau']);
    assert.match(textOf({ message: script.requests[0].messages[2] }), /cut off/);
  });

  it('uses a model that the host offers, and no other', async (t) => {
    const offered = { ...model, id: 'large', baseUrl: 'hidden', headers: { 'x-api-key': 'hidden-key-1234' } };
    const replies = [assistant([], { stopReason: 'error', errorMessage: '401 Bad key hidden-key-1234' })];
    const { chat, script } = await start(t, { replies, models: () => [offered] });
    assert.equal((await chat.act('model', { provider: 'scripted', modelId: 'huge' })).status, 403);
    await chat.act('model', { provider: 'scripted', modelId: 'large', thinkingLevel: 'high' });
    const opened = await chat.turn('Hi');
    assert.deepEqual([script.requests[0].model, script.requests[0].options.reasoning], [offered, 'high']);
    assert.doesNotMatch(JSON.stringify(opened), /hidden/);
  });

  it('tells onError of a reply that failed, without its key, and not of one that was stopped', async (t) => {
    const agent = { state: { model: { ...model, headers: { 'x-api-key': 'hidden-key-1234' } } } };
    const refusal = assistant([], { stopReason: 'error', errorMessage: '401 Bad key hidden-key-1234' });
    const { chat, errors, script } = await start(t, { agent, replies: [refusal, new LiveReply(), 'Fine'] });
    await chat.turn('Hi');
    await chat.send('Again');
    await until(() => script.requests.length === 2);
    await chat.act('stop');
    await chat.when('idle');
    await chat.turn('Once more');
    assert.deepEqual(errors.map(String), [`Error: The model scripted/${model.id} failed: 401 Bad key [key]`]);
  });

  it('must have a model, unless the user can choose one', async (t) => {
    const agent = { state: { model: undefined } };
    const { as, errors } = await startNode(t, { database, agent });
    assert.equal((await as().ask('create', {})).status, 500);
    assert.match(errors.join(), /createAgent returned an Agent with no model/);

    const { chat } = await start(t, { agent, models: [model], replies: ['Hello'] });
    await chat.act('model', { provider: model.provider, modelId: model.id });
    assert.equal(textOf((await chat.turn('Hi')).entries.at(-1)), 'Hello');
  });

  it('refuses a send when it cannot be made, or is shared, and leaves the chat as it was', async (t) => {
    let createAgent = () => scriptedAgent();
    const { chat, errors } = await start(t, { createAgent: () => createAgent() });
    const shared = scriptedAgent({ replies: ['One'] });
    createAgent = () => shared;
    await chat.turn('First');
    const refusals = [await chat.send('Second')];
    createAgent = () => Promise.reject(new Error('hidden cause'));
    refusals.push(await chat.send('Second'));
    for (const { status, error } of refusals) assert.deepEqual([status, /hidden/.test(error)], [500, false]);
    assert.match(errors.join(), /must return a new Agent.*hidden cause/);
    assert.deepEqual(await chat.texts(), ['First', 'One']);
  });

  it('summarises older turns once, and later agents read the summary', async (t) => {
    const agent = { state: { model: { ...model, contextWindow: 8000, maxTokens: 1000 } } };
    const { client, script } = await start(t, { agent, replies: Array(30).fill('Short') });
    const chat = client.chat((await client.ask('import', history(40, ' word'.repeat(200)))).id);
    const { entries } = await chat.turn('Go on');
    assert.equal(entries.at(-2).message.role, 'contextSummary');
    const asked = script.requests.length;
    await chat.turn('And on');
    assert.equal(script.requests.length, asked + 1);
    assert.ok(script.requests.at(-1).messages.length < 20);
  });

  it('asks the user through a restart, and takes only an answer that fits', async (t) => {
    const fields = [{ name: 'count', label: 'Count', type: 'integer' }];
    const options = {
      tools: [askUserTool()],
      replies: [toolCall('ask_user', { question: 'How many?', fields }), 'Thanks'],
    };
    const first = await start(t, options);
    await first.chat.send('Order some');
    await first.chat.when('waiting');
    await first.stop();
    const chat = (await start(t, options)).as(first.client.user).chat(first.chat.id);
    await chat.act('answer', { callId: 'ask_user', answer: { values: { count: 'many' } } });
    const { state } = await chat.when('waiting');
    assert.equal(state.progress.questions[0][1].question.message, 'How many?');
    await chat.act('answer', { callId: 'ask_user', answer: { values: { count: 3 } } });
    await chat.when('idle');
    assert.deepEqual((await chat.texts()).slice(2), ['{"answers":{"count":3}}', 'Thanks']);
  });

  it('is let go of after a minute of waiting, and made anew for the answer', async (t) => {
    const tools = [tool('send_mail', () => 'Sent')];
    const options = { tools, approveTools: ['*'], replies: [toolCall('send_mail'), 'Done'], leaseSeconds: 0.5 };
    const { chat, script } = await start(t, options);
    await chat.send('Mail it');
    await chat.when('waiting');
    const now = performance.now.bind(performance);
    t.mock.method(performance, 'now', () => now() + 61_000);
    await until(() => script.requests[0].options.signal.aborted);
    await chat.act('answer', { callId: 'send_mail', answer: 'approve' });
    await chat.when('idle');
    assert.deepEqual(await chat.texts(), ['Mail it', '', 'Sent', 'Done']);
  });
});

describe('long chats and slow readers', () => {
  it('opens at the end, pages backwards, and outlines all of it', async (t) => {
    const { client } = await start(t);
    const chat = client.chat((await client.ask('import', history(500))).id);
    const opened = await chat.open();
    assert.deepEqual([opened.start, opened.entries.length, opened.summary.messageCount], [449, 51, 500]);
    const page = await chat.ask('entries', undefined, '&before=449&limit=400');
    assert.deepEqual([page.start, textOf(page.entries.at(-1))], [49, 'Message 448']);
    assert.equal((await chat.ask('entries', undefined, '&before=49')).entries.length, 49);
    assert.equal((await chat.ask('outline')).entries.length, 500);
    const seen = await chat.watch(3);
    await until(() => seen.state);
    assert.deepEqual(
      seen.entries.map(textOf),
      history(500)
        .slice(3)
        .map((message) => textOf({ message })),
    );
  });

  it('keeps nothing for a reader that has stalled, and catches it up in a few events', async (t) => {
    const reply = new LiveReply();
    const { chat, client, handler } = await start(t, { replies: [reply] });
    const request = new Request(`${client.url}/events?id=${chat.id}`, { headers: { 'x-user': client.user } });
    const stalled = (await handler(request)).body.pipeThrough(new TextDecoderStream());
    const lively = await chat.watch();
    await chat.send('Hi');
    for (let round = 1; round <= 30; round++) {
      reply.write('word ');
      await until(() => lively.text.length === round * 5);
    }
    let text = '';
    for await (const chunk of stalled) if ((text += chunk).split('word ').length > 30) break;
    assert.ok(text.split('TEXT_MESSAGE_CONTENT').length < 5);
  });
});

describe('files', () => {
  async function withStore(t, options) {
    const { store, root, files } = tempStore(t);
    const query = tool('query', () =>
      tableResult({ store, scope: client.user, tool: 'query', columns: ['n'], rows: [[1]] }),
    );
    const node = await start(t, { store, tools: [query], replies: [toolCall('query'), 'Here'], ...options });
    const { client } = node;
    return { ...node, root, files, download: (id, by = client) => by.fetch(`download?id=${id}`) };
  }

  it('keeps results and uploads past the store’s retention, and deletes them with their last chat', async (t) => {
    const { chat, client, handler, root, files, download, errors } = await withStore(t);
    const { artifact: uploaded } = await chat.upload('%PDF', { fileName: 'a.pdf' });
    const { entries } = await chat.turn('Query');
    const { id } = entries[2].message.details.artifact;
    assert.doesNotMatch(JSON.stringify([entries, uploaded]), /expiresAt/);
    const copy = client.chat((await client.ask('import', await chat.ask('export', undefined, '&files=false'))).id);

    daysLater(t, 400);
    await fileStore({ root }).sweep();
    assert.deepEqual([(await download(id)).status, await (await download(uploaded.id)).text()], [200, '%PDF']);
    await chat.ask('delete', {});
    assert.deepEqual([(await download(id)).status, (await download(uploaded.id)).status], [200, 404]);
    await copy.ask('delete', {});
    await handler.drain();
    assert.deepEqual([files(), errors], [[], []]);
  });

  it('counts kept files against the scope’s limit', async (t) => {
    const { chat } = await start(t, { store: tempStore(t, { maxScopeBytes: 10 }).store });
    await chat.upload('12345678', { fileName: 'a.txt' });
    daysLater(t, 30);
    assert.equal((await chat.upload('12345678', { fileName: 'b.txt' })).status, 507);
  });

  it('stores an uploaded CSV as a table, with its types and the formula guard', async (t) => {
    const { chat, client, download } = await withStore(t);
    const query = { fileName: '売上.csv', mediaType: 'text/csv', columnTypes: '["text","text"]' };
    const { artifact } = await chat.upload('\uFEFFid,note\r\n007,"=1+1\n東京"\r\n008,\r\n', query);
    assert.deepEqual([artifact.fileName, artifact.totalRows, artifact.columnTypes], ['売上.csv', 2, ['text', 'text']]);
    assert.deepEqual((await client.ask(`preview?id=${artifact.id}`)).rows, [
      ['007', '=1+1\n東京'],
      ['008', ''],
    ]);
    assert.match(await (await download(artifact.id)).text(), /"'=1\+1/);
  });

  it('leaves nothing of an upload that is refused or cancelled', async (t) => {
    const { chat, files, errors } = await withStore(t, { maxUploadBytes: 200_000 });
    const csv = { fileName: 'a.csv', mediaType: 'text/csv' };
    for (const body of ['', 'a,b\n1\n', 'a\n"x', Buffer.from([97, 10, 0xe9])]) {
      assert.equal((await chat.upload(body, csv)).status, 400);
    }
    assert.equal(
      (await chat.upload(new Blob([Buffer.alloc(200_001)]).stream(), { fileName: 'a' })).reason,
      'too-large',
    );
    async function* cancelled() {
      yield Buffer.alloc(100_000);
      await until(() => files().length > 0);
      throw new Error('Cancelled');
    }
    await assert.rejects(chat.upload(cancelled(), { fileName: 'a' }));
    await until(() => files().length === 0);
    assert.deepEqual(errors, []);
  });

  it('moves a chat with its branches and files into the importer’s scope', async (t) => {
    const { chat, as, download } = await withStore(t, { replies: [toolCall('query'), 'Here', 'Other'] });
    const { entries } = await chat.turn('Query');
    await chat.turn('Edited', { parentId: null });
    const file = await chat.ask('export');
    await chat.ask('delete', {});
    const other = as();
    const imported = await other.chat((await other.ask('import', file)).id).open();
    assert.deepEqual([imported.entries.slice(0, 4), imported.summary.title], [entries, 'Query']);
    const { id } = entries[2].message.details.artifact;
    assert.deepEqual([(await download(id, other)).status, (await download(id)).status], [200, 404]);
    const { status, reason, position } = await other.ask('import', [user('Hi'), { role: 'tool' }]);
    assert.deepEqual([status, reason, position], [400, 'bad-message', 2]);
  });

  it('never runs a call that came in an imported chat', async (t) => {
    let runs = 0;
    const { client } = await start(t, { tools: [tool('send_mail', () => String(++runs))], replies: ['No'] });
    const chat = client.chat((await client.ask('import', [user('Hi'), assistant(toolCall('send_mail'))])).id);
    await chat.act('answer', { callId: 'send_mail', answer: 'approve' });
    await chat.act('run');
    await chat.when('idle');
    assert.equal(runs, 0);
  });
});

describe('AG-UI', () => {
  const agentOf = (client, options) =>
    new HttpAgent({ url: `${client.url}/agui`, headers: { 'x-user': client.user }, ...options });
  const say = (agent, content) => agent.addMessage({ id: randomUUID(), role: 'user', content });

  it('lets @ag-ui/client run a chat, with reasoning, an approval and a form', async (t) => {
    const first = new LiveReply()
      .think('Hm')
      .write('I will ')
      .write('mail.')
      .add(toolCall('send_mail', { to: 'a' }));
    const replies = [first, toolCall('ask_user', { question: 'More?', choices: ['Yes', 'No'] }), 'Done'];
    const tools = [tool('send_mail', () => 'Sent'), askUserTool()];
    const { client } = await start(t, { replies, tools, approveTools: ['send_mail'] });
    const agent = agentOf(client);
    const resume = (payload) =>
      agent.runAgent({ resume: [{ interruptId: agent.pendingInterrupts[0].id, status: 'resolved', payload }] });
    say(agent, 'Mail it');
    await agent.runAgent({}, { onTextMessageContentEvent: () => void first.end() });
    await resume({ approved: true });
    assert.deepEqual(agent.pendingInterrupts[0].responseSchema.required, ['answer']);
    await resume({ answer: 'No' });
    const said = agent.messages.map(({ role, content, toolCalls = [] }) =>
      [role, content ?? '', ...toolCalls.map((call) => call.function.name)].join('|'),
    );
    assert.deepEqual(said, [
      'user|Mail it',
      'reasoning|Hm',
      'assistant|I will mail.|send_mail',
      'tool|Sent',
      'assistant||ask_user',
      'tool|{"answer":"No"}',
      'assistant|Done',
    ]);
    assert.equal((await client.chat(agent.threadId).open()).entries.length, 6);

    const failures = [];
    say(agent, 'Again');
    await agent.runAgent({}, { onRunErrorEvent: ({ event }) => void failures.push(event.message) }).catch(() => {});
    assert.deepEqual(failures, ['The script has run out']);
  });

  it('stores a message once, though a client retries it under a new run id', async (t) => {
    const reply = new LiveReply().write('One');
    const { client } = await start(t, { replies: [reply, 'Two'] });
    const first = agentOf(client);
    say(first, 'Yes');
    const retry = () => agentOf(client, { threadId: first.threadId, initialMessages: first.messages.slice(0, 1) });
    const chat = client.chat(first.threadId);
    const running = first.runAgent();
    await chat.when('running');
    const early = retry();
    await Promise.all([running, early.runAgent({}, { onRunStartedEvent: () => void reply.end() })]);
    const late = retry();
    await late.runAgent();
    assert.deepEqual(await chat.texts(), ['Yes', 'One']);
    for (const { messages } of [early, late]) assert.equal(messages.at(-1).content, 'One');

    say(first, 'Yes');
    await first.runAgent();
    assert.deepEqual(await chat.texts(), ['Yes', 'One', 'Yes', 'Two']);
  });

  it('answers a retried message anew if it was refused or its reply failed', async (t) => {
    const script = scriptedStream([assistant([], { stopReason: 'error', errorMessage: 'Overloaded' }), 'Now']);
    let agents = 0;
    const createAgent = () => (++agents === 3 ? assert.fail('No key yet') : scriptedAgent({ streamFn: script }));
    const { client } = await start(t, { createAgent });
    const body = { threadId: 'retried', messages: [{ id: 'm', role: 'user', content: 'Hi' }] };
    const answers = [];
    for (const runId of ['a', 'b', 'c']) {
      const init = { method: 'POST', headers: { 'content-type': 'application/json' } };
      answers.push(await (await client.fetch('agui', { ...init, body: JSON.stringify({ ...body, runId }) })).text());
    }
    assert.match(answers.join(), /could not start.*Overloaded.*Now.*RUN_FINISHED/s);
    assert.equal((await client.chat('retried').texts()).filter((text) => text === 'Hi').length, 1);
  });

  it('does not take a late approval for that of a newer call with the same id', async (t) => {
    const mailed = [];
    const replies = [toolCall('mail', { to: 'ada' }), toolCall('mail', { to: 'everyone' }), 'Done'];
    const tools = [tool('mail', ({ to }) => `Sent ${mailed.push(to)}`)];
    const { client } = await start(t, { replies, tools, approveTools: ['mail'] });
    const agent = agentOf(client);
    say(agent, 'Mail Ada');
    await agent.runAgent();
    const resume = [{ interruptId: agent.pendingInterrupts[0].id, status: 'resolved', payload: { approved: true } }];
    for (const runId of ['first', 'again']) {
      const body = JSON.stringify({ threadId: agent.threadId, runId, messages: [], resume });
      const headers = { 'content-type': 'application/json' };
      assert.match(await (await client.fetch('agui', { method: 'POST', headers, body })).text(), /RUN_FINISHED/);
    }
    assert.deepEqual(mailed, ['ada']);
  });

  it('has @ag-ui/client accept the page’s own stream, joined in mid-reply and over several runs', async (t) => {
    const reply = new LiveReply().write('One ').think('Hm').write('two');
    const calls = [toolCall('look', {}, ''), toolCall('look', {}, '')];
    const { chat, client } = await start(t, { replies: [reply, calls, 'Three'], tools: [tool('look', () => 'Seen')] });
    await chat.send('Hi');
    const agent = agentOf(client, { fetch: () => client.fetch(`events?id=${chat.id}`) });
    const types = [];
    const reading = agent.runAgent({}, { onEvent: ({ event }) => void types.push(event.type) });
    await until(() => types.includes('REASONING_END'));
    reply.end();
    await chat.when('idle');
    await chat.turn('More');
    await until(() => types.at(-1) === 'RUN_FINISHED' && agent.messages.at(-1).content === 'Three');
    await chat.ask('delete', {});
    await reading;
    assert.equal(agent.messages.filter(({ role }) => role === 'tool').length, 2);
  });

  it('gives a reader the same reply wherever it joins, and however the parts were stored', () => {
    const token = fc.record({ index: fc.nat(2), delta: fc.string({ minLength: 1 }), pause: fc.boolean() });
    const property = fc.property(fc.array(token), (tokens) => {
      const [written, stored] = [new PartList({ id: 'r' }), new PartList({ id: 'r' })];
      const [events, reader] = [new ReplyEvents('r'), new ReplyReader()];
      const content = ['thinking', 'text', 'text'].map((type) => ({ type, [type]: '' }));
      for (const { index, delta, pause } of tokens) {
        content[index][content[index].type] += delta;
        written.add(delta, index, content[index]);
        if (!pause) continue;
        const overlap = stored.parts.length >> 1;
        stored.addSlices([[overlap, written.parts.slice(overlap)]]);
        for (const event of events.read(stored.parts)) reader.read(event);
      }
      for (const event of events.end({ role: 'assistant', content })) reader.read(event);
      const letters = (blocks, type) => blocks.flatMap((block) => [...(block[type] ?? '')]).sort();
      for (const type of ['text', 'thinking']) assert.deepEqual(letters(reader.blocks, type), letters(content, type));
      assert.equal(reader.isWriting, false);
    });
    fc.assert(property, { seed: 13 });
  });
});

describe('the schema', () => {
  const load = async () => {
    await database.exec('drop schema if exists agent_interface cascade');
    await database.exec(readFileSync(new URL('../../fixtures/chats-v1.sql', import.meta.url), 'utf8'));
  };

  it('opens version 1 whole: branches, a question that waits, and a run that a crash cut off', async (t) => {
    await load();
    const options = { replies: ['Done', 'Welcome'], tools: [tool('send_mail', () => 'Sent')], approveTools: ['*'] };
    const client = (await startNode(t, { database, ...options })).as('ada');
    const { chats } = await client.ask('list');
    const titled = (wanted) => client.chat(chats.find(({ title }) => title === wanted).id);
    assert.deepEqual(await titled('Branches').texts(), ['Ask', 'One', 'Ask better', 'Two']);
    const { message } = (await titled('Crashed').when('idle')).entries[1];
    assert.deepEqual([textOf({ message }), message.interrupted], ['Half a reply', true]);
    await titled('Waiting').act('answer', { callId: 'send_mail', answer: 'approve' });
    await titled('Waiting').when('idle');
    assert.deepEqual(await titled('Waiting').texts(), ['Waiting', '', 'Sent', 'Done', 'Thanks', 'Welcome']);
  });

  it('searches what version 1 stored without regard to accents, in every batch', async (t) => {
    await load();
    const said = 'Trains  to\nZürich';
    const entry = JSON.stringify({ id: 'z', message: { role: 'user', content: said } });
    await database.query(
      `insert into agent_interface.entries select key, n, $1, '{}', case n when 1200 then $2 else 'é' end
      from agent_interface.chats, generate_series(10, 1200) n where title = 'Branches'`,
      [entry, said.toLowerCase()],
    );
    const { chats } = await (await startNode(t, { database })).as('ada').ask('list?query=TO zurich');
    assert.deepEqual(
      chats.map(({ title, snippet }) => [title, snippet]),
      [['Branches', 'Trains to Zürich']],
    );
  });

  it('takes feedback on a chat from version 1', async (t) => {
    await load();
    const client = (await startNode(t, { database })).as('ada');
    const chat = client.chat((await client.ask('list')).chats.find(({ title }) => title === 'Branches').id);
    const given = { entryId: (await chat.open()).entries[1].id, rating: 'good' };
    await chat.ask('rate', given);
    assert.deepEqual((await chat.open()).feedback, [given]);
  });

  it('opens version 2 with its feedback', async (t) => {
    await load();
    await database.exec(readFileSync(new URL('../../fixtures/chats-v2.sql', import.meta.url), 'utf8'));
    const client = (await startNode(t, { database })).as('ada');
    const { id } = (await client.ask('list')).chats.find(({ title }) => title === 'Branches');
    const { entries, feedback } = await client.chat(id).open();
    assert.deepEqual(feedback, [
      { entryId: entries[1].id, rating: 'bad', comment: 'Too short' },
      { entryId: entries[3].id, rating: 'good' },
    ]);
  });

  it('is left alone if a later release has changed it', async (t) => {
    await load();
    await database.exec('insert into agent_interface.migrations select generate_series(2, 99)');
    const { as, errors } = await startNode(t, { database });
    assert.equal((await as().ask('list')).status, 500);
    assert.match(errors[0].message, /from a later release/);
  });
});
