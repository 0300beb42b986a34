import { initialState, Task, TaskStatus } from '@lit/task';
import { html, nothing, type CSSResultGroup } from 'lit';
import { property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { ChartColumn, LoaderCircle } from 'lucide';
import { AGGREGATES, ALL_ROWS, CHART_KINDS, INTERVALS } from '../../../tables/engine/protocol.js';
import type { ChartData, ChartSpec, Query } from '../../../tables/engine/protocol.js';
import type { ColumnFormat } from '../../../tables/types/column-type.js';
import { isDateType } from '../../../tables/types/reading.js';
import { clip } from '../../base/clip.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { icon } from '../../base/icon.js';
import { commonStrings } from '../../../i18n/en/common.js';
import { explorerStrings } from '../../../i18n/en/explorer.js';
import type { ExplorerState } from '../explorer-state.js';
import { FocusKeeper } from '../../base/focus-keeper.js';
import { problemNotice } from '../problems.js';
import { axisChoices, completeSpec } from './spec.js';
import { styles } from './styles.js';

const LABELS = {
  kind: 'explorer.chart.kind',
  x: 'explorer.chart.x',
  y: 'explorer.chart.y',
  aggregate: 'explorer.chart.aggregate',
  interval: 'explorer.interval',
  splitBy: 'explorer.chart.splitBy',
} as const;

interface Result {
  formats: ColumnFormat[];
  wanted: ChartSpec;
  /** Missing when the table has no columns for this kind of chart. */
  drawn?: { spec: ChartSpec; data: ChartData };
}

/**
 * The controls that choose a chart of the rows that match, and that chart.
 *
 * @internal
 */
@define('artifact-chart')
export class ChartView extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) explorer!: ExplorerState;
  @property({ attribute: false }) query: Query = ALL_ROWS;
  /** Nothing is loaded or computed until this is set. */
  @property({ attribute: false }) active = false;

  /** Missing until the reader changes the chart that is offered first. */
  @state() private choice?: ChartSpec;

  readonly #t = this.translator({ ...explorerStrings, ...commonStrings });
  readonly #result = new Task(this, {
    args: () => [this.active, this.choice, this.query] as const,
    task: async ([active, choice, query]): Promise<Result | typeof initialState> => {
      if (!active) return initialState;
      const [{ worker, readings }] = await Promise.all([this.explorer.wholeFile(), import('./chart-figure.js')]);
      const formats = readings.map(({ format }, column) => query.formats?.[column] ?? format);
      const wanted = choice ?? (await worker.call('suggestChart', query));
      const spec = completeSpec(wanted, formats);
      return { formats, wanted, drawn: spec && { spec, data: await worker.call('chart', query, spec) } };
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
    const { drawn } = value;
    return html`
      ${this.#renderControls(value)}
      ${
        drawn?.data.points.length
          ? html`<artifact-figure aria-busy=${status === TaskStatus.PENDING} .data=${drawn.data}></artifact-figure>`
          : html`<div class="empty">
              ${icon(ChartColumn)}<strong>${this.#t('explorer.chart.nothing')}</strong>
              ${drawn ? nothing : this.#t('explorer.chart.needsAxis')}
            </div>`
      }
    `;
  }

  #renderControls({ formats, wanted, drawn }: Result): unknown {
    const t = this.#t;
    const spec = drawn?.spec ?? wanted;
    const choices = axisChoices(spec.kind, formats);
    const inFileOrder = <Index extends number | undefined>(indexes: Index[]) =>
      indexes.toSorted((a, b) => (a ?? -1) - (b ?? -1));
    const nameOf = (column?: number) =>
      column === undefined
        ? t('explorer.chart.count')
        : clip(this.explorer.columns[column] ?? '') || t('explorer.chart.blank');
    const splitName = (column?: number) => (column === undefined ? t('explorer.chart.noSplit') : nameOf(column));
    const hasY = drawn && spec.kind !== 'histogram';
    const combines = drawn && spec.kind !== 'scatter';
    const isDated = isDateType(formats[spec.x]?.type ?? 'text');
    const intervalName = (name: ChartSpec['interval']) => t(`explorer.interval.${name ?? 'auto'}`);
    return html`
      <div class="controls">
        ${this.#renderSelect(spec, 'kind', CHART_KINDS, (name) => t(`explorer.chart.${name}`))}
        ${drawn && this.#renderSelect(spec, 'x', inFileOrder(choices.x), nameOf)}
        ${hasY ? this.#renderSelect(spec, 'y', inFileOrder(choices.y), nameOf) : nothing}
        ${
          combines && hasY && spec.y !== undefined
            ? this.#renderSelect(spec, 'aggregate', AGGREGATES, (name) => t(`explorer.${name ?? 'sum'}`))
            : nothing
        }
        ${combines && isDated ? this.#renderSelect(spec, 'interval', [undefined, ...INTERVALS], intervalName) : nothing}
        ${drawn && spec.kind !== 'pie' ? this.#renderSelect(spec, 'splitBy', [undefined, ...formats.keys()], splitName) : nothing}
      </div>
    `;
  }

  #renderSelect<Field extends keyof typeof LABELS>(
    spec: ChartSpec,
    field: Field,
    values: readonly ChartSpec[Field][],
    textOf: (value: ChartSpec[Field]) => string,
  ): unknown {
    // While a chart is being computed, `spec` is behind what has been chosen.
    const latest = () => (this.#result.status === TaskStatus.PENDING ? (this.choice ?? spec) : spec);
    const choose = ({ target }: Event) => {
      this.choice = { ...latest(), [field]: values[(target as HTMLSelectElement).selectedIndex] };
    };
    const current = latest()[field];
    return html`
      <label>
        <span class="meta">${this.#t(LABELS[field])}</span>
        <select class="field" @change=${choose}>
          ${values.map((value) => html`<option .selected=${live(value === current)}>${textOf(value)}</option>`)}
        </select>
      </label>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-chart': ChartView;
  }
}
