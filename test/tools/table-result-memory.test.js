import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { tempStore } from '../support/stores.js';

/** Writes `count` rows of one long cell in a process with a small heap, and gives the size of the file. */
async function writeUnderSmallHeap(t, count, cell) {
  const program = `
    import { fileStore } from './src/server/stores/file-store.ts';
    import { tableResult } from './src/tools/table-result.ts';
    function* rows() { for (let n = 0; n < ${count}; n++) yield [${cell}]; }
    const store = fileStore({ root: process.argv[1] });
    const { details } = await tableResult({ store, scope: 'a', tool: 't', columns: ['x'], rows: rows(), bom: false });
    console.log(details.artifact.sizeBytes);`;
  const flags = ['--max-old-space-size=96', '--import=tsx', '--input-type=module'];
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, '-e', program, tempStore(t).root]);
  return Number(stdout);
}

test('the first rows do not keep their long cells in memory', async (t) => {
  assert.equal(await writeUnderSmallHeap(t, 20, `'x'.repeat(8e6)`), 3 + 20 * (8e6 + 2));
});

test('a long cell full of quotes needs little more memory than itself', async (t) => {
  assert.equal(await writeUnderSmallHeap(t, 1, `'"a'.repeat(4e6)`), 3 + 12e6 + 4);
});

test('a cell past the limit is refused with a reason for the model, and leaves no file', async (t) => {
  const { write, files } = tempStore(t);
  const long = 'x'.repeat(8_000_001);
  for (const cell of [long, { long }]) {
    const rows = [
      [1, 'short'],
      [2, cell],
    ];
    await assert.rejects(write({ rows }), { name: 'ToolError', message: /row 2: .* at most 8,000,000 characters/ });
  }
  assert.deepEqual(files(), []);
});
