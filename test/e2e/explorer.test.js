/* global preview */
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { artifactHandler, fileStore, nodeListener } from '../../src/server/index.ts';
import { tableResult } from '../../src/tools/index.ts';
import { CALL_COLUMNS, callRows } from '../support/calls-table.js';
import { launchChrome, servePage } from '../support/page.js';

const POLICY = "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html agent-interface";

test('under a strict policy, an analyst filters, sorts, copies, charts and exports a result', async (t) => {
  const root = await mkdtemp(join(tmpdir(), 'explorer-'));
  t.after(() => rm(root, { recursive: true }));
  const store = fileStore({ root });
  const rows = Array.from(callRows(20_000), (row) => row.map(String));
  const expected = rows.filter((row) => row[3] === '上海').sort((a, b) => a[6] - b[6]);
  expected[0][7] = '=1+1';
  expected[1][7] = '长'.repeat(40_000);
  const table = { store, scope: 'case', tool: 'calls', fileName: '通话.csv', columns: CALL_COLUMNS, rows };
  const { artifact } = (await tableResult(table)).details;

  const server = await servePage('test/support/explorer-page.js', {
    listener: nodeListener(artifactHandler({ store, authorize: ({ headers }) => headers.get('x-token') ?? undefined })),
    headers: { 'content-security-policy': POLICY },
  });
  t.after(server.close);
  const browser = await launchChrome();
  t.after(() => browser.close());
  const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  const [problems, requests] = [[], []];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('request', (request) => requests.push(request.url()));
  const click = (name) => page.getByRole('button', { name, exact: true }).click();
  const saved = async (name) => {
    const [download] = await Promise.all([page.waitForEvent('download'), click(name)]);
    return [download.suggestedFilename(), await readFile(await download.path())];
  };

  await page.goto(server.url);
  await page.evaluate((artifact) => preview(artifact), artifact);
  await page.getByText('20,000 rows in total').waitFor();
  assert.deepEqual(
    requests.filter((url) => /worker|plot|download\?/.test(url)),
    [],
    'nothing heavy comes first',
  );

  await click('Filter and profile: city');
  await page.getByRole('button', { name: /^上海/ }).click();
  await page.getByTitle('Sort by amount').click();
  await page.locator('[aria-sort=ascending]').waitFor();
  for (const key of ['ArrowDown', 'Shift+End', 'Control+c']) await page.keyboard.press(key);
  await page.getByText('Copied 2 cells').waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${expected[0][6]}\t'=1+1`);

  await click('Chart');
  await page.getByRole('img', { name: 'Sum of amount by started' }).waitFor();

  const [csvName, csv] = await saved('Export CSV');
  const guarded = expected.with(0, expected[0].with(7, "'=1+1"));
  assert.equal(csvName, '通话-filtered.csv');
  assert.deepEqual(Papa.parse(String(csv), { skipEmptyLines: true }).data, [CALL_COLUMNS, ...guarded]);

  await click('Export XLSX');
  await page.getByText('1 cell is longer than Excel’s limit of 32,767 characters').waitFor();
  const [xlsxName, xlsx] = await saved('Cut and export');
  assert.equal(xlsxName, '通话-filtered.xlsx');
  assert.equal(strFromU8(unzipSync(xlsx)['xl/worksheets/sheet1.xml']).match(/<row /g).length, expected.length + 1);
  assert.equal(requests.filter((url) => url.includes('download?')).length, 1);
  assert.deepEqual(problems, []);
});
