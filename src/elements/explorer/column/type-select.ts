import { html } from 'lit';
import { live } from 'lit/directives/live.js';
import type { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Translate } from '../../../i18n/locale.js';
import { DATE_ORDERS, DECIMAL_MARKS, type ColumnFormat } from '../../../tables/types/column-type.js';
import { possibleLastYears } from '../../../tables/types/dates.js';
import { describeFormat } from '../type-names.js';

/** A column with years of two digits is offered either century. */
function dateFormats({ type, lastYear }: ColumnFormat): ColumnFormat[] {
  const lastYears = lastYear ? [...new Set([lastYear, ...possibleLastYears()])].sort() : [undefined];
  return DATE_ORDERS.flatMap((order) =>
    lastYears.map((year): ColumnFormat => ({ type: type === 'datetime' ? type : 'date', order, lastYear: year })),
  );
}

/** Every way to read a column, keeping of its present format what the choice does not touch. */
const alternativesTo = (format: ColumnFormat): ColumnFormat[] => [
  { type: 'text' },
  ...DECIMAL_MARKS.map((decimal) => ({ type: 'number' as const, decimal, currency: format.currency })),
  ...DECIMAL_MARKS.map((decimal) => ({ type: 'percent' as const, decimal })),
  { type: 'id' },
  ...dateFormats(format),
  { type: 'time' },
  { type: 'duration' },
  { type: 'boolean' },
];

export function typeSelect(
  format: ColumnFormat,
  t: Translate<typeof explorerStrings>,
  onChoose: (format: ColumnFormat) => unknown,
): unknown {
  const formats = alternativesTo(format);
  const current = describeFormat(format, t);
  const choose = ({ target }: Event) => onChoose(formats[(target as HTMLSelectElement).selectedIndex] ?? format);
  return html`
    <label class="type">
      <span>${t('explorer.type')}</span>
      <select class="field" @change=${choose}>
        ${formats
          .map((other) => describeFormat(other, t))
          .map((label) => html`<option .selected=${live(label === current)}>${label}</option>`)}
      </select>
    </label>
  `;
}
