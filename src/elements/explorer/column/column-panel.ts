import { Task } from '@lit/task';
import { html, nothing, type CSSResultGroup } from 'lit';
import { property } from 'lit/decorators.js';
import { ArrowDown, ArrowUp, LoaderCircle } from 'lucide';
import { ALL_ROWS, isFiltered, type Filter, type Query } from '../../../tables/engine/protocol.js';
import type { ColumnFormat } from '../../../tables/types/column-type.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { icon } from '../../base/icon.js';
import { commonStrings } from '../../../i18n/en/common.js';
import { explorerStrings } from '../../../i18n/en/explorer.js';
import type { ExplorerState } from '../explorer-state.js';
import { FocusKeeper } from '../../base/focus-keeper.js';
import { problemNotice } from '../problems.js';
import './filter-form.js';
import { profileView } from './profile-view.js';
import { styles } from './styles.js';
import { typeSelect } from './type-select.js';

/**
 * Sorts and filters by one column, and shows its type and profile.
 *
 * @internal
 */
@define('artifact-column')
export class ColumnPanel extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) explorer!: ExplorerState;
  @property({ attribute: false }) query: Query = ALL_ROWS;
  @property({ attribute: false }) column = 0;
  @property({ attribute: false }) format!: ColumnFormat;
  /** The filter that the form changes, in place of adding one. */
  @property({ attribute: false }) editing?: Filter;

  readonly #t = this.translator({ ...explorerStrings, ...commonStrings });
  readonly #profile = new Task(this, {
    // Sorting changes no figure.
    args: () => [this.column, JSON.stringify({ ...this.query, sort: undefined })] as const,
    task: async ([column]) => (await this.explorer.wholeFile()).worker.call('profile', this.query, column),
  });

  constructor() {
    super();
    new FocusKeeper(this, () => this.renderRoot.querySelector('artifact-filter')?.focus());
  }

  protected override render(): unknown {
    const t = this.#t;
    const { explorer, column, format, query } = this;
    const { locale } = this.env;
    const onFilter = (filter: Omit<Filter, 'column'>) => explorer.addFilter({ column, ...filter });
    return html`
      <div class="pair">${[false, true].map((descending) => this.#renderSort(descending))}</div>
      <artifact-filter
        .explorer=${explorer}
        .column=${column}
        .format=${format}
        .editing=${this.editing}
      ></artifact-filter>
      ${typeSelect(format, t, (chosen) => explorer.readAs(column, chosen))}
      ${
        this.#profile.render({
          pending: () => html`<div class="empty">${icon(LoaderCircle, 'spin')}${t('common.loading')}</div>`,
          error: (error) => problemNotice(error, locale, () => this.#profile.run()),
          complete: (profile) => profileView({ profile, isFiltered: isFiltered(query), t, locale, onFilter }),
        }) ?? nothing
      }
    `;
  }

  #renderSort(descending: boolean): unknown {
    const { column, query } = this;
    const isOn = query.sort?.column === column && query.sort.descending === descending;
    const toggle = () => this.explorer.ask({ sort: isOn ? undefined : { column, descending } });
    return html`
      <button type="button" class="outlined" aria-pressed=${isOn} @click=${toggle}>
        ${icon(descending ? ArrowDown : ArrowUp)}${this.#t(descending ? 'explorer.descending' : 'explorer.ascending')}
      </button>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-column': ColumnPanel;
  }
}
