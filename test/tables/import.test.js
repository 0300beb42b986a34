import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import Papa from 'papaparse';
import { NO_DELIMITER } from '../../src/tables/import/choices.ts';
import { PIECE_BYTES } from '../../src/tables/import/decode.ts';
import { formatOf } from '../../src/tables/types/column-type.ts';
import { plainCell } from '../../src/tables/types/reading.ts';
import { importTable } from '../../src/tables/import/import-table.ts';

/** The header and the rows, with each number or date as its column's type reads it. */
async function read(content, options) {
  const { columns, columnTypes, batches } = await importTable(new Blob([content]), options);
  const valueOf = (cell, column) => plainCell(cell ?? '', formatOf(columnTypes[column])) ?? cell ?? '';
  const rows = [columns];
  for await (const batch of batches) rows.push(...batch.map((cells) => cells.map(valueOf)));
  return rows;
}

const problemOf = (content, options) => read(content, options).then(assert.fail, ({ problem }) => problem);
/** A table written as `a b / 1 2`, with `_` for an empty cell. */
const table = (text) => text.split(' / ').map((row) => row.split(' ').map((cell) => cell.replace(/^_$/, '')));

describe('files as people save them', () => {
  const clean = table('city amount code / Köln 1234.5 00420 / 東京 -7.25 00007 / Oslo 3 10000');
  const body = 'Köln,1234.5,00420\n東京,-7.25,00007\nOslo,3,10000\n';
  const csv = `city,amount,code\n${body}`;
  const german = 'city;amount;code\nKöln;1.234,5;00420\n東京;-7,25;00007\nOslo;3;10000';
  const files = {
    'a clean file': csv,
    'a BOM and CRLF': `\uFEFF${csv.replaceAll('\n', '\r\n')}`,
    'UTF-16 with a BOM': Buffer.from(`\uFEFF${csv}`, 'utf16le'),
    'big-endian UTF-16 with a BOM': Buffer.from(`\uFEFF${csv}`, 'utf16le').swap16(),
    'CR alone': csv.replaceAll('\n', '\r'),
    'mixed line ends': csv.replace('\n', '\r\n'),
    tabs: csv.replaceAll(',', '\t'),
    'vertical bars': csv.replaceAll(',', '|'),
    'semicolons and decimal commas': german,
    'quoted decimal commas': csv.replace('1234.5', '"1234,5"').replace('-7.25', '"-7,25"'),
    'grouped thousands': csv.replace('1234.5', '"1,234.5"'),
    'Swiss thousands': csv.replace('1234.5', "1'234.5"),
    'a sep= line': `sep=;\r\n${german}`,
    'blank and empty rows': `\n,,\n${csv.replaceAll('\n', '\n\n')},,\n  \n`,
    'a title': `Sales\n${csv}`,
    'a padded title': `Sales,,\n,,\n${csv}`,
    'a title as wide as the table': `Sales, by city, 2024\n\n${csv}`,
    'titles with commas above semicolons': `Umsatz, netto\nStand: Mai, 2024\n${german}`,
    'metadata rows': `# Exported: today\nOwner,Ann\n\n${csv}`,
    'a delimiter after each row': csv.replaceAll('\n', ',\n'),
    'a space after each comma': csv.replaceAll(',', ', '),
    'every cell quoted': Papa.unparse(clean, { quotes: true }),
  };
  for (const [name, content] of Object.entries(files)) {
    it(`reads ${name}`, async () => assert.deepEqual(await read(content), clean));
  }

  const others = {
    'short rows': ['a,b,c\nx\ny,2\nz,3,4', 'a b c / x _ _ / y 2 _ / z 3 4'],
    'duplicate and blank names': ['a,a,a_2,,a\n1,2,3,4,5', 'a a_3 a_2 column_4 a_4 / 1 2 3 4 5'],
    'an unnamed index': [',value\n0,x\n1,y', 'column_1 value / 0 x / 1 y'],
    'an unnamed last column': ['a,b,\nx,1,p\ny,2,q', 'a b column_3 / x 1 p / y 2 q'],
    'years as names': ['land,2020,2021\nx,1,2\ny,3,4', 'land 2020 2021 / x 1 2 / y 3 4'],
    'a header alone': ['a,b', 'a b'],
    'one column with a stray comma': ['name\nAnn\nLee,Bo\nCy', 'name / Ann / Lee,Bo / Cy'],
    '1.234 beside a decimal comma': ['a;b\n1.234;0,5\n950;1', 'a b / 1234 0.5 / 950 1'],
    'decimal points between semicolons': ['a;b\n1.234;0.5', 'a b / 1.234 0.5'],
    'long ids and phone numbers': [
      'id,tel,x\n900719925474099312,555.123.456,1.234',
      'id tel x / 900719925474099312 555.123.456 1.234',
    ],
    'addresses and dates beside decimal commas': [
      'ip;day;x\n192.168.100.200;1.2.2024;1,5',
      'ip day x / 192.168.100.200 2024-02-01 1.5',
    ],
    'lists of numbers': ['a,ids\nx,"1,2"\ny,"3,4"\nz,"1,2,3"', 'a ids / x 1,2 / y 3,4 / z 1,2,3'],
  };
  for (const [name, [content, expected]] of Object.entries(others)) {
    it(`reads ${name}`, async () => assert.deepEqual(await read(content), table(expected)));
  }

  it('never rewrites a cell, and reports the title, the types and the cells that do not fit', async () => {
    const file = new Blob([`Umsatz;;\n${german}\nRom;offen;`]);
    const { title, columnTypes, misfits, batches } = await importTable(file);
    assert.deepEqual(
      [title, columnTypes, misfits],
      [['Umsatz'], ['text', { type: 'number', decimal: ',' }, 'id'], [0, 1, 0]],
    );
    const rows = [];
    for await (const batch of batches) rows.push(...batch);
    assert.deepEqual(
      [rows[0], rows[3]],
      [
        ['Köln', '1.234,5', '00420'],
        ['Rom', 'offen', null],
      ],
    );
  });

  it('takes a last row for data unless it sums the rest', async () => {
    for (const file of ['n,a\n1,x\n2,y\n3,z', 'film,gross\nUp,10\nJaws,20\nTotal Recall,35', 'a,b\nx,1\ny,0\nz,1']) {
      assert.equal((await read(file)).length, 4);
    }
  });

  it('lets the last row of a long file decide what the first one means', async () => {
    const rows = await read(`a;b\n${'x;1.234\n'.repeat(50_000)}y;0,5`);
    assert.deepEqual([rows.length, rows[1], rows.at(-1)], [50_002, ['x', '1234'], ['y', '0.5']]);
  });
});

describe('ambiguous and damaged files', () => {
  const cases = [
    [Buffer.from('a,b\nKöln,1', 'latin1'), { reason: 'encoding' }, { encoding: 'windows-1252' }, 'a b / Köln 1'],
    [Buffer.from('a,b\nx,1', 'utf16le'), { reason: 'encoding' }, { encoding: 'utf-16le' }, 'a b / x 1'],
    ['a;b,c\nx;y,z', { reason: 'delimiter', candidates: [',', ';'] }, { delimiter: ';' }, 'a b,c / x y,z'],
    ['x,1\ny,2\nz,3', { reason: 'header' }, { headerRow: 0 }, 'column_1 column_2 / x 1 / y 2 / z 3'],
    ['p,q\na,b\nx,1\ny,2', { reason: 'header' }, { headerRow: 2 }, 'a b / x 1 / y 2'],
    ['n\nLee,Bo\nRay,Al', { reason: 'header' }, { headerRow: 1, delimiter: NO_DELIMITER }, 'n / Lee,Bo / Ray,Al'],
    ['n\n1,5\n2,25', { reason: 'header' }, { headerRow: 1, delimiter: NO_DELIMITER }, 'n / 1.5 / 2.25'],
    ['a;b\nx;1.234', { reason: 'decimal', name: 'b', example: '1.234' }, { decimalMark: ',' }, 'a b / x 1234'],
    ['a,b\nx,"1,234"', { reason: 'decimal', column: 1 }, { decimalMark: ',' }, 'a b / x 1.234'],
    ['a,b\nx,"1,234"', { reason: 'decimal' }, { columnTypes: { 1: { type: 'text' } } }, 'a b / x 1,234'],
    ['lat;preis\n52.520;9,50', { reason: 'decimal', name: 'lat' }, { decimalMark: '.' }, 'lat preis / 52.520 9.50'],
    ['n,kg\n1.234,"1,2"', { reason: 'decimal', example: '1.234' }, { decimalMark: ',' }, 'n kg / 1234 1.2'],
    [
      'Kurs;Zeit\n1,234;12.30',
      { reason: 'decimal', example: '1,234' },
      { decimalMark: ',' },
      'Kurs Zeit / 1.234 12.30',
    ],
    [
      'a,b\n01/02/2030,03/04/2030',
      { reason: 'date-order', alike: 2 },
      { dateOrder: 'dmy' },
      'a b / 2030-02-01 2030-04-03',
    ],
    ['a,b\nx,10\ny,20\nTotal revenue,30', { reason: 'footer', row: 4 }, { footerRow: 4 }, 'a b / x 10 / y 20'],
    ['a,b\n张,1\n李,5\n合计：,7', { reason: 'footer', row: 4 }, { footerRow: 4 }, 'a b / 张 1 / 李 5'],
    ['a;b\nx;1.000,5\ny;2\n;1.002,5\n\nQuelle', { reason: 'footer', row: 4 }, { footerRow: 4 }, 'a b / x 1000.5 / y 2'],
    ['a,b\nx,1\ny,2\nTotal,3', { reason: 'footer', row: 4 }, { footerRow: 4 }, 'a b / x 1 / y 2'],
    ['a,b\nx,1\n\nSource', { reason: 'footer', row: 4 }, { footerRow: 0 }, 'a b / x 1 / Source _'],
    ['a\tb\nx\t1\n"y\t2\nz\t3', { reason: 'quotes', row: 3 }, { plainQuotes: true }, 'a b / x 1 / "y 2 / z 3'],
    [
      'a,b\nx,1\nw,5\ny,z,2',
      { reason: 'long-row', row: 4, cells: 3, columns: 2 },
      { keepExtraCells: true },
      'a b column_3 / x 1 _ / w 5 _ / y z 2',
    ],
  ];
  for (const [content, expected, choices, rows] of cases) {
    it(`asks about ${expected.reason}, and follows ${JSON.stringify(choices)}`, async () => {
      const problem = await problemOf(content);
      assert.deepEqual(problem, { ...problem, ...expected });
      assert.deepEqual(await read(content, choices), table(rows));
    });
  }

  it('finds a bad byte far into the file, and a character cut off at its end', async () => {
    const rows = Buffer.from(`a,b\n${'x,1\n'.repeat(100_000)}`);
    assert.equal((await problemOf(Buffer.concat([rows, Buffer.of(0xe9, 0x0a)]))).reason, 'encoding');
    assert.equal((await problemOf(Buffer.concat([rows, Buffer.of(0xe6)]))).reason, 'encoding');
  });

  it('refuses files that are empty or past a limit', async () => {
    assert.equal((await problemOf('\uFEFF\n,,\n')).reason, 'empty');
    assert.equal((await problemOf('a,'.repeat(20_000))).reason, 'too-wide');
    assert.equal((await problemOf(`a,b\nx,${'y'.repeat(6e6)}`)).reason, 'huge-row');
  });

  it('stops when it is aborted', async () => {
    const cancel = new AbortController();
    const options = { signal: cancel.signal, onProgress: () => cancel.abort() };
    await assert.rejects(read(`a,b\n${'x,1\n'.repeat(200_000)}`, options), { name: 'AbortError' });
  });
});

describe('parsing', () => {
  it('gives the same rows wherever a piece ends', async () => {
    const tail = '1,"東""\r\n京"\r\n2,z\r\n';
    for (let cut = 0; cut <= Buffer.byteLength(tail); cut++) {
      const filler = 'x'.repeat(PIECE_BYTES - 'k,v\r\n0,\r\n'.length - cut);
      const rows = await read(`k,v\r\n0,${filler}\r\n${tail}`);
      assert.deepEqual(rows.slice(2), table('1 東"\r\n京 / 2 z'), `cut at ${cut}`);
    }
  });

  it('reads back any table of text, in any dialect', async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab東😀 ,;|\t"\n') });
    const rows = fc.array(fc.tuple(cell, cell), { minLength: 2 });
    const dialect = fc.record({
      delimiter: fc.constantFrom(...',;\t|'),
      newline: fc.constantFrom('\n', '\r\n', '\r'),
      quotes: fc.boolean(),
    });
    const property = fc.asyncProperty(rows, dialect, async (cells, config) => {
      const expected = [['id', 'left', 'right'], ...cells.map((row, index) => [String(index), ...row])];
      assert.deepEqual(await read(Papa.unparse(expected, config)), expected);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
