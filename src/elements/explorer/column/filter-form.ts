import { css, html, nothing, type CSSResultGroup, type PropertyValues } from 'lit';
import { property, queryAll, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Filter, Operator } from '../../../tables/engine/protocol.js';
import type { ColumnFormat } from '../../../tables/types/column-type.js';
import { isDateType } from '../../../tables/types/reading.js';
import { readsTwoWays } from '../../../tables/types/typed-value.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import type { ExplorerState } from '../explorer-state.js';
import { exampleOf } from '../type-names.js';
import { isReadable, matchesPart, operatorsFor, takesValue } from './conditions.js';

type Field = HTMLInputElement | HTMLTextAreaElement;

const styles = css`
  form {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--_2);
  }

  button,
  textarea,
  form:is(.between, .oneOf, .bare) select {
    grid-column: 1 / -1;
  }

  textarea {
    resize: vertical;
  }
`;

/**
 * Adds a filter on one column, or changes one. A value that cannot be read as the column is, is refused with a hint.
 *
 * @internal
 */
@define('artifact-filter')
export class FilterForm extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) explorer!: ExplorerState;
  @property({ attribute: false }) column = 0;
  @property({ attribute: false }) format!: ColumnFormat;
  /** The filter to change, while it is among the query's. */
  @property({ attribute: false }) editing?: Filter;

  @state() private chosen?: Operator;

  @queryAll('input, textarea') private readonly fields!: NodeListOf<Field>;

  readonly #t = this.translator(explorerStrings);

  override focus(): void {
    (this.fields[0] ?? this.renderRoot.querySelector('select'))?.focus();
  }

  get #operator(): Operator {
    const operators = operatorsFor(this.format.type);
    return operators.find((operator) => operator === this.chosen) ?? (operators[0] as Operator);
  }

  protected override willUpdate(changes: PropertyValues<this>): void {
    if (changes.has('editing') && this.editing) this.chosen = this.editing.operator;
  }

  protected override updated(changes: PropertyValues<this>): void {
    if (!changes.has('editing') || !this.editing) return;
    const { operator, values } = this.editing;
    const texts = operator === 'oneOf' ? [values.join('\n')] : values;
    this.fields.forEach((field, at) => (field.value = texts[at] ?? ''));
    this.focus();
  }

  protected override render(): unknown {
    const t = this.#t;
    const operator = this.#operator;
    const choose = ({ target }: Event) => (this.chosen = (target as HTMLSelectElement).value as Operator);
    return html`
      <form
        class=${takesValue(operator) ? operator : 'bare'}
        @submit=${this.#onSubmit}
        @input=${this.#clearHints}
        @change=${this.#clearHints}
      >
        <select class="field" aria-label=${t('explorer.condition')} @change=${choose}>
          ${operatorsFor(this.format.type).map(
            (name) =>
              html`<option value=${name} .selected=${live(name === operator)}>
                ${t(`explorer.operator.${name}`)}
              </option>`,
          )}
        </select>
        ${takesValue(operator) && operator !== 'oneOf' ? this.#renderInput(operator === 'between' ? 'from' : 'value') : nothing}
        ${operator === 'between' ? this.#renderInput('to') : nothing}
        ${operator === 'oneOf' ? this.#renderList() : nothing}
        <button class="outlined">${t(this.editing ? 'explorer.changeFilter' : 'explorer.addFilter')}</button>
      </form>
    `;
  }

  #renderInput(name: 'value' | 'from' | 'to'): unknown {
    const label = this.#t(`explorer.${name}`);
    return html`<input
      class="field"
      dir="auto"
      autocomplete="off"
      required
      aria-label=${label}
      placeholder=${label}
    />`;
  }

  #renderList(): unknown {
    const label = this.#t('explorer.values');
    return html`<textarea
      class="field"
      dir="auto"
      rows="4"
      required
      aria-label=${label}
      placeholder=${label}
    ></textarea>`;
  }

  #clearHints(): void {
    for (const field of this.fields) field.setCustomValidity('');
  }

  /** Why a value cannot be used, or else empty. */
  #hintFor(value: string, operator: Operator): string {
    const { explorer, column } = this;
    const { lang } = this.env.locale;
    const format = explorer.formatOf(column);
    const { type } = format;
    const values = { value, example: exampleOf(format) };
    if (value === '') return this.#t('explorer.needsValue');
    if (matchesPart(operator)) return '';
    if (isReadable(value, operator, format, lang)) {
      const isUnclear = readsTwoWays(value, format, lang) && !explorer.showsSeparators(column);
      return isUnclear ? this.#t('explorer.needsUngrouped', values) : '';
    }
    if (type === 'number' || type === 'percent' || type === 'id') return this.#t('explorer.needsNumber', values);
    return this.#t(isDateType(type) ? 'explorer.needsDate' : 'explorer.needsOther', values);
  }

  async #onSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const { explorer, column, editing } = this;
    const operator = this.#operator;
    const entries = [...this.fields].flatMap((field) => {
      const lines = field.value.split('\n').map((line) => line.trim());
      const values = lines.some(Boolean) ? lines.filter(Boolean) : [''];
      return values.map((value) => ({ field, value }));
    });

    // Only the whole file tells the column's type for certain. If it cannot be had, asking will say so.
    await explorer.wholeFile().catch(() => undefined);
    // The form has then changed to the conditions of that type, and the reader can choose again.
    if (!operatorsFor(explorer.formatOf(column).type).includes(operator)) return;
    for (const { field, value } of entries) {
      field.setCustomValidity(this.#hintFor(value, operator));
      if (!field.reportValidity()) return;
    }
    for (const { field } of entries) field.value = '';
    await explorer.addFilter({ column, operator, values: entries.map(({ value }) => value) }, editing);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-filter': FilterForm;
  }
}
