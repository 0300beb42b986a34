import { initialState, Task, TaskStatus } from '@lit/task';
import { html, nothing, type CSSResultGroup } from 'lit';
import { property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { ChartColumn, LoaderCircle } from 'lucide';
import type { ColumnType } from '../../../tables/types/cells.js';
import { ALL_ROWS, type ChartData, type ChartSpec, type Query } from '../../../tables/engine/protocol.js';
import { clip } from '../../base/clip.js';
import { formatValue, formatWidth } from '../format.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { icon } from '../../base/icon.js';
import { commonStrings } from '../../../i18n/en/common.js';
import { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Exploration } from '../exploration.js';
import { FocusKeeper } from '../../base/focus-keeper.js';
import { problemNotice } from '../problems.js';
import type { Figure } from './plot.js';
import { axisChoices, completeSpec } from './spec.js';
import { styles } from './styles.js';

const KINDS = ['bar', 'line', 'scatter'] as const;
const AGGREGATES = ['sum', 'mean', 'min', 'max'] as const;

type Choice = Parameters<typeof completeSpec>[0];

interface Result {
  types: ColumnType[];
  /** Missing when the table has no columns for this kind of chart. */
  drawn?: { spec: ChartSpec; data: ChartData; figure: Figure };
}

/**
 * A chart of the rows that match, with its controls and its data as a table.
 *
 * @internal
 */
@define('artifact-chart')
export class ChartView extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) exploration!: Exploration;
  @property({ attribute: false }) query: Query = ALL_ROWS;
  /** Nothing is loaded or computed until this is set. */
  @property({ attribute: false }) active = false;

  @state() private choice: Choice = { kind: 'bar', aggregate: 'sum' };
  @state() private showsData = false;

  readonly #t = this.translator({ ...explorerStrings, ...commonStrings });
  readonly #result = new Task(this, {
    args: () => [this.active, this.choice, this.query, this.env.locale] as const,
    task: async ([active, choice, query]): Promise<Result | typeof initialState> => {
      if (!active) return initialState;
      const [{ worker }] = await Promise.all([this.exploration.wholeFile(), import('./plot.js')]);
      const types = await worker.call('types');
      const spec = completeSpec(choice, types);
      if (!spec) return { types };
      const data = await worker.call('chart', query, spec);
      return { types, drawn: { spec, data, figure: this.#figureOf(spec, data, types) } };
    },
  });

  constructor() {
    super();
    new FocusKeeper(this, () => this.focus());
  }

  protected override render(): unknown {
    const { value, status, error } = this.#result;
    if (!this.active) return nothing;
    if (status === TaskStatus.ERROR) {
      return html`<div class="empty">${problemNotice(error, this.env.locale, () => this.#result.run())}</div>`;
    }
    if (!value) return html`<div class="empty">${icon(LoaderCircle, 'spin')}${this.#t('common.loading')}</div>`;
    const { types, drawn } = value;
    return html`
      ${this.#renderControls(types, drawn?.spec)}
      ${
        drawn?.data.points.length
          ? this.#renderFigure(drawn, status === TaskStatus.PENDING)
          : html`<div class="empty">
              ${icon(ChartColumn)}<strong>${this.#t('explorer.chart.nothing')}</strong>
              ${drawn ? nothing : this.#t('explorer.chart.needsAxis')}
            </div>`
      }
    `;
  }

  #renderControls(types: ColumnType[], spec?: ChartSpec): unknown {
    const t = this.#t;
    const { kind } = this.choice;
    const choices = axisChoices(kind, types);
    const inFileOrder = (indexes: (number | undefined)[]) => indexes.toSorted((a = -1, b = -1) => a - b);
    const nameOf = (index?: number) => this.#nameOf(index);
    return html`
      <div class="controls">
        ${this.#renderSelect('kind', KINDS, kind, (name) => t(`explorer.chart.${name}`))}
        ${spec && this.#renderSelect('x', inFileOrder(choices.x), spec.x, nameOf)}
        ${spec && this.#renderSelect('y', inFileOrder(choices.y), spec.y, nameOf)}
        ${
          spec?.y !== undefined && kind !== 'scatter'
            ? this.#renderSelect('aggregate', AGGREGATES, spec.aggregate, (name) => t(`explorer.${name}`))
            : nothing
        }
      </div>
    `;
  }

  #renderSelect<Value>(
    field: keyof Choice,
    values: readonly Value[],
    current: Value,
    textOf: (value: Value) => string,
  ) {
    const choose = ({ target }: Event) => {
      this.choice = { ...this.choice, [field]: values[(target as HTMLSelectElement).selectedIndex] };
    };
    return html`
      <label>
        <span class="meta">${this.#t(`explorer.chart.${field}`)}</span>
        <select class="field" @change=${choose}>
          ${values.map((value) => html`<option .selected=${live(value === current)}>${textOf(value)}</option>`)}
        </select>
      </label>
    `;
  }

  #renderFigure({ spec, data, figure }: NonNullable<Result['drawn']>, isStale: boolean): unknown {
    const t = this.#t;
    const { points, unreduced = 0, interval, skipped } = data;
    const remarks = [
      unreduced > points.length &&
        t(spec.kind === 'bar' ? 'explorer.chart.someBars' : 'explorer.chart.someDots', {
          shown: points.length,
          total: unreduced,
        }),
      interval && t('explorer.chart.interval', { width: formatWidth(interval, figure.isDated, this.env.locale) }),
      skipped > 0 && t('explorer.chart.skipped', { count: skipped }),
    ];
    return html`
      <div class="figure" aria-busy=${isStale}>
        <artifact-plot .figure=${figure}></artifact-plot>
        ${this.showsData ? dataTable(figure, t('explorer.chart.data')) : nothing}
      </div>
      <div class="caption">
        <span class="meta" role="status" dir="auto">${[figure.title, ...remarks].filter(Boolean).join(' · ')}</span>
        <button
          type="button"
          class="outlined"
          aria-expanded=${this.showsData}
          @click=${() => (this.showsData = !this.showsData)}
        >
          ${t('explorer.chart.data')}
        </button>
      </div>
    `;
  }

  #nameOf(column?: number): string {
    return column === undefined ? this.#t('explorer.chart.count') : clip(this.exploration.columns[column] ?? '');
  }

  #figureOf({ kind, x, y, aggregate }: ChartSpec, { points }: ChartData, types: ColumnType[]): Figure {
    const t = this.#t;
    const { locale } = this.env;
    const [xName, name] = [this.#nameOf(x), this.#nameOf(y)];
    const isAggregated = y !== undefined && kind !== 'scatter';
    const yName = isAggregated ? t('explorer.chart.measure', { aggregate: t(`explorer.${aggregate}`), name }) : name;
    return {
      kind,
      points,
      title: t('explorer.chart.title', { x: xName, y: yName }),
      xName,
      yName,
      isDated: kind !== 'bar' && types[x] === 'date',
      formatX: (value, span) =>
        typeof value === 'string'
          ? clip(value) || t('explorer.chart.blank')
          : formatValue(value, types[x] ?? 'number', locale, span),
      formatY: (value) => formatValue(value, 'number', locale),
    };
  }
}

const dataTable = ({ points, xName, yName, formatX, formatY }: Figure, label: string) => html`
  <div class="data" role="group" aria-label=${label} tabindex="0">
    <table>
      <tr>
        <th scope="col">${xName}</th>
        <th scope="col">${yName}</th>
      </tr>
      ${points.map(
        ({ x, y }) =>
          html`<tr>
            <td><bdi>${formatX(x)}</bdi></td>
            <td><bdi>${formatY(y)}</bdi></td>
          </tr>`,
      )}
    </table>
  </div>
`;

declare global {
  interface HTMLElementTagNameMap {
    'artifact-chart': ChartView;
  }
}
