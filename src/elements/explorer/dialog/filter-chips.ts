import { html, nothing } from 'lit';
import { X } from 'lucide';
import type { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Translate } from '../../../i18n/locale.js';
import type { Filter } from '../../../tables/engine/protocol.js';
import { clip } from '../../base/clip.js';
import { iconButton } from '../../base/icon.js';
import type { ExplorerState } from '../explorer-state.js';

type T = Translate<typeof explorerStrings>;

function valuesOf({ operator, values }: Filter, t: T): string {
  const [from = '', to = ''] = values;
  // A comma may be part of a number.
  return clip(operator === 'between' ? t('explorer.range', { from, to }) : values.join('; '));
}

/** The filters in force. Each can be changed or removed. */
export function filterChips(explorer: ExplorerState, t: T, onEdit: (filter: Filter) => unknown): unknown {
  const { filters } = explorer.wanted;
  const chips = filters.map((filter) => {
    const name = explorer.columns[filter.column];
    const operator = t(`explorer.operator.${filter.operator}`);
    const values = valuesOf(filter, t);
    const words = { filter: [name, operator, values].join(' ').trim() };
    const remove = () => explorer.ask({ filters: filters.filter((other) => other !== filter) });
    const edit = t('explorer.editFilter', words);
    return html`
      <li>
        <button type="button" class="edit" aria-label=${edit} title=${edit} @click=${() => onEdit(filter)}>
          <span class="truncate" dir="auto"
            ><bdi>${name}</bdi> <span class="meta">${operator}</span> <bdi>${values}</bdi></span
          >
        </button>
        ${iconButton(X, t('explorer.removeFilter', words), remove)}
      </li>
    `;
  });
  return chips.length
    ? html`<ul class="chips">
        ${chips}
      </ul>`
    : nothing;
}
