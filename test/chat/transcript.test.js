import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { toDraft, toMessage } from '../../src/chat/draft.ts';
import { Transcript } from '../../src/chat/transcript.ts';
import { assistant, toolCall, toolResult, user } from '../support/agent.js';

function transcriptOf(messages, streaming) {
  const transcript = new Transcript();
  transcript.sync(messages, streaming);
  return transcript;
}

test('results pair with their own turn, by order when ids repeat or are empty', () => {
  const result = (text) => toolResult('query', text, { toolCallId: '' });
  const turn = (count) => assistant(Array.from({ length: count }, () => toolCall('query', {}, '')));
  const { rows } = transcriptOf([turn(2), result('a'), result('b'), turn(1), user('Next'), turn(1), result('c')]);
  assert.deepEqual(
    rows.map(({ results }) => results.map(({ content }) => content[0].text)),
    [['a', 'b'], [], [], ['c']],
  );
});

test('a reply keeps its row when it ends, and system messages have none', () => {
  const messages = [{ role: 'system' }, user('Hi')];
  const transcript = transcriptOf(messages, assistant('He'));
  const row = transcript.streamingRow;
  messages.push(assistant('Hello'));
  transcript.sync(messages);
  assert.deepEqual([transcript.rows.length, transcript.rows[1] === row, row.streaming], [2, true, false]);
});

test('a token reads no earlier message', () => {
  let reads = 0;
  const history = Array.from({ length: 1000 }, () => user('Hi'));
  const messages = new Proxy(history, { get: (target, key) => (reads++, target[key]) });
  const transcript = transcriptOf(messages, assistant('a'));
  reads = 0;
  assert.equal(transcript.sync(messages, assistant('ab')), 'same');
  assert.ok(reads < 10, `${reads} reads`);
});

test('any series of appends and cuts gives the rows and totals of a fresh read', () => {
  const id = fc.constantFrom('', 'a', 'b');
  const usage = { input: 1, output: 2, cacheRead: 3, cacheWrite: 0, cost: { total: 1 } };
  const message = fc.oneof(
    fc.constantFrom('user', 'system', 'note').map((role) => ({ role, content: '' })),
    fc.array(id, { maxLength: 3 }).map((ids) =>
      assistant(
        ids.map((each) => toolCall('t', {}, each)),
        { usage },
      ),
    ),
    id.map((toolCallId) => toolResult('t', '', { toolCallId })),
  );
  const step = fc.record({ cut: fc.nat(3), added: fc.array(message, { maxLength: 4 }), streaming: fc.boolean() });
  const shape = ({ rows, totals }) => [
    totals,
    rows.map(({ index, message, results, streaming }) => [index, message, results, streaming]),
  ];
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      const transcript = new Transcript();
      let messages = [];
      for (const { cut, added, streaming } of steps) {
        if (cut) messages = messages.slice(0, -cut);
        messages.push(...added);
        const reply = streaming ? assistant('…') : undefined;
        transcript.sync(messages, reply);
        assert.deepEqual(shape(transcript), shape(transcriptOf(messages, reply)));
      }
    }),
    { seed: 2, numRuns: 500 },
  );
});

test('a draft with files survives becoming a message', () => {
  const file = { name: 'a.txt', kind: 'document', sizeBytes: 1, block: { type: 'text', text: 'Content' } };
  for (const text of ['', 'Read this']) {
    assert.deepEqual(toDraft(toMessage({ text, attachments: [file] })), { text, attachments: [file] });
  }
});
