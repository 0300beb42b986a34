import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { Readable } from 'node:stream';
import { test } from 'node:test';
import { crc32 } from 'node:zlib';
import { artifactsOf } from '../../src/artifacts/extract.ts';
import { tempStore, until, withShorthands } from '../support/stores.js';

const numbered = (count) => Array.from({ length: count }, (_, n) => [String(n), `row ${n}`]);

test('the model gets the reference first, then the first rows', async (t) => {
  const { write, bytes } = tempStore(t);
  const { artifact, rows, previewTruncated, note, result } = await write({ rows: numbered(500) });
  assert.match(result.content[0].text, /^\{"artifact":\{"id":/);
  assert.match(artifact.fileName, /^query_\d{8}T\d{6}Z\.csv$/);
  assert.deepEqual(artifact, {
    id: artifact.id,
    fileName: artifact.fileName,
    formulaGuard: true,
    totalRows: 500,
    sizeBytes: (await bytes(artifact.id)).length,
    crc32: crc32(await bytes(artifact.id))
      .toString(16)
      .padStart(8, '0'),
    expiresAt: artifact.expiresAt,
    columns: ['n', 'text'],
    columnTypes: ['number', 'text'],
    previewRows: 20,
  });
  assert.deepEqual([rows, previewTruncated], [numbered(20), true]);
  assert.match(note, /only a sample: the first 20 of 500/);
  assert.deepEqual(result.details, { artifact });
  assert.deepEqual(artifactsOf({ role: 'toolResult', content: result.content }), [artifact]);
});

test('a small result is whole, and shows formulas as they were', async (t) => {
  const { write, source, bytes } = tempStore(t);
  const { artifact, rows, previewTruncated } = await write({ columns: ['=h'], rows: [['=A1'], [9007199254740993n]] });
  assert.deepEqual([artifact.columns, rows, previewTruncated], [['=h'], [['=A1'], ['9007199254740993']], false]);
  assert.deepEqual(await source.preview(artifact.id, { limit: 9 }), {
    columns: ['=h'],
    columnTypes: ['text'],
    rows,
    totalRows: 2,
    offset: 0,
  });
  assert.equal(String(await bytes(artifact.id)), "\uFEFF'=h\r\n'=A1\r\n9007199254740993\r\n");
});

test('the reference says how the file differs from the default', async (t) => {
  const { write, bytes } = tempStore(t);
  const { artifact } = await write({ rows: [[1, '=A1']], delimiter: ';', formulaGuard: false, bom: false });
  assert.deepEqual([artifact.delimiter, artifact.formulaGuard], [';', undefined]);
  assert.equal(String(await bytes(artifact.id)), 'n;text\r\n1;=A1\r\n');
});

test('zero rows give a header-only file', async (t) => {
  const { write, bytes } = tempStore(t);
  const { artifact, rows, previewTruncated } = await write({ rows: [] });
  assert.deepEqual([artifact.totalRows, rows, previewTruncated], [0, [], false]);
  assert.equal(String(await bytes(artifact.id)), '\uFEFFn,text\r\n');
});

test('every kind of source gives the same file', async (t) => {
  const { write, bytes } = tempStore(t);
  const rows = numbered(3);
  function* reused() {
    const row = [];
    for (const cells of rows) yield Object.assign(row, cells);
  }
  for (const source of [
    { rows: reused() },
    { rows: Readable.from(rows) },
    { rows: ReadableStream.from(rows.map(([n, text]) => ({ n, text }))), columns: undefined },
    { batches: Readable.from([rows.slice(0, 2), [], rows.slice(2)]) },
  ]) {
    const written = await write(source);
    assert.deepEqual(written.rows, rows);
    assert.equal(String(await bytes(written.artifact.id)), '\uFEFFn,text\r\n0,row 0\r\n1,row 1\r\n2,row 2\r\n');
  }
});

test('maxRows cuts the file, closes the source and says so', async (t) => {
  const { write, source } = tempStore(t);
  const rows = Readable.from(numbered(11));
  const cut = await write({ rows, maxRows: 10 });
  assert.deepEqual([cut.artifact.truncated, cut.artifact.totalRows, rows.destroyed], [true, 10, true]);
  assert.match(cut.note, /^Truncated: .* first 10\./);
  assert.deepEqual((await source.preview(cut.artifact.id, { limit: 99 })).rows, numbered(10));

  const exact = await write({ rows: numbered(10), maxRows: 10 });
  assert.deepEqual([exact.artifact.truncated, exact.note], [undefined, undefined]);
});

test('a huge cell is whole in the file and clipped for the model', async (t) => {
  const { write, source } = tempStore(t);
  const cell = `x${'😀'.repeat(1e6)}`;
  const { artifact, rows, previewTruncated, note } = await write({ rows: [[1, cell]] });
  assert.deepEqual([rows, previewTruncated], [[['1', `${cell.slice(0, 499)}…`]], true]);
  assert.match(note, /shortened/);
  assert.equal((await source.preview(artifact.id, { limit: 1 })).rows[0][1], cell);
});

test('the result stays small whatever the shape of the table', async (t) => {
  const { write } = tempStore(t);
  for (const [width, cell, shown] of [
    [2, 'x'.repeat(499), 7],
    [3, '\0'.repeat(500), 1],
    [500, 'y'.repeat(100), 1],
    [20_000, 'z', 0],
  ]) {
    const columns = Array.from({ length: width }, (_, n) => `column ${n}`);
    const { artifact, rows, result } = await write({ columns, rows: Array(30).fill(columns.map(() => cell)) });
    assert.ok(JSON.stringify(rows).length <= 8000);
    assert.ok(result.content[0].text.length < 25_000);
    assert.deepEqual([rows.length, artifact.previewRows], [shown, shown]);
    assert.equal('columns' in artifact, width < 20_000);
  }
});

test('half a surrogate pair becomes U+FFFD alike in result, preview and file', async (t) => {
  const { write, source, bytes } = tempStore(t);
  const { artifact, rows } = await write({ columns: ['\uDC00'], rows: [['a\uD83D']], fileName: '\uD83D' });
  assert.deepEqual([artifact.fileName, artifact.columns, rows], ['\uFFFD.csv', ['\uFFFD'], [['a\uFFFD']]]);
  assert.deepEqual((await source.preview(artifact.id, { limit: 1 })).rows, rows);
  assert.equal(String(await bytes(artifact.id)), '\uFEFF\uFFFD\r\na\uFFFD\r\n');
});

test('a file name is kept, but for what could mislead', async (t) => {
  const { write } = tempStore(t);
  for (const [fileName, expected] of [
    ['売上 "Q1" 100%.csv', '売上 "Q1" 100%.csv'],
    ['run.exe', 'run.exe.csv'],
    ['../a\\b\r\n\u202E', '_a_b___.csv'],
  ]) {
    assert.equal((await write({ rows: [], fileName })).artifact.fileName, expected);
  }
});

for (const [kind, wrap] of [
  ['synchronous', (rows) => rows],
  [
    'never-waiting async',
    async function* (rows) {
      yield* rows;
    },
  ],
]) {
  test(`an endless ${kind} source lets timers run, reports progress and stops on abort`, async () => {
    // This store never waits for I/O, so only the writer can let the timer fire.
    const store = {
      write: async (_key, { chunks }) => {
        for await (const chunk of chunks) assert.ok(chunk.length);
      },
    };
    const stop = new AbortController();
    let closed = false;
    function* rows() {
      try {
        for (;;) yield [1, 'x'];
      } finally {
        closed = true;
      }
    }
    const counts = [];
    const onProgress = (count) => counts.push(count) === 2 && setTimeout(() => stop.abort(new Error('Stop')));
    await assert.rejects(withShorthands(store).write({ rows: wrap(rows()), onProgress, signal: stop.signal }), /Stop/);
    assert.ok(counts[0] > 0 && counts[1] > counts[0]);
    await until(() => closed);
  });
}

test('a signal that is already aborted writes nothing, and one that never is keeps no listener', async (t) => {
  const { write, files } = tempStore(t);
  await assert.rejects(write({ rows: numbered(1), signal: AbortSignal.abort() }), { name: 'AbortError' });
  assert.deepEqual(files(), []);
  const { signal } = new AbortController();
  await write({ rows: numbered(20_000), signal });
  assert.deepEqual(getEventListeners(signal, 'abort'), []);
});

test('bad options are named', async (t) => {
  const { write, files } = tempStore(t);
  for (const [name, value] of [
    ['scope', ''],
    ['scope', undefined],
    ['tool', undefined],
    ['rows', 'text'],
    ['rows', Promise.resolve([])],
    ['maxRows', -1],
    ['maxRows', '5'],
    ['previewRows', 1.5],
    ['store', undefined],
    ['store', null],
    ['store', Promise.resolve({})],
    ['fileName', 7],
  ]) {
    await assert.rejects(write({ rows: [], [name]: value }), new RegExp(`${name} must`));
  }
  assert.deepEqual(files(), []);
});
