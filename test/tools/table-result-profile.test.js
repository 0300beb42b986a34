import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tempStore } from '../support/stores.js';

const textOf = ({ result }) => JSON.parse(result.content[0].text);

test('the profile covers the rows that the model does not see', async (t) => {
  const rows = Array.from({ length: 1000 }, (_, n) => [
    `10000000000000000${1000 + n}`,
    n / 4,
    `$${(n % 999) + 1},000.50`,
    'b',
  ]);
  rows[900] = ['00420', -1e-7, 'N/A', null];
  rows[901] = [null, 'many', '(2.00)', 'a'];
  const { profile } = textOf(await tempStore(t).write({ columns: ['id', 'n', 'price', 'text'], rows }));
  assert.deepEqual(profile, [
    { column: 'id', type: 'id', missing: 1, min: '00420', max: '100000000000000001999' },
    { column: 'n', type: 'number', missing: 0, misfits: 1, min: '-0.0000001', max: '249.75' },
    { column: 'price', type: 'number', missing: 1, min: '-2.00', max: '999000.50' },
    { column: 'text', type: 'text', missing: 1, min: 'a', max: 'b' },
  ]);
});

test('the profile follows a type that shows only late', async (t) => {
  const rows = [...Array(500).fill(['01/02/2030']), ['12/31/2030']];
  const { profile } = textOf(await tempStore(t).write({ columns: ['day'], rows }));
  assert.deepEqual(profile, [{ column: 'day', type: 'date', missing: 0, min: '2030-01-02', max: '2030-12-31' }]);
});

test('the profile and the rows share one budget', async (t) => {
  const columns = Array.from({ length: 200 }, (_, at) => `column ${at}`);
  const { profile, rows, note } = textOf(await tempStore(t).write({ columns, rows: Array(50).fill(columns) }));
  assert.ok(rows.length > 0 && JSON.stringify(rows).length + JSON.stringify(profile).length <= 8000);
  assert.match(note, new RegExp(`of the first ${profile.length} columns`));
});
