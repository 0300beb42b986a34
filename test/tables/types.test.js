import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { formatOf, shorten, toColumnTypes } from '../../src/tables/types/column-type.ts';
import { readDecimal } from '../../src/tables/types/decimal.ts';
import { inferTypes } from '../../src/tables/types/infer-type.ts';
import { readInstant } from '../../src/tables/types/iso-dates.ts';
import { plainCell } from '../../src/tables/types/reading.ts';
import { ColumnSurvey } from '../../src/tables/types/survey.ts';
import { plainTypedValue } from '../../src/tables/types/typed-value.ts';

const COMMA = { type: 'number', decimal: ',' };
const DMY = { type: 'date', order: 'dmy' };
const MDY = { type: 'date', order: 'mdy' };

describe('reading cells', () => {
  it('reads a decimal as Number does, and nothing else', () => {
    const digits = fc.stringMatching(/^\d{1,22}$/);
    const decimal = fc.tuple(fc.constantFrom('', '-', '+'), digits, fc.option(digits));
    const check = ([sign, whole, fraction]) => {
      const text = sign + whole + (fraction === null ? '' : `.${fraction}`);
      assert.equal(readDecimal(`7${text}7`, 1, text.length + 1), Number(text));
    };
    fc.assert(fc.property(decimal, check), { seed: 1, numRuns: 2000 });
    assert.deepEqual(
      ['1e+21', '1.5E3', '.5'].map((text) => readDecimal(text)),
      [1e21, 1500, 0.5],
    );
    for (const text of ['', '-', '.', '1.', '1.2.3', '12E3', '0x10', ' 1', '1,000', 'Infinity', '1e', '1-2']) {
      assert.equal(readDecimal(text), NaN, text);
    }
  });

  it('reads ISO dates as Date does, and refuses days that do not exist', () => {
    const date = fc.date({ min: new Date('0000-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
    const check = (time, zone) => {
      const text = time.toISOString().replace('Z', zone);
      assert.equal(readInstant(text), Date.parse(text));
    };
    fc.assert(fc.property(date, fc.constantFrom('Z', '+05:30', '-08:00'), check), { seed: 1, numRuns: 2000 });
    assert.equal(readInstant('2024-02-29 10:00+02'), Date.UTC(2024, 1, 29, 8));
    for (const text of ['2023-02-29', '2024-13-01', '2024-01-00', '2024-01-01T25:00', '01/02/2024', '2024-01-01x']) {
      assert.equal(readInstant(text), NaN, text);
    }
  });

  // prettier-ignore
  const PLAIN = [
    ['number', { '1,234.50': '1234.50', ' $(2,000.00)': '-2000.00', '($5)': '-5', ' $-   ': '0', '-$40.00': '-40.00', '12.5-': '-12.5', '−7': '-7', "1'234.5": '1234.5', '12,34,567': '1234567', 'USD 5': '5', '5 元': '5', '－１２３４．５': '-1234.5', '10²': undefined, '1,23': undefined, '5%': undefined, '5 kg': undefined, '(5': undefined, '-': undefined }],
    [COMMA, { '1.234,5': '1234.5', '1\u202f234,50 €': '1234.50', '-0,5': '-0.5', '1,5E+03': '1.5E+03', '1.5': undefined }],
    [{ type: 'number', currency: '$' }, { $5: '5', 5: '5', '€5': undefined }],
    ['percent', { '12.5%': '12.5', '-3 %': '-3', '(3%)': '-3', 0: '0', 0.5: undefined }],
    [DMY, { '01/02/2030': '2030-02-01', '1.2.2030 9:05': '2030-02-01T09:05:00', '31-12-99': '1999-12-31', '2030-01-02': '2030-01-02', '30/02/2030': undefined, '1.2.10': undefined }],
    [MDY, { '1/2/30 12:05 AM': '2030-01-02T00:05:00', '12/30/2024 1:05:09 pm': '2024-12-30T13:05:09' }],
    ['date', { 'Jan 5, 2030': '2030-01-05', '05-Mar-30': '2030-03-05', '5. März 2030': '2030-03-05', '1er août 2030': '2030-08-01', '2030年3月5日': '2030-03-05', '2030/3/5': '2030-03-05', '2030-03': '2030-03-01', 'Tue, 5 Mar 2030 09:00:00 GMT': '2030-03-05T09:00:00', 'Mar 24': undefined, '01/02/2030': undefined }],
    ['time', { '9:05': '09:05:00', '12:30 AM': '00:30:00', '9 pm': '21:00:00', '24:30': undefined }],
    ['duration', { '36:00': '36:00:00', '-1:30:15.5': '-01:30:15.5', '1:75': undefined }],
    ['boolean', { TRUE: 'true', yes: undefined }],
    ['id', { '00420': '00420', 'N/A': undefined }],
    ['text', { NA: 'NA', '': undefined }],
  ];
  for (const [type, cells] of PLAIN) {
    it(`gives the plain form of ${JSON.stringify(type)}`, () => {
      for (const [cell, plain] of Object.entries(cells)) assert.equal(plainCell(cell, formatOf(type)), plain, cell);
    });
  }

  it('reads a typed value as its column is, and else only where there is no doubt', () => {
    const cases = [
      [' 1,207.90 ', 'number', 'en', '1207.90'],
      ['812,50', 'number', 'de', '812.50'],
      ['812,50', 'number', 'en', undefined],
      ['1.234', COMMA, 'en', '1234'],
      ['10', 'percent', 'en', '10'],
      ['01/02/2030', MDY, 'de', '2030-01-02'],
      ['01.02.2030', 'date', 'de', '2030-02-01'],
      ['01/02/2030', 'date', 'en', undefined],
    ];
    for (const [typed, type, lang, plain] of cases) assert.equal(plainTypedValue(typed, formatOf(type), lang), plain);
  });
});

function infer(columns, delimiter) {
  const surveys = Object.entries(columns).map(([name, cells]) => {
    const survey = new ColumnSurvey(name);
    for (const cell of cells) survey.add(cell);
    return survey;
  });
  return inferTypes(surveys, delimiter)[0];
}

describe('inferring types', () => {
  const CASES = [
    ['number', ['1', '-7.50', '', '0', '0.25', '1e-7']],
    ['number', ['12', '3400000000', '56000']],
    ['number', ['0.30000000000000004', '12345678901234567890.12']],
    ['number', ['8', 'NA', 'N/A', 'NULL', '-', '#N/A', '**']],
    ['number', ['17159692742']],
    ['number', ['17159692742', '18159692742'], 'total_bytes'],
    ['number', ['+5', '-3', '+12']],
    ['number', ['1,234,567', '1,234']],
    ['number', ['1.234', '5.678']],
    ['number', ['3', '14'], 'hotel'],
    ['number', ['1.0', '', '2.0', '10.0'], 'id'],
    ['id', ['10001.0', '', '2134.0'], 'zip'],
    ['text', ['250.0', '250.01', '250.1'], 'code'],
    [{ type: 'number', currency: '$' }, ['$1,200', '$950']],
    [COMMA, ['1.234', '0,5']],
    ['percent', ['9%', '12.25%']],
    ['id', ['00420', '12345']],
    ['id', ['+4930123456']],
    ['id', ['13800138000', '13900139000']],
    ['id', ['1', '110101199003077777']],
    ['id', ['10086', '5551234'], 'Phone number'],
    ['id', ['10086', '13800138000'], '主叫号码'],
    ['datetime', ['2024-01-31', '', '2024-02-01T10:00:00Z']],
    [MDY, ['03/02/2023', '12/30/2024']],
    [DMY, ['03/02/23', '30/12/24']],
    [DMY, ['01.02.2024']],
    ['time', ['09:00', '5:30 PM']],
    ['duration', ['09:00', '36:00']],
    ['boolean', ['TRUE', 'false', '']],
    ['text', ['101,102', '205,310,412'], 'item_ids'],
    ['text', ['1,2', '3,4', '1,2,3']],
    ['text', ['192.168.100.200', '10.0.0.1']],
    ['text', ['1.2.10', '1.3.11']],
    ['text', ['1', '2024-01-31']],
    ['text', ['12E3']],
    ['text', ['NA', 'EU']],
    ['text', ['', '']],
  ];
  for (const [type, cells, name = 'value'] of CASES) {
    it(`takes ${name} ${JSON.stringify(cells)} for ${JSON.stringify(type)}`, () => {
      const { format, doubt, misfits } = infer({ [name]: cells });
      assert.deepEqual([shorten(format), doubt, misfits], [type, undefined, 0]);
    });
  }

  it('counts the cells that do not fit, wherever they are', () => {
    assert.equal(infer({ a: ['$1', '$2', '€3', 'soon', 'NA'] }).misfits, 2);
    const { format, misfits } = infer({ a: [...Array(3000).fill('pending'), ...Array(4000).fill('7')] });
    assert.deepEqual([format.type, misfits], ['number', 3000]);
  });

  it('is in doubt where neither a column nor its neighbours settle it', () => {
    assert.equal(infer({ a: ['01/02/2030', '03/04/2030'] }).doubt.formats.length, 2);
    assert.equal(infer({ a: ['01/02/2030'], b: ['12/30/2030'] }).doubt, undefined);
    assert.deepEqual(infer({ a: ['3', '1200'], b: ['9,50'] }, ';').format, COMMA);
    assert.equal(infer({ a: ['1,234'] }).doubt.example, '1,234');
    assert.equal(infer({ a: ['1,234'], b: ['9.50'] }).doubt, undefined);
    assert.equal(infer({ a: ['52.520', '48.137'], b: ['9,50'] }, ';').doubt.example, '52.520');
    assert.deepEqual(infer({ a: ['1.234', '950'], b: ['9,50'] }, ';'), { format: COMMA, misfits: 0 });
  });

  it('does not take a point for the decimal mark unasked, beside whole sums of money', () => {
    const marksOf = (columns) => infer(columns).doubt?.formats.map(({ decimal }) => decimal);
    assert.deepEqual(marksOf({ a: ['823 €', '1.003 €'] }), [',', '.']);
    assert.deepEqual(marksOf({ a: ['-€823', '-€1.003'], b: ['52.52', '48.1'] }), [',', '.']);
    assert.equal(marksOf({ a: ['0 €', '1.659 €', '1.719 €'] }), undefined);
    assert.equal(marksOf({ a: ['2 €', '1.659 €', '1.7 €'] }), undefined);
    assert.equal(marksOf({ a: ['100%', '12.345%'] }), undefined);
  });

  it('leaves to inference what a back end declares and this release does not know', () => {
    assert.deepEqual(toColumnTypes(['id', 'geometry', { type: 'number', decimal: ';' }, DMY]), ['id', null, null, DMY]);
  });
});
