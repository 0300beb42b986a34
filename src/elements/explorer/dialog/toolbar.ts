import { html, nothing } from 'lit';
import { ChartColumn, Database, FileDown, Search, Sheet, Table2 } from 'lucide';
import type { ExportFormat } from '../../../tables/engine/protocol.js';
import { icon } from '../../base/icon.js';
import type { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Translate } from '../../../i18n/locale.js';

export type View = 'table' | 'chart' | 'sql';

interface Toolbar {
  t: Translate<typeof explorerStrings>;
  view: View;
  hasSql: boolean;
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

export const toolbar = ({ t, view, hasSql, onSearch, onView, onExport }: Toolbar): unknown => html`
  <div class="toolbar ${view === 'sql' ? 'only-views' : ''}">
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
      ${hasSql ? html`<button type="button" aria-pressed=${view === 'sql'} @click=${() => onView('sql')}>${icon(Database)}SQL</button>` : nothing}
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
