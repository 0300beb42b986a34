// Most written cells are worked out from an earlier one of the same layout, and must have the value that they have alone.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { readingByLayout, timeRule } from '../../src/tables/types/layouts.ts';
import { scaleOf } from '../../src/tables/types/reading.ts';

/** Each `#` of a layout becomes a digit, most often one at the edge of a range. */
function assertReadAsAlone(layouts, formats) {
  const digits = fc.array(fc.constantFrom(...'000011122345699'), { minLength: 24, maxLength: 24 });
  const fill = (layout, [...rest]) => layout.replaceAll('#', () => rest.pop());
  for (const format of formats) {
    const scale = scaleOf(format);
    let values = 0;
    for (const layout of layouts) {
      for (const cell of fc.sample(digits, { seed: 17, numRuns: 150 }).map((some) => fill(layout, some))) {
        for (const reader of ['read', 'readAsWritten']) {
          // Adding zero turns `-0` into `0`.
          const alone = scaleOf(format)[reader](cell) + 0;
          assert.equal(scale[reader](`7\n${cell}\n7`, 2, cell.length + 2) + 0, alone, `${cell} as ${format.type}`);
          if (!Number.isNaN(alone)) values++;
        }
      }
    }
    assert.ok(values > 100, `too few cells are a ${format.type}`);
  }
}

describe('a cell of a known layout', () => {
  it('has the value that it has alone, for amounts', () => {
    // prettier-ignore
    const layouts = [
      '$#,###.##', '(#,###)', '##.###,## €', '#,##,###.#-', '−# ###,#', '#.#%', '#,# %', ' #.# ', '$.##', '$ -', 'N/A',
      '$#.#e-#', '#e-###%', '$#５.#', '$０#', '$###,###,###,###.###', '$###,###,###,###,###.##', 'kr. #,##', '#',
    ];
    assertReadAsAlone(layouts, [
      { type: 'number' },
      { type: 'number', decimal: ',', currency: '€' },
      { type: 'percent' },
      { type: 'percent', decimal: ',' },
    ]);
  });

  it('has the value that it has alone, for dates', () => {
    // prettier-ignore
    const layouts = [
      '##/##/####', '#.#.##', '##-##-##', 'Feb ##, 20##', '20##年#月##日', '20##/##', 'Mon, # Mar 20## ##:##:## GMT+#:##',
      '#/##/## #:## PM', '#/#/20## ##:##:##.### am', '#.#.20##T##:##+####', ' 20##-0#-## ##:##:## ', '#/#/## #:##:##,#####',
    ];
    assertReadAsAlone(layouts, [
      { type: 'date', order: 'mdy' },
      { type: 'datetime', order: 'dmy', lastYear: 1999 },
      { type: 'datetime' },
    ]);
  });

  it('has the value that it has alone, for times and durations', () => {
    const layouts = [
      '##:##',
      '## pm',
      '##:##:## AM',
      '-#:##:##.#',
      '#########:##:##',
      '##:##:##,###',
      '#:##:##.######',
    ];
    assertReadAsAlone(layouts, [{ type: 'time' }, { type: 'duration' }]);
  });

  it('is seldom left to the patterns', () => {
    const time = scaleOf({ type: 'time' });
    let reads = 0;
    const read = (cell) => {
      reads++;
      return time.read(cell);
    };
    const readCell = readingByLayout(read, (cell) => timeRule(cell, read));
    for (let ms = 0; ms < 86_400_000; ms += 7000) assert.equal(readCell(new Date(ms).toISOString().slice(11, 19)), ms);
    assert.ok(reads < 600, `${reads} reads`);
  });
});

it('reads on when a column has too many layouts', () => {
  const { read } = scaleOf({ type: 'number' });
  for (let code = 0x4e00; code < 0x6e00; code++) assert.equal(read(`${String.fromCharCode(code)}x`), NaN);
  assert.equal(read('$1,234.50'), 1234.5);
});
