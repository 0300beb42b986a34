import { html } from 'lit';
import { ArrowDown, ArrowUp, ListFilter } from 'lucide';
import type { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Translate } from '../../../i18n/locale.js';
import type { TypeName } from '../../../tables/types/column-type.js';
import { icon } from '../../base/icon.js';
import { TYPE_ICONS } from '../type-names.js';

interface HeaderCell {
  t: Translate<typeof explorerStrings>;
  name: string;
  type: TypeName;
  order?: 'ascending' | 'descending';
  isFiltered: boolean;
  onAction: (kind: 'sort' | 'inspect') => void;
}

/** What a column's header holds: its type and name, the way to its filter, and its edge. */
export function headerContent({ t, name, type, order, isFiltered, onAction }: HeaderCell): unknown {
  const inspect = t('explorer.inspect', { name });
  return html`
    <div class="name" title=${t('explorer.sortBy', { name })} @click=${() => onAction('sort')}>
      <span class="type" title=${t(`explorer.type.${type}`)}>${icon(TYPE_ICONS[type])}</span>
      <bdi class="truncate">${name}</bdi>${order && icon(order === 'ascending' ? ArrowUp : ArrowDown)}
    </div>
    <button
      type="button"
      tabindex="-1"
      class="icon-button ${isFiltered ? 'filtered' : ''}"
      aria-label=${inspect}
      title=${inspect}
      @click=${() => onAction('inspect')}
    >
      ${icon(ListFilter)}
    </button>
    <div class="resizer"></div>
  `;
}
