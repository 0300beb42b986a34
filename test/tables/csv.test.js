import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import Papa from 'papaparse';
import { cellText } from '../../src/tables/csv/cell-text.ts';
import { csvText } from '../../src/tables/csv/encoder.ts';
import { guardFormula, unguardFormula } from '../../src/tables/csv/formula-guard.ts';
import { readPage } from '../../src/tables/csv/read-page.ts';
import { TableWriter } from '../../src/tables/csv/writer.ts';

const seed = 20_240_607;
const awkward = fc.string({ unit: fc.constantFrom(...`'=+-@\t\r\n",;| .1e\uFEFF東😀a\0`), maxLength: 6 });

function write(options, rows) {
  const table = new TableWriter(options);
  const blocks = [];
  for (const row of rows) {
    table.add(row);
    if (table.full) blocks.push(table.take());
  }
  const bytes = Buffer.concat([...blocks, table.take()]);
  const reads = [];
  const read = async (range) => (reads.push(range), bytes.subarray(range.start, range.end));
  const page = (offset, limit, maxBytes = 1e9) => readPage(table.layout, { offset, limit, maxBytes }, read);
  return { bytes, text: bytes.toString(), layout: table.layout, page, reads };
}

test('values keep their exact characters', () => {
  class Decimal {
    toJSON = () => '0.10000000000000000001';
  }
  class Money {
    #digits = '1.10';
    toString() {
      return this.#digits;
    }
  }
  const cases = [
    [9007199254740993n, '9007199254740993'],
    ['00420', '00420'],
    [1.5, '1.5'],
    [NaN, 'NaN'],
    [false, 'false'],
    [null, ''],
    [undefined, ''],
    [new Decimal(), '0.10000000000000000001'],
    [new Date(Date.UTC(2024, 1, 29, 1, 2, 3, 4)), '2024-02-29T01:02:03.004Z'],
    [new Money(), '1.10'],
    [Object.assign(new RangeError('Too far'), { code: 7 }), 'RangeError: Too far'],
    [[{}, Object.create(null), /a/], '[{},{},"/a/"]'],
    [new Date(NaN), 'Invalid Date'],
    [Buffer.from('..hi').subarray(2), 'aGk='],
    [new Uint8Array([255]).buffer, '/w=='],
    [new Float32Array([0.5, 1]), '[0.5,1]'],
    [new Map([['a', new Set([1])]]), '[["a",[1]]]'],
    [{ a: [1n, Infinity, null], b: Buffer.from('hi') }, '{"a":["1","Infinity",null],"b":"aGk="}'],
  ];
  for (const [value, text] of cases) assert.equal(cellText(value), text);
  const long = Buffer.alloc(1_000_001, 'pattern');
  assert.equal(cellText(long), long.toString('base64'));
});

test('formulas are guarded and then quoted, and plain numbers are left alone', () => {
  const cases = [
    [-7, '-7'],
    [-7n, '-7'],
    ['-7.50', '-7.50'],
    ['-1.5E-7', '-1.5E-7'],
    ['+4930123456', '+4930123456'],
    ['-3%', '-3%'],
    ['-$40.00', '-$40.00'],
    ['-1.234,50 €', '"-1.234,50 €"'],
    ['-$A$1', "'-$A$1"],
    ["'-3%", "''-3%"],
    ["'tis", "'tis"],
    ['-1+2', "'-1+2"],
    ['=A1', "'=A1"],
    ['@SUM(1)', "'@SUM(1)"],
    ['\t=1', "'\t=1"],
    ['＝1', "'＝1"],
    ["'=A1", "''=A1"],
    ['=1,2', `"'=1,2"`],
    ['=1+1\nx', `"'=1+1\nx"`],
    ['-1\n', `"'-1\n"`],
    [{ toJSON: () => '=A1' }, "'=A1"],
  ];
  for (const [value, line] of cases) assert.equal(csvText([[value]]), `${line}\r\n`);
  assert.equal(write({ columns: ['=A1', '-7'] }, []).text, "\uFEFF'=A1,-7\r\n");
  assert.equal(csvText([['=A1']], { formulaGuard: false }), '=A1\r\n');
});

test('the guard is reversible', () => {
  fc.assert(
    fc.property(awkward, (text) => unguardFormula(guardFormula(text)) === text),
    { seed, numRuns: 5000 },
  );
});

test('there is one BOM, unless it is switched off', () => {
  assert.equal(write({ columns: ['名前'] }, [['Zoë']]).text, '\uFEFF名前\r\nZoë\r\n');
  assert.equal(write({ columns: ['名前'], bom: false }, [['Zoë']]).text, '名前\r\nZoë\r\n');
  assert.equal(write({ columns: ['\uFEFFa'] }, []).text, '\uFEFF"\uFEFFa"\r\n');
});

test('quoting follows the delimiter', () => {
  const rows = [{ a: 'ä;x', b: 1.5 }, { a: 'y,z' }];
  assert.equal(write({ delimiter: ';' }, rows).text, '\uFEFFa;b\r\n"ä;x";1.5\r\ny,z;\r\n');
  assert.throws(() => write({ delimiter: '.' }, []), /delimiter must be one of/);
});

test('a table of one column keeps its empty cells', async () => {
  const { text, page } = write({ columns: [''] }, [[null], ['x'], [''], []]);
  assert.equal(text, '\uFEFF""\r\n""\r\nx\r\n""\r\n""\r\n');
  assert.deepEqual(await page(0, 9), [[''], ['x'], [''], ['']]);
  assert.deepEqual(await page(3, 1), [['']]);
});

test('a missing value and empty text stay apart', async () => {
  assert.equal(write({ columns: ['a', 'b', 'c'] }, [[null, '', undefined]]).text, '\uFEFFa,b,c\r\n,"",\r\n');
  const { text, page } = write({ columns: ['a'], columnTypes: ['text'] }, [[null], [''], [null]]);
  assert.equal(text, '\uFEFFa\r\n\r\n""\r\n\r\n');
  assert.deepEqual(await page(0, 9), [[''], [''], ['']]);
});

test('an amount that an earlier release guarded still loses its guard', () => {
  assert.equal(unguardFormula("'-3%"), '-3%');
});

test('declared types are kept, and the others are learnt from every row', () => {
  const columns = ['code', 'big', 'when', 'price', 'unclear', 'blank'];
  const rows = [
    ['420', 17_159_692_742, new Date(0), 'N/A', '01/02/2030', null],
    ['7', 17_159_692_743n, new Date(1), '9,50 €', '03/04/2030', null],
  ];
  const { layout } = write({ columns, columnTypes: ['id', null, null, null, null, null] }, rows);
  const price = { type: 'number', decimal: ',', currency: '€' };
  assert.deepEqual(layout.columnTypes, ['id', 'number', 'datetime', price, null, null]);
  assert.throws(() => write({ columns, columnTypes: ['id'] }, []), /an entry for each of the 6 columns/);
  assert.throws(() => write({ columns: ['a'], columnTypes: ['integer'] }, []), /columnTypes\[0\] must be/);
});

test('object rows are read by column name', async () => {
  class Call {
    get id() {
      return 7;
    }
  }
  const rows = [{ extra: 1, id: 1, constructor: 'c' }, new Call(), JSON.parse('{"__proto__":"p"}')];
  assert.deepEqual(await write({ columns: ['id', 'constructor', '__proto__'] }, rows).page(0, 9), [
    ['1', 'c', ''],
    ['7', '', ''],
    ['', '', 'p'],
  ]);
});

test('some object rows may lack every column', () => {
  assert.equal(write({ columns: ['a'] }, [{ _id: 1 }, { a: 2 }, {}]).text, '\uFEFFa\r\n""\r\n2\r\n""\r\n');
});

test('columns may share a name', () => {
  assert.equal(write({ columns: ['id', 'id'] }, [[1, 2]]).text, '\uFEFFid,id\r\n1,2\r\n');
});

test('a row that would lose a value is refused by number', () => {
  const circular = {};
  circular.self = circular;
  const cases = [
    [['a'], [[1], [1, 2]], /row 2: it has 2 cells for 1 columns/],
    [undefined, [{ a: 1 }, { a: 1, b: 2 }], /row 2: it has a key "b"/],
    [undefined, [[1]], /columns is required/],
    [['a', 'a'], [{ a: 1 }], /share a name/],
    [['a'], ['text'], /neither an array nor an object/],
    [['a'], [new Map([['a', 1]])], /neither an array nor an object/],
    [['a'], [[circular]], /row 1: .*circular/],
    [['a'], [[1], [Promise.resolve(2)]], /row 2: a Promise cannot/],
    [['a'], [[{ file: new Blob(['x']) }]], /row 1: a Blob cannot/],
    [['Caller'], [{ caller: 1 }, { caller: 2 }], /No row has any of the columns.*"caller"/],
    [[], [[]], /no columns/],
    [[{ name: 'a' }], [], /array of strings/],
  ];
  for (const [columns, rows, message] of cases) assert.throws(() => write({ columns }, rows), message);
});

test('any page of any table equals its rows, and another parser reads the whole file alike', async () => {
  // Long cells spread a short table over several blocks.
  const long = fc.tuple(awkward, fc.nat(12_000)).map(([text, times]) => text.repeat(times));
  const cell = fc.oneof({ arbitrary: awkward, weight: 6 }, long);
  const table = fc.integer({ min: 1, max: 3 }).chain((width) => {
    const row = fc.array(cell, { minLength: width, maxLength: width });
    return fc.tuple(row, fc.array(row, { maxLength: 30, size: 'max' }));
  });
  const format = fc.record({ delimiter: fc.constantFrom(...',;\t|'), formulaGuard: fc.boolean(), bom: fc.boolean() });
  const property = fc.asyncProperty(
    table,
    format,
    fc.nat(20),
    fc.nat(20),
    async ([columns, rows], options, at, limit) => {
      const { text, page } = write({ columns, ...options }, rows);
      assert.deepEqual(await page(at, limit), rows.slice(at, at + limit));
      const { data } = Papa.parse(text.slice(0, -2), { delimiter: options.delimiter, newline: '\r\n' });
      assert.deepEqual(options.formulaGuard ? data.map((row) => row.map(unguardFormula)) : data, [columns, ...rows]);
    },
  );
  await fc.assert(property, { seed, numRuns: 100 });
});

test('every UTF-16 unit is written as Papa and Node would write it', () => {
  const rows = Array.from({ length: 0x10000 }, (_, code) => [`a${String.fromCharCode(code)}z`, 'b']);
  const expected = Buffer.from(`${Papa.unparse([['k', 'v'], ...rows])}\r\n`);
  assert.ok(write({ columns: ['k', 'v'], bom: false }, rows).bytes.equals(expected));
});

test('a deep page is one small read, from a sparse index', async () => {
  const rows = Array.from({ length: 100_000 }, (_, n) => [String(n), '東京\r\n']);
  const { page, reads, layout } = write({ columns: ['n', 'city'] }, rows);
  assert.deepEqual(await page(99_000, 200), rows.slice(99_000, 99_200));
  assert.equal(reads.length, 1);
  assert.ok(reads[0].end - reads[0].start < 200_000);
  assert.ok(layout.index.length < 30);
});

test('a page ends at its byte budget, without reading a huge row', async () => {
  const { page, reads } = write({ columns: ['a'] }, [['12345678'], ['12345678'], ['x'.repeat(5e6)], ['end']]);
  assert.equal((await page(0, 9, 20)).length, 2);
  assert.equal((await page(0, 9, 19)).length, 1);
  assert.deepEqual(await page(2, 9, 1000), []);
  assert.deepEqual(await page(3, 9, 1000), [['end']]);
  assert.ok(reads.every(({ start, end }) => end - start < 200_000));
});
