import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, it } from 'node:test';
import { queryTool } from '../../src/duckdb/index.ts';
import { fileStore } from '../../src/server/index.ts';
import { fileResult, storeSource, tableResult } from '../../src/tools/index.ts';
import { DECIMAL_ANSWERS, DECIMAL_REFUSALS, DECIMAL_TABLE } from '../support/decimal-queries.js';

const root = mkdtempSync(join(tmpdir(), 'query-tool-'));
after(() => rmSync(root, { recursive: true }));
const store = fileStore({ root });
const scope = 'ann';

const table = async (columns, rows, options) =>
  (await tableResult({ store, scope, tool: 'test', columns, rows, ...options })).details.artifact.id;

async function query(sql, tables = {}, { signal, ...options } = {}) {
  const { content, details } = await queryTool({ store, scope, ...options }).execute('call', { sql, tables }, signal);
  return { ...JSON.parse(content[0].text), ...details };
}

/** A back end that knows nothing of this library: one file, and a preview of its header. */
function foreign(csv, columns) {
  const source = {
    downloads: 0,
    preview: async () => ({ columns, rows: [], offset: 0 }),
    async download() {
      source.downloads++;
      return { body: new Blob([csv]).stream() };
    },
  };
  return source;
}

describe('query_artifacts', () => {
  for (const [sql, rows] of DECIMAL_ANSWERS) {
    it(`cuts no decimals in ${sql}`, async () => {
      const t = await table(DECIMAL_TABLE.columns, DECIMAL_TABLE.rows);
      assert.deepEqual((await query(sql, { t })).rows, rows);
    });
  }

  for (const [sql, advice] of DECIMAL_REFUSALS) {
    it(`refuses to cut decimals in ${sql}`, async () => {
      await assert.rejects(query(sql, { t: await table(DECIMAL_TABLE.columns, DECIMAL_TABLE.rows) }), advice);
    });
  }

  it('names a median as it was written, and refuses a product that overflows', async () => {
    const t = await table(DECIMAL_TABLE.columns, DECIMAL_TABLE.rows);
    assert.deepEqual((await query('SELECT median(price) FROM t', { t })).artifact.columns, ['median(price)']);
    await assert.rejects(query('SELECT price * price * price * price FROM t', { t }), /Overflow.*cast one to DOUBLE/s);
  });

  it('joins tables, and its result can be queried again', async () => {
    const orders = await table(
      ['zip', 'amount'],
      [
        ['00420', '0.10'],
        ['00420', '0.20'],
        ['10115', 'N/A'],
      ],
    );
    const places = await table(
      ['zip', '城市'],
      [
        ['00420', '北京'],
        ['10115', 'Berlin'],
      ],
      { fileName: 'places.csv' },
    );
    const sql = 'SELECT zip, "城市", sum(amount) AS total FROM orders JOIN places USING (zip) GROUP BY ALL ORDER BY 1;';
    const { rows, artifact } = await query(sql, { orders, places });
    assert.deepEqual(rows, [
      ['00420', '北京', '0.30'],
      ['10115', 'Berlin', ''],
    ]);
    assert.deepEqual(artifact.columnTypes, ['id', 'text', 'number']);
    assert.equal(artifact.query.sql, sql);
    assert.deepEqual(artifact.query.tables[1], { name: 'places', id: places, fileName: 'places.csv' });
    assert.deepEqual((await query('SELECT sum(total) * 3 FROM t', { t: artifact.id })).rows, [['0.90']]);
  });

  it('reads cells as the explorer does, and says what did not fit', async () => {
    const t = await table(
      ['id', 'price', 'day', 'share', 'note', 'Note', ''],
      [
        ['123456789012345678901', '$1,234.50', '31/01/2030', '12.5%', '=A1', "'=B", 1e-7],
        ['123456789012345678902', '(34.50)', '01/02/2030', '-', '', null, 1e21],
        ['123456789012345678903', 'ask', 'n/a', '1%', 'NA', "'x", null],
      ],
    );
    const sql = 'SELECT max(id), sum(price), max(day), sum(share), min(note), max(Note_2), sum(column7) FROM t';
    const { rows, note } = await query(sql, { t });
    const sum = '1000000000000000000000.0000001';
    assert.deepEqual(rows, [['123456789012345678903', '1200.00', '2030-02-01', '13.5', '', "'x", sum]]);
    assert.match(note, /"price": 1 of its cells did not fit .* "ask"/);
    assert.match(note, /"Note_2" is the column headed "Note"/);
    assert.deepEqual((await query("SELECT length(note) FROM t WHERE note_2 = '''=B'", { t })).rows, [['3']]);
  });

  const [north, south] = [
    ['North', 120.5],
    ['South', 300],
  ];
  for (const [name, rows, sum] of [
    ['leaves out a last row labelled as a total', [north, south, ['Total', 420.5]], '420.5'],
    [
      'leaves out a total above notes',
      [north, south, ['合计', '$420.50'], [null, null], ['Source: us', null]],
      '420.5',
    ],
    ['leaves out a total that comes first', [['All regions', 420.5], north, south], '420.5'],
    ['leaves out the total of a ROLLUP', [north, south, [null, 420.5]], '420.5'],
    ['counts a row that is only named like a total', [north, south, ['Total Energies', 7]], '427.5'],
    ['counts a row that only happens to be the sum', [north, south, ['West', 420.5]], '841'],
  ]) {
    it(name, async () => {
      const t = await table(['region', 'amount'], rows);
      const source = foreign(['region,amount', ...rows].join('\n'), ['region', 'amount']);
      for (const options of [{}, { scope: 'other', source }]) {
        const result = await query('SELECT sum(amount) FROM t', { t }, options);
        assert.equal(Number(result.rows[0][0]), Number(sum));
        assert.equal(/is left out/.test(result.note), name.startsWith('leaves'));
        if (!name.startsWith('leaves')) continue;
        const whole = await query('SELECT sum(amount) FROM with_total.t', { t }, options);
        assert.equal(Number(whole.rows[0][0]), 841);
      }
    });
  }

  it('reads percentages among bare zeros', async () => {
    for (const zero of ['0', '0.00', 0]) {
      const t = await table(['discount'], [[zero], [zero], [zero], ['12.5%'], ['5%']]);
      assert.deepEqual((await query('SELECT sum(discount)::DOUBLE, count(discount) FROM t', { t })).rows, [
        ['17.5', '5'],
      ]);
    }
  });

  it('tells of a cut input and a column with two readings', async () => {
    const rows = [
      ['a', '01/02/2030'],
      ['Total', '03/04/2030'],
      ['b', '05/06/2030'],
    ];
    const t = await table(['what', 'day'], rows, { maxRows: 2 });
    for (const options of [{}, { scope: 'other', source: storeSource(store, scope) }]) {
      const result = await query('SELECT max(day) FROM t', { t }, options);
      assert.deepEqual(result.rows, [['03/04/2030']]);
      assert.match(result.note, /"t" was cut.*can be read in two ways/);
    }
  });

  it('keeps local times where there is one zone, and converts where there are more', async () => {
    const t = await table(
      ['one', 'two'],
      [
        ['2024-03-01T00:30:00+08:00', '2024-03-31T01:30:00+01:00'],
        ['2024-03-01T09:00+08:00', '2024-03-31T03:30:00.25+02:00'],
      ],
    );
    const { rows, note } = await query("SELECT date_trunc('month', min(one)), max(two) - min(two) FROM t", { t });
    assert.deepEqual(rows, [['2024-03-01', '01:00:00.25']]);
    assert.match(note, /converted to UTC.*480 minutes ahead/);
  });

  it('reads in place what the writer guards, quotes or leaves out', async () => {
    const cases = [
      ['a,b', ['-01:30:00', '36:00:00', null]],
      ['id', ['00420', null, 'N/A', '00421', '-x1']],
      ['n', [1, null, '', '-']],
      ['text', ['x'.repeat(3e6), '@a', 'b\r\nc']],
    ];
    const answers = [];
    for (const [name, cells] of cases) {
      const t = await table(
        [name],
        cells.map((cell) => [cell]),
      );
      answers.push(...(await query(`SELECT count(*), count("${name}"), min("${name}") FROM t`, { t })).rows);
    }
    assert.deepEqual(answers, [
      ['3', '2', '-01:30:00'],
      ['5', '3', '-x1'],
      ['4', '1', '1'],
      ['3', '3', '@a'],
    ]);
  });

  it('reads a foreign file once, and a file given as bytes', async () => {
    const csv = 'Report\nStadt;Betrag\nKöln;1.234,50\r\n\nBonn;0,25';
    const source = foreign(csv, ['Stadt', 'Betrag']);
    for (const sql of ['SELECT sum(Betrag) FROM t', 'SELECT sum(Betrag) FROM t WHERE true']) {
      assert.deepEqual((await query(sql, { t: 'x/1' }, { source })).rows, [['1234.75']]);
    }
    assert.equal(source.downloads, 1);
    const file = { store, scope, tool: 'test', fileName: 'a.csv', mediaType: 'text/csv', body: csv };
    const t = (await fileResult(file)).details.artifact.id;
    assert.deepEqual((await query('SELECT sum(Betrag) FROM t', { t })).rows, [['1234.75']]);
    const headless = (await fileResult({ ...file, body: 'Köln,1\nBonn,2\n' })).details.artifact.id;
    await assert.rejects(query('FROM t', { t: headless }), { name: 'ToolError', message: /"t" .* column names/ });
    const ragged = { source: foreign('a,b\n1,2,3\n', ['a', 'b']) };
    await assert.rejects(query('FROM t', { t: 'x' }, ragged), /more cells than columns in row 1/);
  });

  it('downloads from a store once, but asks it every time', async () => {
    const t = await table(['n'], [[1], [null], [2]]);
    let reads = 0;
    const remote = { ...store, read: (...args) => (reads++, store.read(...args)) };
    for (let run = 0; run < 2; run++) {
      assert.deepEqual((await query('SELECT count(*), sum(n) FROM t', { t }, { store: remote })).rows, [['3', '3']]);
    }
    assert.equal(reads, 1);
    await assert.rejects(query('FROM t', { t }, { store: remote, scope: 'bob' }), /"t" is no artifact/);
    rmSync(store.pathOf({ scope, id: t }));
    await assert.rejects(query('FROM t', { t }, { store: remote }), /"t" is no artifact/);
  });

  it('reaches nothing but its tables', async () => {
    const t = await table(['n'], [[1]]);
    const own = store.pathOf({ scope, id: t });
    const other = store.pathOf({ scope, id: await table(['n'], [[2]]) });
    const [before, fresh] = [readFileSync(own, 'utf8'), join(root, 'new.csv')];
    for (const sql of [
      `FROM '${other}'`,
      `FROM read_text('${other}')`,
      `FROM glob('${root}/*')`,
      `COPY t TO '${own}'`,
      `SELECT 1; COPY t TO '${fresh}'`,
      `WITH w AS (COPY t TO '${own}') SELECT 1`,
      `FROM system.main."Enable_Logging" /**/ (storage = 'file', storage_path = '${own}')`,
      "SET threads = '1'",
      "SELECT current_setting('allowed_paths')",
      'CREATE TABLE u AS FROM t',
    ]) {
      await assert.rejects(query(sql, { t }), ({ name, message }) => {
        assert.equal(name, 'ToolError');
        assert.match(message, /only the tables named|Only one SELECT/, sql);
        return !message.includes(root);
      });
    }
    assert.equal(readFileSync(own, 'utf8'), before);
    assert.ok(!existsSync(fresh));
  });

  it('tells how to mend a query', async () => {
    const t = await table(['amount', 'took'], [[1.5, '36:00']]);
    await assert.rejects(query('SELECT amont FROM t', { t }), /"t"\("amount" DECIMAL\(21,1\), "took" INTERVAL\)/);
    await assert.rejects(query('SELECT sum(took) FROM t', { t }), /epoch/);
    await assert.rejects(query("SELECT to_char(current_date, 'YYYY')"), /strftime/);
    await assert.rejects(query("SELECT repeat('x', 9000000)"), /A value may have/);
    await assert.rejects(query('FROM t', { t, T: t }), /a short name of its own/);
  });

  it('fails, rather than end early, on an error in a late row', async () => {
    await assert.rejects(query("SELECT if(range < 300000, '1', 'x')::INT FROM range(300001)"), /Conversion Error/);
  });

  it('stops a runaway query, and goes on working', async () => {
    const endless = 'SELECT sum(hash(a.range + b.range)) FROM range(1000000) a, range(1000000) b';
    await assert.rejects(query(endless, {}, { timeoutMs: 200 }), /stopped after 0.2 s/);
    await assert.rejects(query(endless, {}, { signal: AbortSignal.timeout(400) }), { name: 'TimeoutError' });
    const greedy = 'SELECT max(md5(repeat(range::VARCHAR, 100000000))) FROM range(100)';
    await assert.rejects(query(greedy, {}, { maxMemoryBytes: 64e6 }), /more memory/);
    assert.deepEqual((await query('SELECT 1 / 0, 2.0::DOUBLE, current_date = now()::DATE')).rows, [['', '2', 'true']]);
  });
});
