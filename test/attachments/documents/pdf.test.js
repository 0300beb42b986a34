import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { readPdf } from '../../../src/attachments/documents/pdf/read.js';
import { pdf } from '../../support/documents.js';

async function pagesOf(bytes) {
  const pages = [];
  for await (const { text } of readPdf({ file: new Blob([bytes]) })) pages.push(text);
  return pages;
}
const textOf = async (pieces, options) => (await pagesOf(pdf([pieces], options)))[0];
const cellsOf = (text) =>
  text.split('\n').map((line) =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
const piecesOf = (rows, lefts) =>
  rows.flatMap((cells, row) => cells.flatMap((text, column) => (text ? [[text, lefts[column], 500 - row * 14]] : [])));

const STATEMENT = [
  ['Date', 'Debit', 'Credit'],
  ['1 Jan', '100', ''],
  ['2 Jan', '', '250'],
];
const LEFTS = [50, 150, 250];

test('an empty cell keeps its place', async () => {
  const [page] = await pagesOf(readFileSync(new URL('../../fixtures/documents/table.pdf', import.meta.url)));
  assert.deepEqual(cellsOf(page), STATEMENT);
});

test('a table may be drawn by columns, backwards or sideways', async () => {
  const pieces = piecesOf(STATEMENT, LEFTS);
  assert.deepEqual(cellsOf(await textOf(pieces.toSorted((a, b) => a[1] - b[1]))), STATEMENT);
  assert.deepEqual(cellsOf(await textOf(pieces.toReversed())), STATEMENT);
  assert.deepEqual(cellsOf(await textOf(pieces, { turned: true })), STATEMENT);
});

test('numbers set to the right stay under headings set to the left', async () => {
  const pieces = piecesOf(STATEMENT, LEFTS).map(([text, x, y]) => [text, /^\d+$/.test(text) ? x + 70 : x, y]);
  assert.deepEqual(cellsOf(await textOf(pieces)), STATEMENT);
});

test('a table that goes on overleaf keeps a column that is empty there', async () => {
  const overleaf = [
    ['3 Jan', '', '7'],
    ['4 Jan', '', '8'],
  ];
  const pages = await pagesOf(pdf([piecesOf(STATEMENT, LEFTS), piecesOf(overleaf, LEFTS)]));
  assert.deepEqual(cellsOf(pages[1]), overleaf);
});

test('cells that are only a space apart are told apart by the other rows', async () => {
  const rows = [...STATEMENT, ['Sum', '10000', '250']];
  assert.deepEqual(cellsOf(await textOf(piecesOf(rows, [50, 150, 182]))), rows);
});

test('wrapped text stays in its column', async () => {
  const rows = STATEMENT.toSpliced(2, 0, ['late', '', '']);
  assert.deepEqual(cellsOf(await textOf(piecesOf(rows, LEFTS))), rows);
});

test('raised marks stay apart from numbers, whenever they are drawn', async () => {
  const [amount, mark, rest] = [
    ['100', 50, 500],
    ['2', 66.7, 504, 6],
    ['units', 73, 500],
  ];
  assert.equal(await textOf([amount, mark, rest]), '100^2 units');
  assert.equal(await textOf([mark, rest, amount]), '100^2 units');
  assert.equal(await textOf([amount, ['2', 66.7, 504]]), '100^2');
});

test('columns of prose are read in turn, and lists stay lists', async () => {
  const column = (word) => Array(8).fill(`${word} `.repeat(7).trim()).join('\n');
  const columns = [
    [column('left'), 50, 500],
    [column('right'), 300, 500],
  ];
  assert.equal(await textOf(columns), `${column('left')}\n${column('right')}`);
  const list = [
    ['1.', 'One'],
    ['2.', 'Two'],
  ];
  assert.equal(await textOf(piecesOf(list, [50, 80])), '1. One\n2. Two');
});

test('text that is printed twice to look bold is read once', async () => {
  const twice = [0, 0.3].map((shift) => ['125', 50 + shift, 500]);
  assert.equal(await textOf(twice), '125');
});

test('text with a line through it is marked, and text that is underlined or crossed by a rule is not', async () => {
  const read = (drawing) => textOf([['Price: 10080 EUR', 50, 500]], { drawing });
  // In Helvetica, 100 runs from 78.3 to 95.
  assert.equal(await read('78.3 503 m 95 503 l S'), 'Price: ~~100~~80 EUR');
  assert.equal(await read('q 2 0 0 2 0 0 cm 39.1 251.3 8.4 0.3 re f Q'), 'Price: ~~100~~80 EUR');
  assert.equal(await read('78.3 499 m 95 499 l S'), 'Price: 10080 EUR');
  assert.equal(await read('10 503 m 500 503 l S'), 'Price: 10080 EUR');
  assert.equal(await read('78.3 498 16.7 11 re f'), 'Price: 10080 EUR');
});

test('struck-out text that is drawn in pieces is marked once', async () => {
  const pieces = [
    ['100', 50, 500],
    ['00', 66.7, 500, 10.2],
  ];
  assert.equal(await textOf(pieces, { drawing: '50 503 m 78 503 l S' }), '~~10000~~');
});

test('text that a reviewer struck out is marked too', async () => {
  const annotations =
    '<</Type/Annot/Subtype/StrikeOut/Rect[78 497 95 509]/QuadPoints[78.3 509 95 509 78.3 497 95 497]>>';
  assert.equal(await textOf([['Price: 10080 EUR', 50, 500]], { annotations }), 'Price: ~~100~~80 EUR');
});
