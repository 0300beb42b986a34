import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Agent as NewAgent } from '@earendil-works/pi-agent-core';
import { Agent as OldAgent } from '@mariozechner/pi-agent-core';
import { artifactsOf } from '../../src/artifacts/extract.ts';
import { readArtifactTool } from '../../src/tools/index.ts';
import { scriptedAgent, toolCall } from '../support/agent.js';
import { tempStore } from '../support/stores.js';

const numbered = (count) => Array.from({ length: count }, (_, n) => [String(n), `=row ${n} ${'x'.repeat(n % 90)}`]);

async function setUp(t, table, maxLength = 2000) {
  const { write, source, store } = tempStore(t);
  const { id } = (await write(table)).artifact;
  async function read(args, from = source) {
    const { content } = await readArtifactTool({ source: from, maxLength }).execute('call', { id, ...args });
    assert.ok(content[0].text.length <= maxLength);
    return JSON.parse(content[0].text);
  }
  return { id, read, source, store };
}

for (const [name, AgentClass] of Object.entries({ OldAgent, NewAgent })) {
  test(`${name} validates the arguments and runs it`, async (t) => {
    const { id, store } = await setUp(t, { rows: numbered(9) });
    const calls = [{ id, offset: 8 }, { id, offset: -1 }, {}, { id: 'other' }];
    const replies = [calls.map((args, n) => toolCall('read_artifact', args, `call-${n}`)), 'Done'];
    const agent = scriptedAgent({ AgentClass, replies, tools: [readArtifactTool({ store, scope: 'a' })] });
    await agent.prompt('Read it');

    const results = agent.state.messages.filter(({ role }) => role === 'toolResult');
    const [page, negative, empty, unknown] = results.map(({ content }) => content[0].text);
    assert.deepEqual(
      results.map(({ isError }) => isError),
      [false, true, true, true],
    );
    assert.deepEqual(JSON.parse(page), {
      offset: 8,
      nextOffset: null,
      totalRows: 9,
      columns: ['n', 'text'],
      columnTypes: ['number', 'text'],
      rows: numbered(9).slice(8),
    });
    for (const text of [negative, empty]) assert.match(text, /Validation failed/);
    assert.match(unknown, /No such artifact/);
    assert.deepEqual(artifactsOf(results[0]), [], 'reading makes no second card');
  });
}

test('following nextOffset gives every row once, within the budget', async (t) => {
  const { read } = await setUp(t, { rows: numbered(300) });
  const rows = [];
  for (let offset = 0; offset !== null;) {
    const page = await read({ offset, limit: 1e6 });
    rows.push(...page.rows);
    offset = page.nextOffset;
  }
  assert.deepEqual(rows, numbered(300));
  assert.deepEqual((await read({ offset: 300 })).rows, []);
});

test('a long cell can be read in pieces', async (t) => {
  const cell = Array.from({ length: 1500 }, (_, n) => `${n}"😀`).join('');
  const { read } = await setUp(t, { rows: [[1, cell]] });
  let text = '';
  for (let cellOffset = 0; ;) {
    const { rows, note } = await read({ columns: ['text'], cellOffset });
    text += note ? rows[0][0].slice(0, -1) : rows[0][0];
    if (!note) break;
    cellOffset = Number(/cellOffset (\d+)/.exec(note)[1]);
  }
  assert.equal(text, cell);
});

test('columns are chosen by name, and a wrong one is answered with the right ones', async (t) => {
  const { read } = await setUp(t, { columns: ['id', 'name', 'id'], rows: [[1, 'Ann', 2]] });
  const { columns, rows } = await read({ columns: ['name', 'id'] });
  assert.deepEqual([columns, rows], [['name', 'id', 'id'], [['Ann', '1', '2']]]);
  await assert.rejects(read({ columns: ['nom'] }), /No column is named "nom".*\["id","name","id"\]/);
});

test('a table too wide for the budget asks for fewer columns', async (t) => {
  const columns = Array.from({ length: 500 }, (_, n) => `column ${n}`);
  const { read } = await setUp(t, { columns, rows: [columns] });
  await assert.rejects(
    read({}),
    ({ message }) => /fewer `columns`.* 500 columns/.test(message) && message.length < 2000,
  );
  assert.deepEqual((await read({ columns: ['column 499'] })).rows, [['column 499']]);
});

test('a backend that cannot page never passes page 1 off as page 2', async (t) => {
  const { read, source } = await setUp(t, { rows: numbered(30) });
  const minimal = { preview: (id, { limit }) => source.preview(id, { limit }) };
  assert.deepEqual((await read({ offset: 10, limit: 5 }, minimal)).rows, numbered(15).slice(10));
  await assert.rejects(read({ offset: 5000 }, minimal), /only the first/);
});

test('another scope’s artifact does not exist', async (t) => {
  const { id, store } = await setUp(t, { rows: numbered(1) });
  await assert.rejects(readArtifactTool({ store, scope: 'b' }).execute('call', { id }), {
    name: 'ToolError',
    message: /No such artifact/,
  });
});

test('a missing store or scope is named when the tool is made', (t) => {
  assert.throws(() => readArtifactTool({ store: tempStore(t).store }), /scope must/);
  assert.throws(() => readArtifactTool({ scope: 'a' }), /store must/);
});
