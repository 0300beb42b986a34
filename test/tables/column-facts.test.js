import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { ColumnTally } from '../../src/tables/sql/column-facts.ts';

const matching = (pattern) => fc.stringMatching(pattern);
const COLUMNS = [
  [{ type: 'number', decimal: ',', currency: '€' }, matching(/^-?\d{1,3}(\.\d{3}){0,2}(,\d{1,3})?( €| \$)?$/)],
  [{ type: 'number' }, matching(/^\(?\$?\d{1,3}(,\d{3})?(\.\d\d)?\)?$/)],
  [{ type: 'percent' }, matching(/^\d{1,2}(\.\d)?%?$/)],
  [{ type: 'date', order: 'dmy' }, matching(/^[0-3]\d\.[01]\d\.202\d$/)],
  [{ type: 'datetime', order: 'mdy' }, matching(/^[1-9]\/[1-3]\d\/2024 1?\d:[0-6]\d( PM)?$/)],
  [{ type: 'duration' }, matching(/^\d{1,3}:[0-6]\d$/)],
];

describe('the facts of a column that is written for people', () => {
  for (const [format, value] of COLUMNS) {
    it(`are the same whether or not every ${format.type} is made plain`, () => {
      const cells = fc.array(fc.oneof({ weight: 9, arbitrary: value }, fc.constantFrom('', 'N/A', 'ask')), {
        maxLength: 100,
        size: 'max',
      });
      function profileBy(method, column) {
        const tally = new ColumnTally(format);
        for (const cell of column) tally[method](cell);
        const { min, max, missing, misfits, misfit } = tally.facts;
        return { min, max, missing, misfits, misfit, sum: tally.sum, terms: tally.terms };
      }
      const check = (column) => assert.deepEqual(profileBy('addValue', column), profileBy('add', column));
      fc.assert(fc.property(cells, check), { seed: 5, numRuns: 60 });
    });
  }
});
