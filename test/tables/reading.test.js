import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { ALL_ROWS } from '../../src/tables/engine/protocol.ts';
import { BOM, csvText } from '../../src/tables/csv/encoder.ts';
import { explorerOf, explorerOfFile } from '../support/explorer.js';

const tableOf = (explorer) => [explorer.shape.columns, ...explorer.rows(ALL_ROWS, 0, Infinity).rows];
const read = (text, options) => tableOf(explorerOfFile([text], options));

describe('reading a file', () => {
  // prettier-ignore
  const FILES = [
    ['k,v\r\n1,東京\r\n', [['k', 'v'], ['1', '東京']]],
    ['k,v\n1,😀', [['k', 'v'], ['1', '😀']]],
    ['k,v\r1,2\r', [['k', 'v'], ['1', '2']]],
    [`${BOM}"名\n前","b"\r\n"Zoë ""Z""","a\r\nb"\r\n"x",""\r\n`, [['名\n前', 'b'], ['Zoë "Z"', 'a\r\nb'], ['x', '']]],
    ['"a""\r\n",5" disk\n1,2\n', [['a"\r\n', '5" disk'], ['1', '2']]],
    ['a,b\r\n\r\n1\r\n2,3,,\r\n\r\n', [['a', 'b'], ['1', ''], ['2', '3']]],
    ['a\r\n\r\n""\r\nx\r\n', [['a'], [''], [''], ['x']]],
    ['k,v\n1,2\r\n3,"4\r"\r\n5,6"\r\n7,"\r"\n', [['k', 'v'], ['1', '2'], ['3', '4\r'], ['5', '6"'], ['7', '\r']]],
    ['k\r\n1\n2\n', [['k'], ['1'], ['2']]],
    ['k\r1\n"2\r"\r3\r\n', [['k'], ['1'], ['2\r'], ['3']]],
    ['a,a\r\n', [['a', 'a']]],
    ['a\r', [['a']]],
    ['', [[]]],
  ];
  for (const [text, table] of FILES) {
    it(`gives the same rows for every cut of ${JSON.stringify(text)}`, () => {
      const bytes = Buffer.from(text);
      for (let cut = 0; cut <= bytes.length; cut++) {
        assert.deepEqual(tableOf(explorerOfFile([bytes.subarray(0, cut), bytes.subarray(cut)])), table, `at ${cut}`);
      }
      assert.deepEqual(tableOf(explorerOfFile(Array.from(bytes, (byte) => Uint8Array.of(byte)))), table);
    });
  }

  it('returns exactly what the encoder was given, with any delimiter, guard and cut', () => {
    const cell = fc.string({ unit: fc.constantFrom(...`a1 ,;\t|"'=+-@\r\néÿþ\u0085€東😀${BOM}`), maxLength: 6 });
    const table = fc
      .integer({ min: 1, max: 4 })
      .chain((width) => fc.array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 1 }));
    const format = fc.record({ delimiter: fc.constantFrom(',', ';', '\t', '|'), formulaGuard: fc.boolean() });
    const check = (rows, options, size) => {
      const bytes = Buffer.from(BOM + csvText(rows, options));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      assert.deepEqual(tableOf(explorerOfFile(chunks, options)), rows);
    };
    fc.assert(fc.property(table, format, fc.integer({ min: 1, max: 40 }), check), { seed: 5, numRuns: 1000 });
  });

  it('finds the header of the preview, whatever the delimiter and the lines above it', () => {
    const table = [
      ['k', 'v'],
      ['1', '2,5'],
    ];
    const files = ['k;v\r\n1;2,5', 'k\tv\n1\t2,5', 'sep=;\n"k";"v"\n1;2,5', 'Sales,\r\n\r\nk,v\r\n1,"2,5"\r\n'];
    for (const file of files) assert.deepEqual(tableOf(explorerOfFile([...file], { header: table[0] })), table);
    assert.deepEqual(read('k,v\n1,"2,5"', { header: ['other', 'names'] }), table);
  });

  it('leaves an apostrophe alone in a file that is not flagged as guarded', () => {
    assert.deepEqual(read("a\n'=1\n"), [['a'], ["'=1"]]);
  });

  it('keeps rows across blocks, and a cell of megabytes', () => {
    const rows = Array.from({ length: 2500 }, (_, at) => [
      String(at),
      at === 1024 ? '"长\n'.repeat(900_000) : `r${at}`,
    ]);
    assert.deepEqual(tableOf(explorerOf(['n', 'text'], rows)).slice(1), rows);
  });

  it('names the row of a fault rather than lose or merge cells', () => {
    assert.throws(() => read('a,b\n1,2\n3,4,5\n'), { reason: 'ragged', row: 2 });
    assert.throws(() => read('a,b\n1,2\n3,"4\n5,6\n'), { reason: 'quotes', row: 2 });
    assert.throws(() => read('a,b\n"1"x,2\n"3",4\n'), { reason: 'quotes', row: 1 });
    assert.throws(() => read(Buffer.from('a\nZo\xeb\n', 'latin1')), { reason: 'encoding' });
    assert.throws(() => read(Buffer.from('a\n東').subarray(0, -1)), { reason: 'encoding' });
  });
});
