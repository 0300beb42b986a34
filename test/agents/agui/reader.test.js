import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ReplyReader } from '../../../src/agents/agui/reader.js';

function read(...events) {
  const reader = new ReplyReader();
  for (const event of events) reader.read(event);
  return reader;
}
const said = ({ blocks }) => blocks.map((block) => block.text ?? block.thinking ?? [block.name, block.arguments]);

test('interleaved texts, reasoning and calls each grow their own block', () => {
  const reader = read(
    { type: 'REASONING_MESSAGE_START', messageId: 'm', role: 'reasoning' },
    { type: 'TEXT_MESSAGE_START', messageId: 'm' },
    { type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'query' },
    { type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: '{"sql":"SEL' },
    { type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta: 'Hel' },
    { type: 'REASONING_MESSAGE_CONTENT', messageId: 'm', delta: 'Hm' },
    { type: 'SOMETHING_NEW', messageId: 'm', delta: 'x' },
    { type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta: 'lo' },
  );
  assert.deepEqual(said(reader), ['Hm', 'Hello', ['query', { sql: 'SEL' }]]);
  assert.equal(reader.callWith('c').isWhole, false);
});

test('a chunk without an id goes on with the last one of its agent', () => {
  const reader = read(
    { type: 'TEXT_MESSAGE_CHUNK', messageId: 'a', delta: 'one' },
    { type: 'TEXT_MESSAGE_CHUNK', messageId: 'b', subagentRunId: 's', delta: 'sub' },
    { type: 'TEXT_MESSAGE_CHUNK', messageId: null, delta: ' two' },
    { type: 'TEXT_MESSAGE_CHUNK', subagentRunId: 's', delta: ' agent' },
    { type: 'TOOL_CALL_CHUNK', toolCallId: 'c', toolCallName: 'add', delta: '{"a"' },
    { type: 'TOOL_CALL_CHUNK', delta: ':1}' },
    { type: 'REASONING_MESSAGE_CHUNK', messageId: 'r', delta: 'so' },
  );
  assert.deepEqual(said(reader), ['one two', 'sub agent', ['add', { a: 1 }], 'so']);
  assert.equal(reader.callWith('c').isWhole, true);
});

test("a user's or a system's text is no part of the reply", () => {
  const reader = read({ type: 'TEXT_MESSAGE_CHUNK', messageId: 'u', role: 'user', delta: 'Hi' });
  assert.deepEqual([said(reader), reader.asides[0].text], [[], 'Hi']);
});

test('arguments that are not a JSON object are marked', () => {
  for (const delta of ['{"a":', '[1]', 'null']) {
    const reader = read({ type: 'TOOL_CALL_CHUNK', toolCallId: 'c', toolCallName: 'add', delta });
    reader.end();
    assert.equal(reader.blocks[0].agui.brokenArguments, delta);
  }
});
