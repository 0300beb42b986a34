// `query_artifacts` in a page, on duckdb-wasm, held against the same tool in Node.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import axe from 'axe-core';
import fc from 'fast-check';
import { queryTool } from '../../src/duckdb/index.ts';
import { fileStore } from '../../src/server/index.ts';
import { tableResult } from '../../src/tools/index.ts';
import { DECIMAL_ANSWERS, DECIMAL_REFUSALS, DECIMAL_TABLE } from '../support/decimal-queries.js';
import { launchChrome, servePage } from '../support/page.js';
import { askAll } from '../support/untidy-queries.js';

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'";

const decimal = (cents) => (cents / 100).toFixed(2);
const STYLES = [
  { amount: decimal, day: (iso) => iso, zone: 'Z', types: ['number', 'date'] },
  {
    amount: (cents) =>
      (cents / 100).toLocaleString('en-US', { style: 'currency', currency: 'USD', currencySign: 'accounting' }),
    day: (iso) => iso.replace(/(\d+)-(\d+)-(\d+)/, '$2/$3/$1'),
    zone: '+08:00',
    types: ['number', { type: 'date', order: 'mdy' }],
  },
  {
    amount: (cents) => (cents / 100).toLocaleString('de', { minimumFractionDigits: 2 }),
    day: (iso) => iso.split('-').reverse().join('.'),
    zone: '',
    types: [null, null],
  },
];

const gaps = fc.constantFrom(null, '', 'N/A', '-', 'NULL', 'ask Bo');
const orGap = (value) => fc.oneof({ weight: 6, arbitrary: value }, gaps);
const cents = fc.integer({ min: -9e8, max: 9e8 });
const time = fc.integer({ min: 1.7e12, max: 1.71e12 }).map((ms) => new Date(ms).toISOString());
const record = fc.tuple(
  fc.oneof(fc.constant('00420'), fc.bigInt(10n ** 20n, 10n ** 20n + 9n).map(String)),
  orGap(cents),
  orGap(cents),
  orGap(time),
  fc.constantFrom('北京', 'São Paulo', 'NA', '=1+1', '-', 'a "b", c\r\nd', ' x\r', '', null, '😀'),
  fc.string({ unit: 'grapheme' }).map((text) => `#${text}`),
  orGap(fc.constantFrom('36:00', '-1:30:15', '00:00:01.5')),
  fc.constantFrom('true', 'false', null),
);

function tableOf(records, { amount, day, zone, types }) {
  const written = (value, write) => (typeof value === 'number' || /^\d/.test(value) ? write(value) : value);
  return {
    columns: ['id', 'amount', 'plain', 'day', 'seen', '城市', '城市', 'took', 'paid'],
    columnTypes: ['id', types[0], 'number', types[1], 'datetime', 'text', 'text', null, null],
    rows: records.map(([id, sum, plain, at, city, text, took, paid]) => [
      id,
      written(sum, amount),
      written(plain, (value) => value / 100),
      written(at, (iso) => day(iso.slice(0, 10))),
      written(at, (iso) => iso.replace('Z', zone)),
      city,
      text,
      zone === 'Z' ? '36:00:00' : took,
      paid,
    ]),
  };
}

describe('query_artifacts in a page', () => {
  const root = mkdtempSync(join(tmpdir(), 'query-e2e-'));
  const elsewhere = [];
  let server, browser, page;
  const ask = (...args) => page.evaluate((args) => globalThis.ask(...args), args);

  before(async () => {
    server = await servePage('test/e2e/pages/query.js', { headers: { 'content-security-policy': POLICY } });
    browser = await launchChrome();
    page = await browser.newPage();
    page.on('request', (request) => request.url().includes(server.url) || elsewhere.push(request.url()));
    await page.goto(server.url);
    await page.waitForFunction(() => globalThis.ask);
  });
  after(async () => {
    await browser?.close();
    server?.close();
    rmSync(root, { recursive: true });
  });

  for (const [seed, style] of STYLES.entries()) {
    it(`agrees with Node on a table with amounts such as ${style.amount(-123450)}`, async () => {
      const records = fc.sample(record, { seed, numRuns: 60 });
      const table = tableOf(records, style);
      const [inPage, inNode] = await Promise.all([
        page.evaluate((table) => globalThis.askAll(table), table),
        askAll({ queryTool, tableResult }, { store: fileStore({ root }), scope: 'node' }, table),
      ]);
      assert.deepEqual(inPage, inNode);
      assert.deepEqual(inNode.foreign, inNode.stored);

      const totals = [1, 2].flatMap((column) => {
        const values = records.map((cells) => cells[column]).filter((cell) => typeof cell === 'number');
        return [decimal(values.reduce((sum, value) => sum + value)), String(values.length)];
      });
      assert.deepEqual(inPage.stored[1].rows, [totals]);
      const texts = ([id, , , , , city, text]) => [id, city ?? '', text];
      assert.deepEqual(inPage.stored[0].rows.map(texts), table.rows.map(texts));
    });
  }

  it('cuts no decimals', async () => {
    for (const [sql, rows] of DECIMAL_ANSWERS) assert.deepEqual(await ask(sql, { table: DECIMAL_TABLE }), rows, sql);
    for (const [sql, advice] of DECIMAL_REFUSALS) assert.match(await ask(sql, { table: DECIMAL_TABLE }), advice, sql);
  });

  it('shows a result’s SQL on its card, and runs the reader’s own in the explorer', async () => {
    const rows = [
      ['Lyon', '$0.10'],
      ['Lyon', '$0.20'],
      ['Nice', 'ask'],
      ['Nice', '$7.00'],
      ['Total', '$7.30'],
    ];
    const table = { fileName: 'sales.csv', columns: ['city', 'net amount'], rows };
    const sql = 'SELECT city, sum("net amount") AS total\nFROM sales\nGROUP BY city';
    await page.evaluate((args) => globalThis.showChat(...args), [table, sql]);
    const origin = page.locator('artifact-query');
    await origin.getByText('SQL on sales.csv').click();
    assert.equal(await origin.locator('pre').textContent(), sql);
    await origin.getByRole('button', { name: 'sales.csv' }).click();
    await page.getByRole('button', { name: 'SQL', exact: true }).click();

    const tab = page.locator('artifact-sql');
    const editor = tab.getByRole('textbox', { name: 'SQL query' });
    await editor.fill('SELECT amount FROM data');
    await tab.getByRole('button', { name: 'Run' }).click();
    assert.match(await tab.getByRole('alert').textContent(), /"net amount" DECIMAL/);
    await editor.fill('FROM data SELECT sum(');
    await tab.getByRole('button', { name: 'net amount' }).click();
    await page.keyboard.type(')');
    await page.keyboard.press('Control+Enter');
    await tab.getByRole('gridcell', { name: '7.30' }).waitFor();
    await tab.getByText('are NULL: 1, such as “ask”').waitFor();
    await tab.getByText('Row 5 seems to be a total, and is left out').waitFor();
    assert.equal(await tab.evaluate((view) => view.scrollHeight - view.clientHeight), 0, 'the footer is in sight');

    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run('agent-interface'));
    assert.deepEqual(
      violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]),
      [],
    );
  });

  it('reads no address, and loads no extension', async () => {
    assert.match(await ask(`FROM '${server.url}/page.css.csv'`), /only the tables named/);
    assert.match(await ask('SET threads = 2'), /Only one SELECT/);
    assert.match(await ask("SELECT to_json('a')"), /Extensions are not available/);
    assert.deepEqual(await ask('SELECT year(now()) = year(current_date)'), [['true']]);
    assert.match(await ask("SELECT year(TIMESTAMPTZ '2030-01-01')"), /Error/);
    assert.deepEqual(elsewhere, []);
  });

  it('fails, rather than end early, on an error in a late row', async () => {
    assert.match(await ask("SELECT if(range < 300000, '1', 'x')::INT FROM range(300001)"), /Conversion Error/);
  });

  it('stops a runaway query, and goes on working', async () => {
    const endless = 'SELECT sum(hash(a.range + b.range)) FROM range(1000000) a, range(1000000) b';
    assert.match(await ask('SELECT len(list(range)) FROM range(100000000)', { maxMemoryBytes: 64e6 }), /more memory/);
    assert.match(await ask(endless, { stopAfterMs: 300 }), /TimeoutError/);
    assert.match(await ask(endless, { timeoutMs: 300 }), /stopped after 0.3 s/);
    assert.deepEqual(await ask('SELECT 0.10 + 0.20'), [['0.30']]);
  });
});
