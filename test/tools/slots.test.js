import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import { Slots } from '../../src/tools/slots.ts';

test('a freed slot goes to the scope that holds the fewest, and a stopped wait takes none', async () => {
  const slots = new Slots(4, 60_000);
  const over = new AbortController();
  const stopped = new AbortController();
  const admitted = [];
  const take = (scope, { signal } = over) =>
    slots.take(scope, signal).then(
      (free) => admitted.push({ scope, free }),
      () => undefined,
    );
  const scopes = async () => (await settle(), admitted.map(({ scope }) => scope).join(''));

  for (const scope of 'aaabbc') void take(scope);
  void take('x', stopped);
  void take('d');
  assert.equal(await scopes(), 'aabc');
  stopped.abort();
  admitted[0].free();
  assert.equal(await scopes(), 'aabcd');
  admitted[2].free();
  assert.equal(await scopes(), 'aabcdb');
  over.abort();
});

test('a wait ends with a reason for the model, and one slot serves one scope', async () => {
  const slots = new Slots(1, 5);
  const { signal } = new AbortController();
  const free = await slots.take('a', signal);
  await assert.rejects(slots.take('b', signal), { name: 'ToolError', message: /busy/ });
  free();
  await slots.take('b', signal);
});
