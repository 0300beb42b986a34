import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { readDate, readNumber } from '../../src/tables/types/cells.ts';
import { inferTypeOfCells } from '../../src/tables/types/infer-type.ts';
import { ALL_ROWS } from '../../src/tables/engine/protocol.ts';
import { BOM, rowEncoder } from '../../src/tables/csv/encode.ts';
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
      const bytes = Buffer.from(BOM + rows.map(rowEncoder(options)).join(''));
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

describe('reading cells', () => {
  it('reads a decimal as Number does, and nothing else', () => {
    const digits = fc.stringMatching(/^\d{1,22}$/);
    const decimal = fc.tuple(fc.constantFrom('', '-', '+'), digits, fc.option(digits));
    const check = ([sign, whole, fraction]) => {
      const text = sign + whole + (fraction === null ? '' : `.${fraction}`);
      assert.equal(readNumber(`7${text}7`, 1, text.length + 1), Number(text));
    };
    fc.assert(fc.property(decimal, check), { seed: 1, numRuns: 2000 });
    assert.deepEqual(
      ['1e+21', '1.5E3', '.5'].map((text) => readNumber(text)),
      [1e21, 1500, 0.5],
    );
    for (const text of ['', '-', '.', '1.', '1.2.3', '12E3', '0x10', ' 1', '1,000', 'Infinity', '1e', '1-2']) {
      assert.equal(readNumber(text), NaN, text);
    }
  });

  it('reads ISO dates as Date does, and refuses days that do not exist', () => {
    const date = fc.date({ min: new Date('0000-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
    const check = (time, zone) => {
      const text = time.toISOString().replace('Z', zone);
      assert.equal(readDate(text), Date.parse(text));
    };
    fc.assert(fc.property(date, fc.constantFrom('Z', '+05:30', '-08:00'), check), { seed: 1, numRuns: 2000 });
    assert.equal(readDate('2024-02-29 10:00+02'), Date.UTC(2024, 1, 29, 8));
    for (const text of ['2023-02-29', '2024-13-01', '2024-01-00', '2024-01-01T25:00', '01/02/2024', '2024-01-01x']) {
      assert.equal(readDate(text), NaN, text);
    }
  });
});

describe('inferring types', () => {
  const CASES = [
    ['number', ['1', '-7.50', '', '0', '0.25', '1e-7']],
    ['number', ['12', '3400000000', '56000']],
    ['number', ['0.30000000000000004', '12345678901234567890.12']],
    ['id', ['00420', '12345']],
    ['id', ['+4930123456']],
    ['id', ['13800138000', '13900139000']],
    ['id', ['1', '110101199003077777']],
    ['id', ['10086', '5551234'], 'Phone number'],
    ['id', ['10086', '13800138000'], '主叫号码'],
    ['number', ['3', '14'], 'hotel'],
    ['date', ['2024-01-31', '', '2024-02-01T10:00:00Z']],
    ['text', ['1', 'N/A']],
    ['text', ['1', '2024-01-31']],
    ['text', ['2024-01-31', '1']],
    ['text', ['01/02/2024']],
    ['text', ['12E3']],
    ['text', ['', '']],
  ];
  for (const [type, cells, name = 'value'] of CASES) {
    it(`takes ${name} ${JSON.stringify(cells)} for ${type}`, () => assert.equal(inferTypeOfCells(name, cells), type));
  }
});
