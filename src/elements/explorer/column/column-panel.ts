import { Task } from '@lit/task';
import { html, nothing, type CSSResultGroup } from 'lit';
import { property, state } from 'lit/decorators.js';
import { ArrowDown, ArrowUp, LoaderCircle } from 'lucide';
import { readDate, readNumber } from '../../../tables/types/cells.js';
import { ALL_ROWS, isFiltered, type Operator, type Query } from '../../../tables/engine/protocol.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { icon } from '../../base/icon.js';
import { commonStrings } from '../../../i18n/en/common.js';
import { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Exploration } from '../exploration.js';
import { FocusKeeper } from '../../base/focus-keeper.js';
import { problemNotice } from '../problems.js';
import { profileView } from './profile-view.js';
import { styles } from './styles.js';

const COMPARISONS: Operator[] = ['less', 'atMost', 'atLeast', 'greater'];
const WITHOUT_VALUE: Operator[] = ['empty', 'filled'];
const OPERATORS: Operator[] = ['contains', 'lacks', 'is', 'isNot', ...COMPARISONS, ...WITHOUT_VALUE];

/**
 * Sorts and filters by one column, and shows its profile.
 *
 * @internal
 */
@define('artifact-column')
export class ColumnPanel extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) exploration!: Exploration;
  @property({ attribute: false }) query: Query = ALL_ROWS;
  @property({ attribute: false }) column = 0;

  @state() private operator: Operator = 'contains';

  readonly #t = this.translator({ ...explorerStrings, ...commonStrings });
  readonly #profile = new Task(this, {
    args: () => [this.column, this.query.search, this.query.filters] as const,
    task: async ([column]) => (await this.exploration.wholeFile()).worker.call('profile', this.query, column),
  });

  constructor() {
    super();
    new FocusKeeper(this, () => this.renderRoot.querySelector('select')?.focus());
  }

  protected override render(): unknown {
    const t = this.#t;
    const { locale } = this.env;
    const onPick = (value: string) => this.#addFilter('is', value);
    return html`
      <div class="pair">${[false, true].map((descending) => this.#renderSort(descending))}</div>
      <form @submit=${this.#onSubmit}>
        <select
          class="field"
          aria-label=${t('explorer.condition')}
          @change=${(event: Event) => this.#choose(event.target as HTMLSelectElement)}
        >
          ${OPERATORS.map((name) => html`<option value=${name}>${t(`explorer.operator.${name}`)}</option>`)}
        </select>
        <input
          class="field"
          dir="auto"
          autocomplete="off"
          required
          aria-label=${t('explorer.value')}
          placeholder=${t('explorer.value')}
          ?disabled=${WITHOUT_VALUE.includes(this.operator)}
          @input=${() => this.#input.setCustomValidity('')}
        />
        <button class="outlined">${t('explorer.addFilter')}</button>
      </form>
      ${
        this.#profile.render({
          pending: () => html`<div class="empty">${icon(LoaderCircle, 'spin')}${t('common.loading')}</div>`,
          error: (error) => problemNotice(error, locale, () => this.#profile.run()),
          complete: (profile) => profileView({ profile, isFiltered: isFiltered(this.query), t, locale, onPick }),
        }) ?? nothing
      }
    `;
  }

  get #input(): HTMLInputElement {
    return this.renderRoot.querySelector('input') as HTMLInputElement;
  }

  #renderSort(descending: boolean): unknown {
    const { column, query } = this;
    const isOn = query.sort?.column === column && query.sort.descending === descending;
    const toggle = () => this.exploration.ask({ sort: isOn ? undefined : { column, descending } });
    return html`
      <button type="button" class="outlined" aria-pressed=${isOn} @click=${toggle}>
        ${icon(descending ? ArrowDown : ArrowUp)}${this.#t(descending ? 'explorer.descending' : 'explorer.ascending')}
      </button>
    `;
  }

  #choose(select: HTMLSelectElement): void {
    this.operator = select.value as Operator;
    this.#input.setCustomValidity('');
  }

  async #onSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const { operator } = this;
    const input = this.#input;
    let value = WITHOUT_VALUE.includes(operator) ? '' : input.value;
    if (COMPARISONS.includes(operator)) {
      value = value.trim();
      // Compared as text, `1,000` would give an answer that looks right and is not.
      const { type } = (await this.#profile.taskComplete.catch(() => undefined)) ?? {};
      if (type === 'date' && Number.isNaN(readDate(value))) input.setCustomValidity(this.#t('explorer.needsDate'));
      const isNumeric = type === 'number' || type === 'id';
      if (isNumeric && Number.isNaN(readNumber(value))) input.setCustomValidity(this.#t('explorer.needsNumber'));
      if (!input.reportValidity()) return;
    }
    input.value = '';
    this.#addFilter(operator, value);
  }

  #addFilter(operator: Operator, value: string): void {
    const { column, exploration } = this;
    const others = exploration.wanted.filters.filter(
      (other) => other.column !== column || other.operator !== operator || other.value !== value,
    );
    void exploration.ask({ filters: [...others, { column, operator, value }] });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-column': ColumnPanel;
  }
}
