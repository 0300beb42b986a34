import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { numberReader } from '../../../src/attachments/documents/workbook/number-format.js';
import { readWorkbook } from '../../../src/attachments/documents/workbook/read.js';
import { importTable } from '../../../src/tables/import/import-table.js';
import { relationships, sheetRows, xlsx } from '../../support/documents.js';

const sheetsOf = (bytes) => readWorkbook({ file: new Blob([bytes]) }, () => {});
const fixture = (name) => readFileSync(new URL(`../../fixtures/documents/${name}`, import.meta.url));

async function tableOf(bytes) {
  const [{ table }] = await sheetsOf(bytes);
  const { batches, ...imported } = await importTable(table.csv, table.choices);
  const rows = [];
  for await (const batch of batches) rows.push(...batch);
  return { ...imported, rows, units: table.units };
}
const merges = (...ranges) =>
  `<mergeCells>${ranges.map((range) => `<mergeCell ref="${range}"/>`).join('')}</mergeCells>`;

test('a format keeps its meaning, and loses its looks', () => {
  const cases = [
    ['General', '0.30000000000000004', '0.3', 'number'],
    ['General', '900719925474099312', '900719925474099312', 'id'],
    ['#,##0;(#,##0)', '-1234.56', '-1234.56', 'number'],
    ['0.0,,"M"', '2500000', '2500000', 'number'],
    ['# ??/??', '1.5', '1.5', 'number'],
    ['0.00E+00', '1500', '1500', 'number'],
    ['0%', '0.0725', '7.25%', 'percent'],
    ['00000', '420', '00420', 'id'],
    ['000\\-00\\-0000', '12345678', '012-34-5678', 'text'],
    ['"Yes";;"No"', '0', 'No', 'text'],
    ['[$CHF-807] #,##0.00', '5', '5', 'number', 'CHF'],
    ['0.0\\ \\h', '8', '8', 'number', 'h'],
    ['[h]:mm', '500.5', '12012:00', 'duration'],
    ['[h]:mm', '-0.0625', '-01:30', 'duration'],
    ['h:mm AM/PM', '0.5625', '13:30', 'time'],
    ['mm:ss.0', '0.001', '00:01:26.4', 'time'],
    ['h:mm', '45352.5', '2024-03-01T12:00:00', 'datetime'],
    ['d/m/yy;@', '200', '1900-07-18', 'date'],
    ['yyyy-mm-dd', '1', '1900-01-01', 'date'],
    ['yyyy-mm-dd', '45352.999999999', '2024-03-02', 'date'],
    ['[$-411]ggge"年"m"月"d"日"', '45352', '2024-03-01', 'date'],
    ['yyyy-mm-dd', '1e9', '1000000000', 'number'],
  ];
  for (const [pattern, stored, ...expected] of cases) {
    const { text, type, unit } = numberReader(pattern, false)(stored);
    assert.deepEqual([text, type, unit].filter(Boolean), expected, pattern);
  }
});

test('both date systems, however the flag is spelled', async () => {
  const { rows, columnTypes } = await tableOf(fixture('time-1904.xlsx'));
  assert.deepEqual(rows, [['2024-03-01', '09:00', '36:00']]);
  assert.deepEqual(columnTypes, ['date', 'time', 'duration']);
  for (const [flag, day] of Object.entries({ true: '2024-03-01', on: '2024-03-01', false: '2020-02-29' })) {
    const book = xlsx({ S: sheetRows([[43_890, 1]]) }, { properties: `date1904="${flag}"` });
    assert.deepEqual((await tableOf(book)).rows, [[day]]);
  }
});

test('a column of mixed formats keeps each', async () => {
  const { rows, columnTypes } = await tableOf(fixture('formats.xlsx'));
  const values = rows.map((row) => row[1]);
  for (const value of ['15%', '00420', '$1234.5', '12 days', '12012:00', '1900-07-18']) {
    assert.ok(values.includes(value), value);
  }
  assert.equal(values.includes('45352'), false);
  assert.equal(columnTypes[1], 'text');
});

test('a chart’s own sheet does not hide the others', async () => {
  assert.deepEqual((await tableOf(fixture('chartsheet.xlsx'))).rows, [['a', '1']]);
});

test('merged cells fill their rows, and a merged header names each column', async () => {
  const { columns, rows } = await tableOf(fixture('merged.xlsx'));
  assert.deepEqual(columns, ['Region', 'City', '2024 Units', '2024 Margin', '2025 Units', '2025 Margin', 'Call time']);
  assert.deepEqual(
    rows.map(([region]) => region),
    ['North', 'North', 'North', null],
  );
});

test('a merged title is a title, and text below a merged name is data', async () => {
  const sheet = sheetRows(['Staff'], ['Name', null, 'City'], ['Ada', 'King', 'Rome'], ['Bo', 'Li', 'Oslo']);
  const { title, columns, rows } = await tableOf(xlsx({ S: sheet }, { after: merges('A1:C1', 'A2:B2') }));
  assert.deepEqual([title, columns, rows.length], [['Staff'], ['Name', 'Name_2', 'City'], 2]);
});

test('types and units are declared, so that 1.234 and long amounts raise no doubt', async () => {
  const sheet = sheetRows(
    ['Rate', 'Sum', 'Weight', 'Day'],
    [1.234, [17_159_692_742, 3], [5, 4], [45_352, 1]],
    [2.345, [27_159_692_742, 3], [7, 4], [45_352.5, 1]],
  );
  const { columnTypes, units, rows, misfits } = await tableOf(xlsx({ S: sheet }, { formats: ['#,##0 "€"', '0 "kg"'] }));
  assert.deepEqual(columnTypes, ['number', { type: 'number', currency: '€' }, 'number', 'datetime']);
  assert.deepEqual([units[2], rows[0]], ['kg', ['1.234', '17159692742', '5', '2024-03-01']]);
  assert.deepEqual(misfits, [0, 0, 0, 0]);
});

test('errors, truth values, formulas and text in every spelling', async () => {
  const cells = `<c t="e"><v>#DIV/0!</v></c><c t="b"><v>1</v></c><c><f>A1*2</f><v/></c><c t="s"><v>0</v></c>
    <c t="inlineStr"><is><t><![CDATA[a<b]]>&#128512;_x0009_</t></is></c><c t="d"><v>2024-03-01T00:00:00Z</v></c>`;
  const parts = {
    'xl/sharedStrings.xml': '<sst><si><r><t>東</t></r><r><t>京</t></r><rPh><t>とう</t></rPh></si></sst>',
  };
  const { rows } = await tableOf(xlsx({ S: `<row>${cells}</row>` }, { parts }));
  assert.deepEqual(rows, [['#DIV/0!', 'true', '=A1*2', '東京', 'a<b😀\t', '2024-03-01']]);
});

test('a value in the far corner, and a merge that reaches it, cost nothing', async () => {
  const corner = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>';
  const { rows } = await tableOf(xlsx({ S: corner }, { after: merges('A1:XFC1048576') }));
  assert.deepEqual(rows, [['1']]);
});

test('a marked table names the header, and comments are kept', async () => {
  const parts = {
    'xl/worksheets/_rels/s0.xml.rels': relationships([
      ['table', '/xl/table.xml'],
      ['comments', '../comments.xml'],
    ]),
    'xl/table.xml': '<table ref="A2:B3"/>',
    'xl/comments.xml': '<comments><commentList><comment ref="B3"><t>Left</t></comment></commentList></comments>',
  };
  const book = xlsx({ S: sheetRows(['Owner', 'Ada'], ['Name', 'City'], ['Bo', 'Oslo']) }, { parts });
  assert.deepEqual((await tableOf(book)).columns, ['Name', 'City']);
  assert.deepEqual((await sheetsOf(book))[0].remarks, ['Comment on B3: Left']);
});

test('a header is found below labels, and asked about where numbers could be one', async () => {
  const labelled = sheetRows(['Author', 'Ada'], ['Team', 'Sales'], ['Month', 'May'], [...'abcde'], [...'x1529']);
  assert.deepEqual((await tableOf(xlsx({ S: labelled }))).columns, [...'abcde']);
  const months = sheetRows(['City', 1, 2, 3], ['Oslo', 40, 17, 12], ['Rome', 31, 9, 55]);
  await assert.rejects(tableOf(xlsx({ S: months })), ({ problem }) => problem.reason === 'header');
});

test('tables below one another become a table each', async () => {
  const sales = [
    ['Region', 'Sales'],
    ['North', 120],
    ['South', 35],
  ];
  const staff = [['Staff'], ['Name', 'Age', 'Room'], ['Ada', 36, 'A']];
  const sheets = await sheetsOf(xlsx({ Report: sheetRows(...sales, [], ...staff) }));
  const tables = await Promise.all(sheets.map(({ table }) => importTable(table.csv, table.choices)));
  assert.deepEqual(
    sheets.map(({ name }) => name),
    ['Report', 'Report, A5'],
  );
  assert.deepEqual(
    tables.map(({ title, columns }) => [title, columns]),
    [
      [[], sales[0]],
      [staff[0], staff[1]],
    ],
  );
});

test('blank rows between groups, or below a preamble, do not part a table', async () => {
  const top = [['Region', 'Code', 'Sales'], ['North', 'N', 120], ['South', 'S', 35], []];
  for (const rows of [
    [...top, ['East', 'E', 4], ['West', 'W', 5]],
    [...top, ['East', 'E', null], ['West', 'W', 5]],
    [...top, ['East', 'E', 'n/a'], ['West', 'W', 5]],
    [['Author', 'Ada'], ['Version', 3], [], ...top],
  ]) {
    assert.equal((await sheetsOf(xlsx({ Report: sheetRows(...rows) }))).length, 1);
  }
});
