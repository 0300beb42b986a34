// The first screen of a sort is found without sorting every row, and must be the start of the whole order.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { csvText } from '../../src/tables/csv/encoder.ts';
import { marked, sequence } from '../../src/tables/engine/column.ts';
import { Initials } from '../../src/tables/engine/initials.ts';
import { areApart } from '../../src/tables/engine/letter-weights.ts';
import { mayPrecede, skipPast } from '../../src/tables/engine/may-precede.ts';
import { SortedRows } from '../../src/tables/engine/sorted-rows.ts';
import { sortRows } from '../../src/tables/engine/sort.ts';
import { TableReader } from '../../src/tables/engine/table-reader.ts';
import { WORD_STARTS } from '../../src/tables/engine/turns.ts';
import { CALL_COLUMNS, callRows } from '../support/calls-table.js';
import { explorerOf, queryOf } from '../support/explorer.js';

function columnOf(cells, format) {
  const reader = new TableReader({});
  reader.write(Buffer.from(csvText([['a', 'b'], ...cells.map((cell) => [cell, 1])], { formulaGuard: false })));
  return reader.end()[0].as(format);
}

/** With each row in turn as the bound. Every cell is there twice, since text is judged on its second sight. */
function assertLosesNoRow(cells, format, lang = 'en') {
  const column = columnOf([...cells, ...cells], format);
  const rows = sequence(column.length);
  for (const direction of [1, -1]) {
    const ordering = { column, direction, lang };
    const order = sortRows(rows, ordering);
    for (const [place, bound] of order.entries()) {
      if (bound >= cells.length) continue;
      const select = (some) => column.select(some, mayPrecede(bound, ordering), skipPast(bound, ordering));
      const kept = select(rows);
      const isThird = (row) => row % 3 === 0;
      const isWanted = (row) => order.indexOf(row) <= place;
      assert.deepEqual(select(rows.filter(isThird)).filter(isWanted), kept.filter(isThird).filter(isWanted));
      const lost = Array.from(order.subarray(0, place + 1)).filter((row) => !kept.includes(row));
      const names = lost.map((row) => column.cell(row));
      assert.deepEqual(names, [], `before ${column.cell(bound)}, in direction ${direction}`);
    }
  }
}

const some = (cell) => fc.array(fc.oneof({ arbitrary: cell, weight: 6 }, fc.constantFrom('', 'N/A', 'x', ' ')));

describe('the rows that may come before another', () => {
  const ALPHABETS = {
    en: 'aAbßsﬃfi -😀😁\u0301\u00ad',
    da: 'aAåbzæ\u00ad',
    sv: 'azåb\u030a\u0323\u0327',
    hr: 'dDžzlj\u030c',
    br: "cCh'\u02bcd",
    cs: 'cChHdi\u00ad',
    hu: 'cCdDszZt',
    ja: 'かカあーゝがｶﾞ',
    th: 'เแกขาๆ่ -',
    zh: '重庆沈阳虫中啊𠮷',
    'de-u-co-phonebk': 'aäeAf\u0308',
  };
  for (const [lang, letters] of Object.entries(ALPHABETS)) {
    it(`include them all, for text in ${lang}`, () => {
      const cell = fc.string({ unit: fc.constantFrom(...letters), maxLength: 5 });
      const check = (cells) => assertLosesNoRow(cells, { type: 'text' }, lang);
      fc.assert(fc.property(fc.array(cell, { minLength: 20, maxLength: 30 }), check), { seed: 17, numRuns: 10 });
    });
  }

  it('include those whose first letter changes with the letters after it', () => {
    assertLosesNoRow(['Csa', 'ccsx', 'Dzsa', 'ddzs', 'dzsb', 'ddza'], { type: 'text' }, 'hu');
    assertLosesNoRow(['z', 'b', 'aab', 'a\u0327\u0323\u030a'], { type: 'text' }, 'da');
    assertLosesNoRow(['重庆', '重量', '大', '沈阳', '沈'], { type: 'text' }, 'zh');
  });

  it('take no Latin letter to stand alone that a language joins to a rarer one', () => {
    const units = (start, end) => Array.from({ length: end - start }, (_, at) => start + at);
    const rare = String.fromCharCode(...units(0x180, 0x2b0), ...units(0x1dc0, 0x1f00), 0x2018, 0x2019).split('');
    for (const lang of ['en', 'cy', 'ee', 'ha', 'hu', 'ig', 'ln', 'se', 'to', 'uz', 'vi', 'yo']) {
      const { compare } = new Intl.Collator(lang, { sensitivity: 'base' });
      const initials = new Initials('0', 1, lang);
      const letters = String.fromCharCode(...units(0x41, 0x7b).filter((unit) => initials.isPast(unit))).split('');
      assert.ok(letters.length > 10, lang);
      for (const letter of letters) assert.ok(areApart(letter, rare, compare), `${letter} in ${lang}`);
    }
  });

  it('take only those ideographs for the start of a word that the collator does', () => {
    // The 3,755 common ones, as GB 2312 lists them.
    const codes = Array.from({ length: 3755 }, (_, at) => [0xb0 + Math.floor(at / 94), 0xa1 + (at % 94)]);
    const common = [...new TextDecoder('gbk').decode(Uint8Array.from(codes.flat()))];
    const { compare } = new Intl.Collator('zh', { sensitivity: 'base' });
    const inPairs = (first, gap) => first + gap + common.join(`\u034f${first}${gap}`);
    const starts = common.filter((first) => compare(inPairs(first, ''), inPairs(first, '\u034f')) !== 0);
    assert.deepEqual(new Set(starts.map((letter) => letter.charCodeAt(0))), WORD_STARTS);
  });

  it('include them all, for decimals that share a double', () => {
    const decimal = fc.stringMatching(/^-?(900719925474099)?[019]{1,2}(\.(1000000000000000)?[01])?(e[+-]400)?$/);
    const check = (cells, type) => assertLosesNoRow(cells, { type });
    fc.assert(fc.property(some(decimal), fc.constantFrom('number', 'id'), check), { seed: 17, numRuns: 100 });
  });

  it('include them all, for dates in any zone and form', () => {
    const date = fc.oneof(
      fc.stringMatching(/^(0000|2024|9999)-(01|12)-[0-3][019]([T ](00|24):[05]0(Z|[+-](14|99):00| PM)?)?$/),
      fc.constantFrom('June-15-2020', '31/01/2020', '2024-1-5', '2024-12'),
    );
    const check = (cells) => assertLosesNoRow(cells, { type: 'datetime', order: 'dmy' });
    fc.assert(fc.property(some(date), check), { seed: 17, numRuns: 200 });
  });

  it('include them all, for times that lie close together', () => {
    const time = fc.stringMatching(
      /^2024-01-0[12]([T ](00|12|23|24):(00|59)(:(00|59|60)(\.[059]{1,2})?)?(Z|[+-]01(:00)?| [AP]M)?)?$/,
    );
    const check = (cells) => assertLosesNoRow(cells, { type: 'datetime' });
    fc.assert(fc.property(fc.array(time, { minLength: 30, maxLength: 40 }), check), { seed: 17, numRuns: 30 });
  });

  it('include them all, for written amounts', () => {
    const amount = fc.stringMatching(/^(-|\$|-\$| )?[019]{1,2}([,. \n][019]{3}){0,2}([.,][05]{1,2})?(%| €|-)?$/);
    const format = fc.record({ type: fc.constantFrom('number', 'percent', 'id'), decimal: fc.constantFrom('.', ',') });
    const cells = fc.array(fc.oneof(amount, fc.stringMatching(/^-?[019]{1,4}([.,][05])?$/)), { minLength: 20 });
    fc.assert(fc.property(cells, format, assertLosesNoRow), { seed: 17, numRuns: 40 });
    assertLosesNoRow(['5', '1\n234', '1000', '7'], { type: 'number' });
  });

  it('include them all, for times and durations', () => {
    const time = fc.stringMatching(/^-?(1|01|12|24|100):(00|59)(:(00|59)(\.[05]{1,2})?)?( [AP]M)?$/);
    const check = (cells, type) => assertLosesNoRow(cells, { type });
    fc.assert(fc.property(some(time), fc.constantFrom('time', 'duration'), check), { seed: 17, numRuns: 100 });
  });

  it('include them all, for booleans', () => {
    const check = (cells) => assertLosesNoRow(cells, { type: 'boolean' });
    fc.assert(fc.property(some(fc.constantFrom('true', 'TRUE', 'false')), check), { seed: 17, numRuns: 30 });
  });

  it('are few, among names, ties, times and amounts', () => {
    const calls = [...callRows(5000)];
    for (const [at, type] of [
      [2, 'text'],
      [3, 'text'],
      [4, 'datetime'],
      [6, 'number'],
    ]) {
      const column = columnOf(
        calls.map((row) => row[at]),
        { type },
      );
      const [rows, ordering] = [sequence(column.length), { column, direction: -1, lang: 'en' }];
      assert.equal(column.select(rows, mayPrecede(sortRows(rows, ordering)[9], ordering)).length, 10);
    }
  });
});

it('shows the same rows page by page as from the whole order', () => {
  const calls = [...callRows(20_000)];
  const [paged, whole] = [explorerOf(CALL_COLUMNS, calls), explorerOf(CALL_COLUMNS, calls)];
  for (const column of CALL_COLUMNS.keys()) {
    for (const [descending, search] of [
      [false, ''],
      [true, ''],
      [true, 'an'],
    ]) {
      const query = queryOf({ search, sort: { column, descending } });
      const { positions } = whole.rows(query, 0, Infinity);
      for (const offset of [0, 1000, 1900, 9000, 200]) {
        assert.deepEqual(paged.rows(query, offset, 200).positions, positions.slice(offset, offset + 200));
      }
    }
  }
});

it('narrows an order without reading a cell, as far as the order is known', () => {
  const column = columnOf(
    Array.from(callRows(20_000), (row) => row[CALL_COLUMNS.indexOf('amount')]),
    { type: 'number' },
  );
  const ordering = { column, direction: -1, lang: 'en' };
  const marks = Uint8Array.from({ length: column.length }, (_, row) => Number(row % 3 > 0));
  const matches = { rows: marked(sequence(column.length), marks), marks };
  const expected = sortRows(matches.rows, ordering);

  for (const [knownEnd, end, readsCells] of [
    [200, 200, false],
    [200, 2000, true],
    [200, Infinity, true],
    [Infinity, Infinity, false],
  ]) {
    const sorted = new SortedRows(sequence(column.length), ordering);
    sorted.subarray(0, knownEnd);
    let hasRead = false;
    column.value = (row) => {
      hasRead = true;
      return Number(column.cell(row));
    };
    assert.deepEqual(sorted.narrowedTo(matches).subarray(0, end), expected.subarray(0, end));
    assert.equal(hasRead, readsCells, `up to ${end}, with ${knownEnd} known`);
  }
});

it('reads written values anew when the reader chooses another format', () => {
  const explorer = explorerOf(['day'], [['01/02/2024'], ['02/01/2024'], ['01/02/2024']]);
  const positionsAs = (order, filters = []) => {
    const query = queryOf({ filters, formats: { 0: { type: 'date', order } }, sort: { column: 0, descending: false } });
    return explorer.rows(query, 0, 3).positions;
  };
  const fromFebruary = [{ column: 0, operator: 'atLeast', values: ['2024-02-01'] }];
  assert.deepEqual(positionsAs('mdy'), [0, 2, 1]);
  assert.deepEqual(positionsAs('dmy'), [1, 0, 2]);
  assert.deepEqual(positionsAs('mdy', fromFebruary), [1]);
  assert.deepEqual(positionsAs('dmy', fromFebruary), [0, 2]);
});
