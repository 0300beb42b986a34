import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { ALL_ROWS } from '../../src/tables/engine/protocol.ts';
import { CALL_COLUMNS, callRows } from '../support/calls-table.js';
import { explorerOf, exported, queryOf } from '../support/explorer.js';

const oneColumn = (cells, options) =>
  explorerOf(
    ['value'],
    cells.map((cell) => [cell]),
    options,
  );
const cellsOf = (explorer, fields) => explorer.rows(queryOf(fields), 0, Infinity).rows.map(([cell]) => cell);
const sorted = (cells, descending = false) => cellsOf(oneColumn(cells), { sort: { column: 0, descending } });
const filtered = (cells, operator, ...values) =>
  cellsOf(oneColumn(cells), { filters: [{ column: 0, operator, values }] });

/** Checks both directions against the language's own stable sort. */
function assertSortsLike(cells, compare, options) {
  const explorer = oneColumn(cells, options);
  for (const descending of [false, true]) {
    const expected = cells.map((_, at) => at).sort((a, b) => compare(cells[a], cells[b]) * (descending ? -1 : 1));
    assert.deepEqual(explorer.rows(queryOf({ sort: { column: 0, descending } }), 0, Infinity).positions, expected);
  }
}

const calls = Array.from(callRows(30_000), (row) => row.map(String));
const callsExplorer = explorerOf(CALL_COLUMNS, calls);

describe('sorting', () => {
  it('is exact and stable for decimals of any length', () => {
    const decimal = fc.stringMatching(/^-?(900719925474099)?[019]{1,4}(\.(1000000000000000)?[019]{1,3})?$/);
    const scaled = (text) => BigInt(text.split('.')[0] + (text.split('.')[1] ?? '').padEnd(20, '0'));
    const check = (cells) => assertSortsLike(cells, (a, b) => Number(scaled(a) - scaled(b)));
    fc.assert(fc.property(fc.array(decimal, { maxLength: 200, size: 'max' }), check), { seed: 2, numRuns: 200 });
    assert.deepEqual(sorted(['2e+400', '1e+400', '2e-400', '1e-400']), ['1e-400', '2e-400', '1e+400', '2e+400']);
  });

  for (const lang of ['en', 'de', 'sv', 'da', 'cs', 'zh', 'ja', 'th', 'fr-CA']) {
    it(`agrees with the collator for ${lang}`, () => {
      const unit = fc.constantFrom(...'aAäåbchHoôzß -_北京上あアเก😀\u0301\u00ad', 'é', 'a long shared beginning');
      const cells = fc.array(fc.string({ unit, minLength: 1, maxLength: 5 }), { maxLength: 150, size: 'max' });
      const check = (texts) => assertSortsLike(texts, new Intl.Collator(lang).compare, { lang });
      fc.assert(fc.property(cells, check), { seed: 3, numRuns: 25 });
    });
  }

  it('agrees with it on small alphabets, where weights alone may decide', () => {
    const alphabet = fc.subarray([...'aAäæbcdehszßﬀﬃfi(⒜ -ーかカเก·lLıİ😀😁\u0301\u00ad'], {
      minLength: 1,
      maxLength: 5,
    });
    const cells = alphabet.chain((letters) =>
      fc.array(fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 4 }), { size: 'medium' }),
    );
    const lang = fc.constantFrom('en', 'da', 'cs', 'hu', 'tr', 'ja', 'th', 'de-u-co-phonebk');
    const check = (texts, lang) => assertSortsLike(texts, new Intl.Collator(lang).compare, { lang });
    fc.assert(fc.property(cells, lang, check), { seed: 3, numRuns: 300 });
  });

  it('agrees with it on thousands of Chinese characters, and on words that change their reading', () => {
    const han = (at) => String.fromCharCode(0x4e00 + ((at * 7919) % 12_000));
    const starts = ['重庆', '重', '沈阳', '沈', '虫', '𠮷', ''];
    const cells = Array.from({ length: 12_000 }, (_, at) => starts[at % 7] + han(at) + starts[at % 5]);
    assertSortsLike(cells, new Intl.Collator('zh').compare, { lang: 'zh' });
  });

  it('holds for long columns of each kind', () => {
    const column = (name) => calls.map((row) => row[CALL_COLUMNS.indexOf(name)]);
    for (const name of ['caller', 'seconds', 'amount']) assertSortsLike(column(name), (a, b) => a - b);
    for (const name of ['customer', 'city', 'started']) assertSortsLike(column(name), new Intl.Collator('en').compare);
  });

  it('orders times by instant, to the nanosecond', () => {
    const times = [
      '2024-01-01T09:00:00+09:00',
      '2024-01-01 00:30',
      '2024-01-01T01:00:00.000000001Z',
      '2024-01-01T01:00:00.000000002Z',
      '2023-12-31T20:00:00-08:00',
    ];
    assert.deepEqual(sorted(times.toReversed()), times);
  });

  it('puts stray text after numbers, and empty cells last', () => {
    assert.deepEqual(sorted(['', '10', 'N/A', 'x', '9', '-1']), ['-1', '9', '10', 'x', 'N/A', '']);
    assert.deepEqual(sorted(['', '10', 'N/A', '9', '-1'], true), ['10', '9', '-1', 'N/A', '']);
  });

  it('sorts and searches guarded cells by their original text', () => {
    assert.deepEqual(sorted(['=b', '(', '@a']), ['=b', '(', '@a'].sort(new Intl.Collator('en').compare));
    assert.deepEqual(cellsOf(oneColumn(['=b', "it's"]), { search: "'" }), ["it's"]);
  });
});

describe('searching and filtering', () => {
  it('finds text in any column, whatever its case, and never across cells', () => {
    const unit = fc.constantFrom(...'aAéÉ.*\\[(\n😀');
    const cell = fc.string({ unit, maxLength: 4 });
    const check = (rows, search) => {
      const expected = rows.filter((row) =>
        row.some((text) => text.toLowerCase().includes(search.trim().toLowerCase())),
      );
      assert.deepEqual(explorerOf(['a', 'b'], rows).rows(queryOf({ search }), 0, Infinity).rows, expected);
    };
    const rows = fc.array(fc.tuple(cell, cell), { maxLength: 30, size: 'max' });
    fc.assert(fc.property(rows, fc.string({ unit, maxLength: 2 }), check), { seed: 4, numRuns: 1000 });
  });

  it('combines search, filters and sort over all rows', () => {
    const filters = [
      { column: 6, operator: 'greater', values: ['20'] },
      { column: 7, operator: 'filled', values: [] },
    ];
    const query = { search: 'ZÜRICH', filters, sort: { column: 5, descending: true } };
    const expected = calls.filter((row) => row[3] === 'Zürich' && row[6] > 20 && row[7]).sort((a, b) => b[5] - a[5]);
    assert.equal(callsExplorer.count(query), expected.length);
    assert.deepEqual(callsExplorer.rows(query, 1000, 200).rows, expected.slice(1000, 1200));
  });

  it('compares numbers by value, and ids by their characters', () => {
    assert.deepEqual(filtered(['5', '5.00', '50', ''], 'is', '5'), ['5', '5.00']);
    assert.deepEqual(filtered(['5', '5.00', '50', ''], 'isNot', '5'), ['50', '']);
    assert.deepEqual(filtered(['9', '10', '', 'N/A'], 'atMost', '10'), ['9', '10']);
    assert.deepEqual(filtered(['00420', '420'], 'is', '420'), ['420']);
    assert.deepEqual(filtered(['9007199254740992', '9007199254740993'], 'greater', '9007199254740992'), [
      '9007199254740993',
    ]);
  });

  it('takes a bare date for its whole day', () => {
    const times = ['2024-03-01T23:59:00-05:00', '2024-03-02', '2024-02-29 12:00', ''];
    assert.deepEqual(filtered(times, 'is', '2024-03-01'), [times[0]]);
    assert.deepEqual(filtered(times, 'atMost', '2024-03-01'), [times[0], times[2]]);
    assert.deepEqual(filtered(times, 'less', '2024-03-02 01:00Z'), [times[1], times[2]]);
    assert.deepEqual(filtered(times, 'is', '2024-03-01 23:59'), [times[0]]);
  });

  it('reads a value as its column is, or refuses it', () => {
    assert.deepEqual(filtered(['1207.9', '12'], 'is', '1,207.90 '), ['1207.9']);
    assert.deepEqual(filtered(['812,5', '1.207,90'], 'isNot', '812,50'), ['1.207,90']);
    assert.deepEqual(filtered(['Oslo ', 'Lima'], 'is', 'Oslo'), ['Oslo ']);
    assert.deepEqual(filtered(['9%', '100%', '12.5%'], 'between', '50', '10'), ['12.5%']);
    const shipped = ['12/30/2024', '01/15/2025', '03/02/2023', '11/05/2025'];
    assert.deepEqual(filtered(shipped, 'atLeast', '01/01/2025'), ['01/15/2025', '11/05/2025']);
    assert.deepEqual(filtered(shipped, 'oneOf', '2025-01', '3/2/2023'), ['01/15/2025', '03/02/2023']);
    assert.throws(() => filtered(['1', '2'], 'isNot', 'one'), /"one" is no number/);
  });

  it('follows the type that the producer or the reader gave', () => {
    const explorer = oneColumn(['10', '9'], { columnTypes: ['text'] });
    assert.deepEqual(cellsOf(explorer, { sort: { column: 0 } }), ['10', '9']);
    assert.deepEqual(cellsOf(explorer, { sort: { column: 0 }, formats: { 0: { type: 'number' } } }), ['9', '10']);
  });

  it('has conditions on text', () => {
    const cells = ['Äpfel', 'birne', '', 'Zebra'];
    assert.deepEqual(filtered(cells, 'contains', 'B'), ['birne', 'Zebra']);
    assert.deepEqual(filtered(cells, 'lacks', 'B'), ['Äpfel', '']);
    assert.deepEqual(filtered(cells, 'less', 'c'), ['Äpfel', 'birne']);
    assert.deepEqual(filtered(cells, 'empty'), ['']);
  });
});

describe('profiles', () => {
  it('describes numbers', () => {
    const amounts = calls.map((row) => Number(row[6]));
    const { histogram, mean, ...facts } = callsExplorer.profile(ALL_ROWS, 6);
    const [min, max] = [Math.min(...amounts).toFixed(2), Math.max(...amounts).toFixed(2)];
    const distinct = new Set(calls.map((row) => row[6])).size;
    assert.deepEqual(facts, { ...facts, rows: 30_000, missing: 0, distinct, min, max });
    assert.ok(Math.abs(mean - amounts.reduce((sum, amount) => sum + amount) / 30_000) < 1e-9);
    assert.equal(
      histogram.reduce((sum, { count }) => sum + count, 0),
      30_000,
    );
    assert.equal(histogram[0].count, amounts.filter((amount) => amount < histogram[0].to).length);
  });

  it('spreads evenly spaced values evenly over the histogram', () => {
    for (const valueAt of [(at) => at, (at) => (at / 10).toFixed(1)]) {
      const { histogram } = oneColumn(Array.from({ length: 48 }, (_, at) => valueAt(at))).profile(ALL_ROWS, 0);
      assert.deepEqual(
        histogram.map(({ count }) => count),
        Array(24).fill(2),
      );
    }
  });

  it('describes text among the matching rows', () => {
    const explorer = oneColumn(['b', 'Ä', 'b', '', 'z', 'skip']);
    const query = queryOf({ filters: [{ column: 0, operator: 'isNot', values: ['skip'] }], sort: { column: 0 } });
    const topValues = [
      ['b', 2],
      ['Ä', 1],
      ['z', 1],
    ].map(([value, count]) => ({ value, count }));
    const expected = { rows: 5, missing: 1, distinct: 3, min: 'Ä', max: 'z', topValues };
    const profile = explorer.profile(query, 0);
    assert.deepEqual(profile, { ...profile, ...expected });
  });

  it('leaves out what is missing, and counts and shows what does not fit', () => {
    const profile = oneColumn(['8', 'NA', '80', 'N/A', '<5', 'NULL', '250', '7']).profile(ALL_ROWS, 0);
    const expected = { min: '7', max: '250', sum: '345', median: '44', missing: 3, misfits: 1 };
    assert.deepEqual(profile, { ...profile, ...expected, topMisfits: [{ value: '<5', count: 1 }] });
  });

  it('adds decimals of any length exactly', () => {
    const sumOf = (...cells) => oneColumn(cells, { columnTypes: ['number'] }).profile(ALL_ROWS, 0).sum;
    assert.equal(sumOf('0.10', '0.20'), '0.3');
    assert.equal(sumOf('123456789012345678901.5', '-0.0000000001', '1e+2'), '123456789012345679001.4999999999');
    assert.equal(sumOf(...Array(20).fill('999999999.99999')), '19999999999.9998');
    assert.equal(sumOf(' $1,234.50 ', ' $(2,000.00)', ' $-   ', ' $12.00 '), '-753.5');
  });

  it('gives ids exact extremes and no mean', () => {
    const { min, max, mean } = oneColumn(['9007199254740993', '9007199254740992']).profile(ALL_ROWS, 0);
    assert.deepEqual([min, max, mean], ['9007199254740992', '9007199254740993', undefined]);
  });
});

describe('charts', () => {
  const sales = explorerOf(
    ['shop', 'day', 'amount'],
    ['a,2024-01-02,1', 'b,2024-01-01,5', 'a,2024-01-01,3', 'b,,7', 'c,2024-01-03,'].map((line) => line.split(',')),
  );
  const pairs = (spec) =>
    sales
      .chart(ALL_ROWS, spec)
      .points.map(({ x, y }) => `${x}:${y}`)
      .join(' ');

  it('aggregates bars', () => {
    assert.equal(pairs({ kind: 'bar', x: 0, aggregate: 'mean' }), 'a:2 b:2 c:1');
    const results = ['sum', 'mean', 'min', 'max'].map((aggregate) => pairs({ kind: 'bar', x: 0, y: 2, aggregate }));
    assert.deepEqual(results, ['b:12 a:4', 'b:6 a:2', 'b:5 a:1', 'b:7 a:3']);
  });

  it('draws a line in order of time, and counts the rows that it leaves out', () => {
    const points = [
      { x: Date.UTC(2024, 0, 1), y: 8 },
      { x: Date.UTC(2024, 0, 2), y: 1 },
    ];
    const chart = sales.chart(ALL_ROWS, { kind: 'line', x: 1, y: 2, aggregate: 'sum' });
    assert.deepEqual([chart.points, chart.skipped], [points, 2]);
  });

  it('cuts a month into days, or into the interval that is asked for', () => {
    const start = Date.UTC(2024, 2, 1);
    const times = Array.from({ length: 31 * 48 }, (_, at) => new Date(start + at * 1_800_000).toISOString());
    const chart = (spec) => oneColumn(times.toReversed()).chart(ALL_ROWS, { x: 0, ...spec });
    const days = Array.from({ length: 31 }, (_, day) => ({ x: start + day * 86_400_000, y: 48 }));
    for (const kind of ['line', 'bar'])
      assert.deepEqual([chart({ kind }).interval, chart({ kind }).points], ['day', days]);
    assert.equal(chart({ kind: 'bar', interval: 'hour' }).points.length, 744);
    assert.deepEqual(chart({ kind: 'line', interval: 'quarter' }).points, [{ x: Date.UTC(2024, 0), y: 1488 }]);
  });

  it('first offers the main quantity over time, or else by a column of few values', () => {
    assert.deepEqual(callsExplorer.suggestChart(ALL_ROWS), { kind: 'line', x: 4, y: 6, aggregate: 'sum' });
    const rows = calls.slice(0, 500).map((row) => [row[0], row[2], row[3], row[6]]);
    const suggested = explorerOf(['n', 'customer', 'city', 'price'], rows).suggestChart(ALL_ROWS);
    assert.deepEqual(suggested, { kind: 'bar', x: 2, y: 3, aggregate: 'mean' });
  });

  it('reduces many rows, says so, and keeps totals and outliers', () => {
    const chart = (spec) => callsExplorer.chart(ALL_ROWS, { aggregate: 'sum', ...spec });
    const bars = chart({ kind: 'bar', x: 2 });
    assert.deepEqual([bars.points.length, bars.unreduced], [30, new Set(calls.map((row) => row[2])).size]);
    const line = chart({ kind: 'line', x: 4 }).points;
    assert.deepEqual([line.length, line.reduce((sum, { y }) => sum + y, 0)], [365, 30_000]);

    const crowd = Array.from({ length: 9000 }, (_, at) => (at === 8765 ? [1e6, 1e6] : [at % 100, at % 7]));
    const { points, unreduced } = explorerOf(['x', 'y'], crowd).chart(ALL_ROWS, { kind: 'scatter', x: 0, y: 1 });
    assert.deepEqual(
      [points, unreduced],
      [
        [
          { x: 0, y: 0 },
          { x: 1e6, y: 1e6 },
        ],
        9000,
      ],
    );
  });
});

describe('exporting CSV', () => {
  it('writes the view in its order, with one BOM and formulas guarded', () => {
    const explorer = explorerOf(
      ['=h', 'n'],
      [
        ['=A1', '00420'],
        ['no', '5'],
        ['a,"b"', '-7.50'],
      ],
    );
    const query = queryOf({ filters: [{ column: 0, operator: 'isNot', values: ['no'] }], sort: { column: 1 } });
    assert.equal(String(exported(explorer, 'csv', query)), `\uFEFF'=h,n\r\n"a,""b""",-7.50\r\n'=A1,00420\r\n`);
  });

  it('writes every row across parts', () => {
    const lines = String(exported(callsExplorer, 'csv')).trimEnd().split('\r\n');
    assert.deepEqual(
      lines.slice(1).map((line) => line.split(',')[0]),
      calls.map(([id]) => id),
    );
  });
});
