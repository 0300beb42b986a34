import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { ALL_ROWS } from '../../src/tables/engine/protocol.ts';
import { importTable } from '../../src/tables/import/import-table.ts';
import { plainCell } from '../../src/tables/types/reading.ts';
import { explorerOfFile, exported, queryOf } from '../support/explorer.js';

describe('years of two digits', () => {
  const BIRTHS = 'name,born\nAda,6/17/47\nBo,1/30/85\nCy,3/2/01\n';
  const problemOf = (text, choices) => importTable(new Blob([text]), choices).then(assert.fail, (e) => e.problem);

  it('are asked about on import, and the answer is stored', async () => {
    const { reason, example, formats } = await problemOf(BIRTHS);
    assert.deepEqual([reason, example], ['century', '6/17/47']);
    const readings = formats.map((format) => plainCell(example, format));
    assert.deepEqual(readings, ['1947-06-17', '2047-06-17', '1947-06-17']);
    const { columnTypes } = await importTable(new Blob([BIRTHS]), { columnTypes: { 1: formats[0] } });
    assert.equal(plainCell(example, columnTypes[1]), '1947-06-17');
  });

  it('are still asked about once the order is settled', async () => {
    const text = 'name,born\nAda,6/7/47\nBo,1/3/85\n';
    assert.equal((await problemOf(text)).reason, 'date-order');
    assert.equal((await problemOf(text, { dateOrder: 'dmy' })).reason, 'century');
  });

  it('are asked about in the explorer, and lie in the past meanwhile', () => {
    const explorer = explorerOfFile([BIRTHS]);
    assert.equal(explorer.readings()[1].doubt.formats.length, 3);
    const { min, max } = explorer.profile(ALL_ROWS, 1);
    assert.deepEqual([min, max], ['6/17/47', '3/2/01']);
  });

  it('raise no question where all programs agree', () => {
    const explorer = explorerOfFile(['a,b\n6/17/99,6/17/2047\n1/30/24,1/30/1955\n']);
    assert.ok(explorer.readings().every(({ doubt }) => !doubt));
  });
});

describe('a total row in the explorer', () => {
  const BODY = 'North,120.5\nSouth,-30\nWest,200\n';
  const sumOf = (explorer, fields) => explorer.profile(queryOf(fields), 1).sum;

  for (const [name, rows, row] of [
    ['a labelled one', `${BODY}Total,290.5\n`, 3],
    ['one with a longer label', `${BODY}Total 2024,290.5\n`, 3],
    ['one above notes', `${BODY}Total,290.5\n,\nSource: our books,\n`, 3],
    ['a rollup', `${BODY},290.5\n`, 3],
    ['a rollup that is sorted to the top', `,290.5\n${BODY}`, 0],
  ]) {
    it(`leaves ${name} out of figures, and in the table`, () => {
      const explorer = explorerOfFile([`region,sales\n${rows}`]);
      assert.equal(explorer.totalRow().row, row);
      assert.equal(sumOf(explorer), '290.5');
      assert.equal(sumOf(explorer, { countsTotal: true }), '581');
      assert.equal(explorer.chart(ALL_ROWS, { kind: 'bar', x: 0, y: 1, aggregate: 'sum' }).points.length, 3);
      assert.equal(explorer.count(ALL_ROWS), rows.split('\n').length - 1);
    });
  }

  it('counts a row that may add up by chance, until the reader says otherwise', () => {
    const explorer = explorerOfFile(['region,sales\nNorth,100\nSouth,200\nWest,300\n']);
    assert.equal(explorer.totalRow().isLikely, false);
    assert.deepEqual([sumOf(explorer), sumOf(explorer, { countsTotal: false })], ['600', '300']);
  });

  it('is found below many rows, and not where there is none', () => {
    const rows = 'a,2\n'.repeat(5000);
    assert.equal(explorerOfFile([`k,v\n${rows},10000\n`]).totalRow().row, 5000);
    assert.equal(explorerOfFile([`k,v\n${rows}`]).totalRow(), undefined);
    assert.equal(explorerOfFile(['firm,sales\nShell,7\nBP,9\nTotal Energies,5\n']).totalRow(), undefined);
  });
});

describe('an export', () => {
  const FILE = `a,b,c\r\n"",,"x,"""",y"\r\n,"",""\r\n${'"q""\r\n",,""\r\n'.repeat(1100)}`;

  it('keeps a missing value and empty text apart, wherever the download was cut', () => {
    for (const size of [1, 7, FILE.length]) {
      const explorer = explorerOfFile(FILE.match(new RegExp(`.{1,${size}}`, 'gs')));
      assert.equal(exported(explorer, 'csv').toString().slice(1), FILE);
    }
  });

  it('does so in a table of one column', () => {
    const file = 'a\r\nx\r\n\r\n""\r\n';
    const csv = exported(explorerOfFile([file]), 'csv');
    assert.equal(csv.toString().slice(1), file);
  });

  it('does so in a workbook', () => {
    const parts = unzipSync(exported(explorerOfFile(['a,b\n"",\n']), 'xlsx'));
    assert.match(strFromU8(parts['xl/worksheets/sheet1.xml']), /preserve"><\/t><\/is><\/c><c\/><\/row>/);
  });
});
