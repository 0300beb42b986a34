// Exported workbooks, as LibreOffice reads them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { requireProgram } from '../../scripts/system.mjs';
import { ALL_ROWS, EXCEL } from '../../src/tables/engine/protocol.ts';
import { explorerOf, exported, queryOf } from '../support/explorer.js';

const soffice = requireProgram(['soffice', 'libreoffice'], ['libreoffice-calc-nogui']);
const root = mkdtempSync(join(tmpdir(), 'xlsx-'));
after(() => rmSync(root, { recursive: true }));

// Comma, double quote, UTF-8; text cells always quoted, so that they differ from numbers; values as shown; all sheets.
const CSV_FILTER = 'csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,true,true,true,false,false,-1';

/** Each sheet as LibreOffice writes it to CSV. */
function sheetsOf(explorer, query) {
  const folder = mkdtempSync(join(root, 'book-'));
  writeFileSync(join(folder, 'book.xlsx'), exported(explorer, 'xlsx', query));
  const profile = `-env:UserInstallation=${pathToFileURL(join(root, 'profile'))}`;
  execFileSync(soffice, [profile, '--headless', '--convert-to', CSV_FILTER, 'book.xlsx'], {
    cwd: folder,
    stdio: 'pipe',
  });
  const names = readdirSync(folder).filter((name) => name.endsWith('.csv'));
  return names.sort().map((name) => readFileSync(join(folder, name), 'utf8'));
}

it('keeps numbers as numbers, dates as dates, and ids, formulas and odd characters as text', () => {
  const explorer = explorerOf(
    ['=head', 'code', 'id', 'amount', 'when', 'text'],
    [
      ['=1+1', '00420', '9007199254740993', '-7.50', '2024-02-29', ' <a href="x">&amp; '],
      ['@SUM(A1)', '7', '110101199003077777', '0.1234567890123456789', '2024-03-01T13:14:15', '東京 😀\nb'],
      ['', '+4930123456', '', '', '2024-03-01T13:14:15+08:00', 'a\u0001_x0041_'],
      ['dropped', '', '', '1', '', ''],
      ['-1+2', '', '', '1200', '1899-12-31', 'TRUE'],
    ],
  );
  const query = queryOf({ filters: [{ column: 0, operator: 'isNot', values: ['dropped'] }] });
  const lines = [
    '"=head","code","id","amount","when","text"',
    '"=1+1","00420","9007199254740993",-7.5,2024-02-29," <a href=""x"">&amp; "',
    '"@SUM(A1)","7","110101199003077777","0.1234567890123456789",2024-03-01 13:14:15,"東京 😀\nb"',
    ',"+4930123456",,,"2024-03-01T13:14:15+08:00","a\u0001_x0041_"',
    '"-1+2",,,1200,"1899-12-31","TRUE"',
  ];
  assert.deepEqual(sheetsOf(explorer, query), [`${lines.join('\n')}\n`]);
});

it('exports the values of untidy columns, and keeps as text what does not fit', () => {
  const explorer = explorerOf(
    ['sum', 'money', 'share', 'day', 'start', 'length', 'done'],
    [
      ['17159692742', '$(2,000.50)', '12.25%', '12/30/2024', '9:05 PM', '36:00', 'true'],
      ['18159692742', 'N/A', '9%', '01/02/2025', '09:00', '1:30:15', 'false'],
    ],
  );
  const [, ...rows] = sheetsOf(explorer)[0].trimEnd().split('\n');
  assert.deepEqual(rows, [
    '17159692742,-2000.5,12.25%,2024-12-30,21:05:00,36:00:00,TRUE',
    '18159692742,"N/A",9%,2025-01-02,09:00:00,1:30:15,FALSE',
  ]);
});

it('counts the cells past Excel’s limit, and cuts them at a whole character', () => {
  const longest = 'x'.repeat(EXCEL.cellLength);
  const explorer = explorerOf(['text'], [[longest], [`${longest.slice(1)}😀 and more`]]);
  assert.equal(explorer.overlongCells(ALL_ROWS), 1);
  assert.deepEqual(sheetsOf(explorer), [`"text"\n"${longest}"\n"${longest.slice(1)}"\n`]);
});

it('goes on in a further sheet, under the header, when one is full', () => {
  const numbers = Array.from({ length: EXCEL.rows + 1 }, (_, at) => at + 1);
  const [first, ...others] = sheetsOf(
    explorerOf(
      ['n'],
      numbers.map((number) => [number]),
    ),
  );
  assert.ok(first === `"n"\n${numbers.slice(0, -2).join('\n')}\n`, 'the first sheet has every row that fits');
  assert.deepEqual(others, ['"n"\n1048576\n1048577\n']);
});

it('refuses more columns than a sheet has', () => {
  const columns = Array.from({ length: EXCEL.columns + 1 }, (_, at) => `c${at}`);
  assert.throws(() => exported(explorerOf(columns, []), 'xlsx'), { reason: 'excel-size' });
});
