import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Type } from '@mariozechner/pi-ai';
import { sqlTool, ToolError, toolHandler } from '../../src/server/index.ts';
import { readArtifactTool, remoteTools } from '../../src/tools/index.ts';
import { scriptedAgent, tool, toolCall } from '../support/agent.js';
import { AGENTS, authorize, csvOf, serve } from '../support/backend.js';
import { listen } from '../support/page.js';
import { tempStore, until } from '../support/stores.js';

const headers = { 'x-token': 'a' };

async function connect(t, tools, options) {
  const baseUrl = await serve(t, toolHandler({ authorize, tools, ...options }));
  const post = (body, extra = headers) =>
    fetch(`${baseUrl}/call`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...extra },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
  return { baseUrl, post, tools: await remoteTools({ baseUrl, headers }) };
}

/** `execute_sql` over a source that never ends. `seen.signal` is the one that its last query got. */
async function endlessSql(t, options, toolOptions) {
  const { store, files } = tempStore(t);
  const seen = {};
  async function* batches(signal) {
    while (!signal.aborted) yield await sleep(5, Array(2000).fill(['x'.repeat(40)]));
  }
  const query = async (_, { signal }) => ({ columns: ['x'], batches: batches((seen.signal = signal)) });
  const source = { dialect: 'Test', query };
  const connection = await connect(t, (scope) => [sqlTool({ source, store, scope, ...toolOptions })], options);
  const freed = () => until(() => seen.signal.aborted && files().length === 0);
  return { ...connection, files, seen, freed };
}

for (const [version, AgentClass] of Object.entries(AGENTS)) {
  test(`${version}: an agent runs a server tool, whose file belongs to the scope from authorize`, async (t) => {
    const { store } = tempStore(t);
    const query = async (sql, { scope }) => ({ columns: ['sql', 'scope'], batches: [[[sql, scope]]] });
    const { tools } = await connect(t, (scope) => [sqlTool({ source: { dialect: 'Test', query }, store, scope })]);
    const replies = [toolCall('execute_sql', { sql: 'SELECT 1', scope: 'b' }), 'Done.'];
    const agent = scriptedAgent({ AgentClass, tools, replies });
    await agent.prompt('Go');

    const result = agent.state.messages.find(({ role }) => role === 'toolResult');
    assert.deepEqual((await csvOf(store, 'a', result))[1], ['SELECT 1', 'a']);
    await assert.rejects(csvOf(store, 'b', result), { reason: 'gone' });
    assert.match(
      tools[0].description,
      /Test query\. The full result, with no row limit, is exported as a CSV artifact/,
    );
  });

  test(`${version}: progress reaches the agent, and Stop ends the query and leaves no file`, async (t) => {
    const { tools, files, freed } = await endlessSql(t);
    const agent = scriptedAgent({ AgentClass, tools, replies: [toolCall('execute_sql', { sql: 'x' })] });
    const updates = [];
    agent.subscribe((event) => void (event.type === 'tool_execution_update' && updates.push(event.partialResult)));
    const run = agent.prompt('Go');
    await until(() => updates.at(-1)?.details.rows > 1000 && files().length > 0);
    agent.abort();
    await run;

    const { content, details } = updates.at(-1);
    assert.equal(content[0].text, `${details.rows.toLocaleString('en')} rows so far`);
    const result = agent.state.messages.find(({ role }) => role === 'toolResult');
    assert.deepEqual([result.isError, result.content[0].text], [true, 'The user stopped this tool call.']);
    await freed();
  });
}

test('a timeout ends the query and leaves no file', async (t) => {
  const { tools, freed } = await endlessSql(t, { timeoutMs: 200 });
  await assert.rejects(tools[0].execute('1', { sql: 'x' }), /time limit of 0.2 seconds/);
  await freed();
});

test('the time limit is five minutes by default, even for a tool that ignores its signal', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const started = new EventTarget();
  const stuck = tool('stuck', () => new Promise(() => started.dispatchEvent(new Event('start'))));
  const body = JSON.stringify({ name: 'stuck', arguments: {} });
  const init = { method: 'POST', headers: { ...headers, 'content-type': 'application/json' }, body };
  const handler = toolHandler({ authorize, tools: () => [stuck] });
  const [response] = await Promise.all([handler(new Request('http://localhost/call', init)), once(started, 'start')]);
  t.mock.timers.tick(300_000);
  assert.match(await response.text(), /time limit of 300 seconds/);
});

test('a dropped connection ends the query and leaves no file', async (t) => {
  const { post, files, freed } = await endlessSql(t);
  const response = await post({ name: 'execute_sql', arguments: { sql: 'x' } });
  await until(() => files().length > 0);
  await response.body.cancel();
  await freed();
});

test('maxRows cuts the file, ends the query and is in the description', async (t) => {
  const { tools, seen } = await endlessSql(t, {}, { maxRows: 10 });
  const { artifact } = (await tools[0].execute('1', { sql: 'x' })).details;
  assert.deepEqual([artifact.totalRows, artifact.truncated, seen.signal.aborted], [10, true, true]);
  assert.match(tools[0].description, /up to 10 rows/);
});

test('bad calls are refused before the tool runs', async (t) => {
  const execute = t.mock.fn(() => 'ran');
  const parameters = Type.Object({ count: Type.Integer({ minimum: 1 }) }, { additionalProperties: false });
  const tools = (scope) => (scope === 'a' ? [{ ...tool('count', execute), parameters }] : []);
  const { post } = await connect(t, tools, { maxRequestBytes: 500 });
  const good = { name: 'count', arguments: { count: 1 } };
  for (const [response, status, message] of [
    [await post(good, {}), 401, /signed in/],
    [await post(good, { 'x-token': 'b' }), 404, /No tool/],
    [await post({ ...good, name: 'constructor' }), 404, /No tool/],
    [await post({ ...good, arguments: {} }), 400, /\/count: missing/],
    [await post({ ...good, arguments: { count: 0 } }), 400, /\/count: expected >= 1/],
    [await post({ ...good, arguments: { count: '1' } }), 400, /expected integer/],
    [await post({ ...good, arguments: { count: 1, scope: 'b' } }), 400, /\/scope: unknown/],
    [await post({ ...good, id: 'x'.repeat(500) }), 413, /500 bytes/],
    [await post('null'), 400, /Invalid call/],
    [await post('{'), 400, /JSON/],
  ]) {
    assert.equal(response.status, status);
    assert.match((await response.json()).error, message);
  }
  assert.equal(execute.mock.callCount(), 0);
  assert.match(await (await post(good)).text(), /ran/);
});

test('only errors meant for the model leave the server', async (t) => {
  const { store } = tempStore(t);
  const errors = [];
  const all = (scope) => [
    tool('meant', () => Promise.reject(new ToolError('No such customer.'))),
    tool('fault', () => Promise.reject(new Error('password=hunter2'))),
    tool('unsendable', () => ({ content: [], details: { count: 1n } })),
    readArtifactTool({ store, scope }),
  ];
  const { tools } = await connect(t, all, { onError: (error) => errors.push(error.message) });
  await assert.rejects(tools[0].execute('1', {}), { message: 'No such customer.' });
  await assert.rejects(tools[1].execute('1', {}), /server’s log/);
  await assert.rejects(tools[2].execute('1', {}), /server’s log/);
  await assert.rejects(tools[3].execute('1', { id: 'unknown' }), /artifact/i);
  assert.deepEqual(errors, ['password=hunter2', 'Do not know how to serialize a BigInt']);
});

test('headers are resolved for each call', async (t) => {
  const { baseUrl } = await connect(t, (scope) => [tool('who', () => scope)]);
  let token = 'first';
  const [who] = await remoteTools({ baseUrl: `${baseUrl}/`, headers: async () => (token ? { 'x-token': token } : {}) });
  token = 'second';
  assert.equal((await who.execute('1', {})).content[0].text, 'second');
  token = '';
  await assert.rejects(who.execute('1', {}), /401: Not signed in/);
});

test('a redirect, a web page and a cut answer are errors', async (t) => {
  const asked = [];
  const server = await listen(({ url }, response) => {
    asked.push(url);
    if (url === '/moved/list') response.writeHead(307, { location: '/elsewhere' }).end();
    else if (url === '/cut/list') response.end(JSON.stringify({ tools: [{ name: 'cut' }] }));
    else if (url === '/cut/call') response.end('data: {"type":"res');
    else response.end('<!doctype html>');
  });
  t.after(server.close);
  await assert.rejects(remoteTools({ baseUrl: `${server.url}/moved`, headers }), /redirected/);
  await assert.rejects(remoteTools({ baseUrl: `${server.url}/page` }), /Check baseUrl/);
  const [cut] = await remoteTools({ baseUrl: `${server.url}/cut` });
  await assert.rejects(cut.execute('1', {}), /broke off/);
  assert.ok(!asked.includes('/elsewhere'));
});

test('an update that cannot be sent fails the call and reaches onError', async (t) => {
  const onError = t.mock.fn();
  const execute = (_id, _args, _signal, onUpdate) => new Promise(() => onUpdate({ content: [], details: 1n }));
  const { tools } = await connect(t, () => [{ name: 'count', parameters: { type: 'object' }, execute }], { onError });
  await assert.rejects(tools[0].execute('1', {}), /server’s log/);
  assert.match(onError.mock.calls[0].arguments[0].message, /BigInt/);
});

test('sqlTool needs a scope and a store, and takes only columns and batches from its source', async (t) => {
  const { store } = tempStore(t);
  const source = { dialect: 'Test', query: async () => ({ columns: ['n'], batches: [[[1]]], rows: 1, scope: 'b' }) };
  assert.throws(() => sqlTool({ source, store }), /scope is required/);
  assert.throws(() => sqlTool({ source, scope: 'a' }), /store must/);
  const result = await sqlTool({ source, store, scope: 'a' }).execute('1', { sql: 'x' });
  assert.deepEqual(await csvOf(store, 'a', result), [['n'], ['1']]);
});

test('the schemas that pi accepts are accepted, and still checked', async (t) => {
  const cases = [
    [{ type: 'string', nullable: true }, null, 1],
    [{ type: 'array', prefixItems: [{ type: 'string' }], items: false }, ['a'], [1]],
    [{ type: 'array', items: [{ type: 'string' }], additionalItems: false }, ['a'], ['a', 'b']],
    [{ type: 'string', pattern: '^\\d+\\-\\d+$' }, '1-2', '12'],
    [{ type: 'string', pattern: '^\\p{L}$' }, 'é', '1'],
    [{ type: 'string', format: 'date' }, '2024-02-29', '2023-02-29'],
    [{ type: 'object', properties: { unused: { $ref: '#/$defs/missing' } } }, {}, { unused: 1 }],
  ];
  const all = cases.map(([schema], index) => ({
    ...tool(`tool${index}`, (args) => JSON.stringify(args)),
    parameters: { type: 'object', properties: { value: schema } },
  }));
  const { tools } = await connect(t, () => all);
  for (const [index, [, value, wrong]] of cases.entries()) {
    const { content } = await tools[index].execute('1', { value });
    assert.deepEqual(JSON.parse(content[0].text), { value });
    await assert.rejects(tools[index].execute('1', { value: wrong }), /400: Invalid arguments/);
  }
});

for (const [version, AgentClass] of Object.entries(AGENTS)) {
  test(`${version}: prepareArguments runs on the server, before the arguments are checked`, async (t) => {
    const parameters = { type: 'object', properties: { count: { type: 'integer' } }, required: ['count'] };
    const prepareArguments = ({ n, count = n }) => {
      if (count < 0) throw new ToolError('No negative counts.');
      return { count };
    };
    const { tools } = await connect(t, () => [
      { ...tool('count', (args) => JSON.stringify(args)), parameters, prepareArguments },
    ]);
    const calls = [{ n: '7' }, { n: 'many' }, { n: -1 }].map((args) => toolCall('count', args));
    const agent = scriptedAgent({ AgentClass, tools, replies: [...calls, 'Done.'] });
    await agent.prompt('Go');

    const results = agent.state.messages.filter(({ role }) => role === 'toolResult');
    const [prepared, invalid, refused] = results.map(({ content }) => content[0].text);
    assert.equal(prepared, '{"count":7}');
    assert.match(invalid, /\/count: expected integer/);
    assert.match(refused, /No negative counts/);
    assert.deepEqual(tools[0].parameters, parameters);
    assert.equal(agent.state.messages.filter(({ toolsAdded }) => toolsAdded).length, version === 'pi 1.x' ? 1 : 0);
  });
}

test('a long error is clipped, whether it is thrown or returned', async (t) => {
  const text = `start ${'x'.repeat(3_000_000)} hint`;
  const { post } = await connect(t, () => [
    tool('thrown', () => Promise.reject(new ToolError(text))),
    tool('changed', () => Promise.reject(Object.assign(new ToolError(''), { message: text }))),
    tool('returned', () => ({ content: [{ type: 'text', text }], details: {}, isError: true })),
  ]);
  for (const name of ['thrown', 'changed', 'returned']) {
    const answer = await (await post({ name, arguments: {} })).text();
    assert.ok(answer.length < 4200, name);
    assert.match(answer, /start x+… \[shortened\] …x+ hint/);
  }
});

test('sqlTool passes on the column types that its source declares', async (t) => {
  const { store } = tempStore(t);
  const query = async () => ({ columns: ['sum'], columnTypes: ['number'], batches: [[['17159692742']]] });
  const { details } = await sqlTool({ source: { dialect: 'Test', query }, store, scope: 'a' }).execute('1', {
    sql: 'x',
  });
  assert.deepEqual(details.artifact.columnTypes, ['number']);
});
