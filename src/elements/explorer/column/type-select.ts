import { html } from 'lit';
import { live } from 'lit/directives/live.js';
import type { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Translate } from '../../../i18n/locale.js';
import { DATE_ORDERS, DECIMAL_MARKS, type ColumnFormat } from '../../../tables/types/column-type.js';
import { describeFormat } from '../type-names.js';

/** Every way to read a column, keeping of its present format what the choice does not touch. */
const alternativesTo = ({ type, currency }: ColumnFormat): ColumnFormat[] => [
  { type: 'text' },
  ...DECIMAL_MARKS.map((decimal) => ({ type: 'number' as const, decimal, currency })),
  ...DECIMAL_MARKS.map((decimal) => ({ type: 'percent' as const, decimal })),
  { type: 'id' },
  ...DATE_ORDERS.map((order) => ({ type: type === 'datetime' ? type : ('date' as const), order })),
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
