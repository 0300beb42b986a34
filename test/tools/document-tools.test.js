import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Agent as NewAgent } from '@earendil-works/pi-agent-core';
import { Agent as OldAgent } from '@mariozechner/pi-agent-core';
import fc from 'fast-check';
import { listArtifacts } from '../../src/artifacts/extract.ts';
import { httpArtifacts } from '../../src/artifacts/source/http-source.ts';
import { artifactHandler, nodeListener, toolHandler } from '../../src/server/index.ts';
import { documentTools, fileResult, readArtifactTool, remoteTools } from '../../src/tools/index.ts';
import { scriptedAgent, toolCall } from '../support/agent.js';
import { serve, tempStore } from '../support/stores.js';

function setUp(t) {
  const temp = tempStore(t);
  const where = { store: temp.store, scope: 'a' };
  const tools = documentTools(where);
  const run = (tool) => async (args) => (await tool.execute('call', args)).details.artifact;
  const [write, edit] = tools.map(run);
  async function read(args, source = temp.source) {
    const { content } = await readArtifactTool({ source, maxLength: 1000 }).execute('call', args);
    assert.ok(content[0].text.length <= 1000);
    return JSON.parse(content[0].text);
  }
  const put = async (fileName, body) => (await fileResult({ ...where, tool: 't', fileName, body })).details.artifact;
  const textOf = async ({ id }) => String(await temp.bytes(id));
  return { ...temp, writeTable: temp.write, tools, write, edit, read, put, textOf };
}

test('a document gets its kind from its name, and only text can be written', async (t) => {
  const { write } = setUp(t);
  const typeOf = async (fileName) => (await write({ fileName, content: 'x' })).mediaType;
  assert.deepEqual(await Promise.all(['a.MD', 'a.html', 'a.svg', 'a.ts', 'Dockerfile'].map(typeOf)), [
    'text/markdown',
    'text/html',
    'image/svg+xml',
    'text/plain',
    'text/plain',
  ]);
  await assert.rejects(typeOf('report.pdf'), { name: 'ToolError', message: /Write \.md/ });
});

test('an edit is a new version, and leaves the old one as it was', async (t) => {
  const { write, edit, textOf } = setUp(t);
  const first = await write({ fileName: 'Q1 报告.md', content: '\uFEFF# Costs\n\nThey are 5.\n' });
  const second = await edit({ id: first.id, oldText: '5', newText: "$& $1 $'" });
  assert.deepEqual([second.fileName, second.mediaType, second.supersedes], ['Q1 报告.md', 'text/markdown', first.id]);
  assert.equal(await textOf(second), "\uFEFF# Costs\n\nThey are $& $1 $'.\n");
  assert.equal(await textOf(first), '\uFEFF# Costs\n\nThey are 5.\n');
  // As after Regenerate: the first version is edited again, without the other branch's change.
  const other = await edit({ id: first.id, oldText: 'Costs', newText: 'Fees' });
  assert.deepEqual([other.supersedes, await textOf(other)], [first.id, '\uFEFF# Fees\n\nThey are 5.\n']);
});

test('an edit that cannot be made says why, and writes nothing', async (t) => {
  const { write, writeTable, put, edit, files } = setUp(t);
  const { id } = await write({ fileName: 'a.md', content: 'one  two\nthree\nthree\naaa' });
  const table = (await writeTable({ rows: [[1, 'x']] })).artifact;
  const others = [await put('a.png', 'x'), await put('a.txt', Uint8Array.of(0xe9, 0x78))];
  const before = files();
  const refusals = [
    [{ id, oldText: 'four' }, /not found.*read_artifact/],
    [{ id, oldText: 'one two' }, /other spaces/],
    [{ id, oldText: 'three' }, /more than once, on lines 2, 3\./],
    [{ id, oldText: 'aa' }, /more than once/],
    [{ id, oldText: '' }, /is empty/],
    [{ id, oldText: 'new' }, /the same/],
    [{ id: 'other', oldText: 'x' }, /No such artifact/],
    [{ id: table.id, oldText: 'x' }, /a table/],
    [{ id: others[0].id, oldText: 'x' }, /image\/png/],
    [{ id: others[1].id, oldText: 'x' }, /not UTF-8/],
  ];
  for (const [args, message] of refusals) {
    await assert.rejects(edit({ ...args, newText: 'new' }), { name: 'ToolError', message });
  }
  assert.deepEqual(files(), before);
});

test('a file with CRLF is edited with LF and keeps its line ends', async (t) => {
  const { put, edit, textOf } = setUp(t);
  const { id } = await put('a.txt', 'a\r\nb\r\nc');
  assert.equal(await textOf(await edit({ id, oldText: 'a\nb', newText: 'x\ny\nz' })), 'x\r\ny\r\nz\r\nc');
});

async function throughServer(t, store) {
  const handler = toolHandler({ authorize: () => 'a', tools: (scope) => documentTools({ store, scope }) });
  return remoteTools({ baseUrl: await serve(t, nodeListener(handler)) });
}

for (const [name, { isRemote, ...options }] of Object.entries({
  'the old pi': { AgentClass: OldAgent },
  'the new pi': { AgentClass: NewAgent },
  'one call at a time': { toolExecution: 'sequential' },
  'through a server': { isRemote: true },
})) {
  test(`${name}: edits of one id in one reply all reach the last version, though one fails`, async (t) => {
    const { write, store, tools: local, textOf } = setUp(t);
    const tools = isRemote ? await throughServer(t, store) : local;
    const { id } = await write({ fileName: 'a.md', content: 'one two three' });
    const calls = ['one', 'four', 'three'].map((oldText) =>
      toolCall('edit_document', { id, oldText, newText: oldText.toUpperCase() }, oldText),
    );
    const agent = scriptedAgent({ ...options, tools, replies: [calls, 'Done', calls.slice(2), 'Done'] });
    await agent.prompt('Shout');
    const [second, third] = listArtifacts(agent.state.messages).map(({ artifact }) => artifact);
    assert.deepEqual([second.supersedes, third.supersedes, await textOf(third)], [id, second.id, 'ONE two THREE']);
    await agent.prompt('From the first version again');
    assert.equal(await textOf(listArtifacts(agent.state.messages).at(-1).artifact), 'one two THREE');
  });
}

test('read_artifact pages through any text, and the pages make the whole', async (t) => {
  const { write, read } = setUp(t);
  const pieces = fc.array(fc.constantFrom('word ', '\n', '😀', '"\\', '\u0001'), { minLength: 300, maxLength: 900 });
  const property = fc.asyncProperty(pieces, async (parts) => {
    const content = parts.join('');
    const { id } = await write({ fileName: 'a.md', content });
    let whole = '';
    for (let offset = 0; offset !== null;) {
      const { text, nextOffset } = await read({ id, offset });
      assert.ok(text.isWellFormed());
      whole += text;
      offset = nextOffset;
    }
    assert.equal(whole, content);
  });
  await fc.assert(property, { seed: 1, numRuns: 10 });
});

test('read_artifact reads text over HTTP, and names what it cannot read', async (t) => {
  const { store, put, read } = setUp(t);
  const baseUrl = await serve(t, nodeListener(artifactHandler({ store, authorize: () => 'a' })));
  const readFile = async (name, body) => read({ id: (await put(name, body)).id }, httpArtifacts({ baseUrl }));
  assert.deepEqual(await readFile('a.html', '<p>Hi'), { offset: 0, nextOffset: null, text: '<p>Hi' });
  await assert.rejects(readFile('a.pdf', '%PDF'), { name: 'ToolError', message: /application\/pdf/ });
});

test('a CSV file that came as bytes has rows, whatever its delimiter', async (t) => {
  const { put, source, read } = setUp(t);
  const lines = Array.from({ length: 5000 }, (_, n) => `${n};"東京\n${n},5"\r\n`);
  const { id } = await put('a.csv', `\uFEFFn;text\r\n${lines.join('')}\r\n`);
  assert.deepEqual(await source.preview(id, { limit: 1, offset: 3000 }), {
    columns: ['n', 'text'],
    rows: [['3000', '東京\n3000,5']],
    offset: 3000,
  });
  const last = await read({ id, offset: 4999 });
  assert.deepEqual([last.rows.length, last.totalRows, last.nextOffset], [1, 5000, null]);
});

test('read_artifact needs only `download` of a foreign back end', async (t) => {
  const { read } = setUp(t);
  const baseUrl = await serve(t, ({ url }, response) => {
    const type = new URL(url, baseUrl).searchParams.get('id');
    response.writeHead(url.startsWith('/download') ? 200 : 404, { 'content-type': type }).end('a,b\n1,2');
  });
  assert.equal((await read({ id: 'text/plain' }, httpArtifacts({ baseUrl }))).text, 'a,b\n1,2');
  assert.deepEqual((await read({ id: 'text/csv' }, httpArtifacts({ baseUrl }))).rows, [['1', '2']]);
});
