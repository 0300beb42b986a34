import { html, nothing } from 'lit';
import { ChartColumn, FileDown, Search, Sheet, Table2, X } from 'lucide';
import type { ExportFormat } from '../../../tables/engine/protocol.js';
import { icon, iconButton } from '../../base/icon.js';
import type { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Translate } from '../../../i18n/locale.js';
import type { Exploration } from '../exploration.js';

export type View = 'table' | 'chart';

interface Toolbar {
  t: Translate<typeof explorerStrings>;
  view: View;
  onSearch: (event: InputEvent) => void;
  onView: (view: View) => void;
  onExport: (format: ExportFormat) => void;
}

const VIEWS = [
  ['table', Table2],
  ['chart', ChartColumn],
] as const;
const FORMATS = [
  ['csv', FileDown],
  ['xlsx', Sheet],
] as const;

export const toolbar = ({ t, view, onSearch, onView, onExport }: Toolbar): unknown => html`
  <div class="toolbar">
    <label class="search">
      ${icon(Search)}
      <input
        type="search"
        class="field"
        dir="auto"
        autocomplete="off"
        spellcheck="false"
        aria-label=${t('explorer.search')}
        placeholder=${t('explorer.search')}
        @input=${onSearch}
        @compositionend=${onSearch}
      />
    </label>
    <div class="views" role="group" aria-label=${t('explorer.view')}>
      ${VIEWS.map(
        ([name, shape]) => html`
          <button type="button" aria-pressed=${view === name} @click=${() => onView(name)}>
            ${icon(shape)}${t(`explorer.${name}`)}
          </button>
        `,
      )}
    </div>
    <div class="exports">
      ${FORMATS.map(
        ([format, shape]) => html`
          <button
            type="button"
            class="outlined"
            aria-label=${t(`explorer.export.${format}`)}
            @click=${() => onExport(format)}
          >
            ${icon(shape)}<span class="long">${t(`explorer.export.${format}`)}</span
            ><span class="short">${format.toUpperCase()}</span>
          </button>
        `,
      )}
    </div>
  </div>
`;

export function filterChips(exploration: Exploration, t: Toolbar['t']): unknown {
  const { filters } = exploration.wanted;
  const chips = filters.map((filter) => {
    const name = exploration.columns[filter.column];
    const operator = t(`explorer.operator.${filter.operator}`);
    const remove = () => exploration.ask({ filters: filters.filter((other) => other !== filter) });
    return html`
      <li>
        <span class="truncate" dir="auto"
          ><bdi>${name}</bdi> <span class="meta">${operator}</span> <bdi>${filter.value}</bdi></span
        >
        ${iconButton(X, t('explorer.removeFilter', { filter: [name, operator, filter.value].join(' ') }), remove)}
      </li>
    `;
  });
  return chips.length
    ? html`<ul class="chips">
        ${chips}
      </ul>`
    : nothing;
}
