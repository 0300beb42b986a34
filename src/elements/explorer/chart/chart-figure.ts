import { html, nothing, type CSSResultGroup, type PropertyValues } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { ImageDown, Table2 } from 'lucide';
import { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Locale } from '../../../i18n/locale.js';
import type { ChartData } from '../../../tables/engine/protocol.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { icon } from '../../base/icon.js';
import { reportFailure } from '../../base/report-failure.js';
import { saveFile } from '../../base/save-file.js';
import { dataTable } from './data-table.js';
import { figureOf, shareAt, type Figure } from './figure.js';
import { figureStyles } from './figure-styles.js';
import { colourStyle, palette } from './palette.js';
import './plot.js';
import type { Plot } from './plot.js';

/** The least width, in pixels, at which the name under a bar can be read. */
const NAMED_BAR_WIDTH = 36;

/**
 * A chart with its legend, its caption and its data as a table. It needs only `data`, so it can stand anywhere.
 *
 * @internal
 */
@define('artifact-figure')
export class ChartFigure extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, palette, figureStyles];

  @property({ attribute: false }) data!: ChartData;
  /** Names the image and its file. By default, what the chart shows does. */
  @property({ attribute: false }) heading = '';
  /** More for the caption. */
  @property({ attribute: false }) remarks: readonly string[] = [];

  @state() private showsData = false;
  /** Set when the names of upright bars would not fit. */
  @state() private isCrowded = false;
  @state() private hiddenSeries: ReadonlySet<number> = new Set();

  @query('artifact-plot') private readonly plot!: Plot;

  readonly #t = this.translator(explorerStrings);
  #figure!: Figure;
  #locale?: Locale;
  #width = Infinity;
  #sizes?: ResizeObserver;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#sizes ??= new ResizeObserver(([entry]) => {
      if (entry?.contentRect.width) this.#width = entry.contentRect.width;
      // Later, since turning the bars changes the size that is being observed.
      requestAnimationFrame(() => this.#checkRoom());
    });
    this.#sizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#sizes?.disconnect();
  }

  #checkRoom(): void {
    const { kind, hasNames, places } = this.#figure;
    this.isCrowded = kind === 'bar' && hasNames && places.length * NAMED_BAR_WIDTH > this.#width;
  }

  get #caption(): string {
    const { title, remarks } = this.#figure;
    // Under a heading, the axes say the rest, unless rows were combined.
    const isPlain = this.heading && this.data.y && !this.data.aggregate;
    return [!isPlain && title, [...remarks, ...this.remarks].join(' ')].filter(Boolean).join(' · ');
  }

  protected override willUpdate(changes: PropertyValues<this>): void {
    const { locale } = this.env;
    if (changes.has('data') || locale !== this.#locale) this.#figure = figureOf(this.data, locale);
    this.#checkRoom();
    const horizontal = this.isCrowded || Boolean(this.data.horizontal);
    if (horizontal !== this.#figure.horizontal) this.#figure = { ...this.#figure, horizontal };
    if (changes.has('data')) this.hiddenSeries = new Set();
    this.#locale = locale;
  }

  protected override render(): unknown {
    const t = this.#t;
    const figure = this.#figure;
    const label = t('explorer.chart.data');
    return html`
      <div class="figure" data-kind=${figure.kind} .style=${`--_bars: ${figure.horizontal ? figure.places.length : 0}`}>
        <div class="drawing">
          <artifact-plot
            .figure=${figure}
            .label=${[this.heading, figure.title].filter(Boolean).join(': ')}
            .hiddenSeries=${this.hiddenSeries}
          ></artifact-plot>
          ${this.#renderLegend(figure)}
        </div>
        ${this.showsData ? guard([figure], () => dataTable(figure, label)) : nothing}
      </div>
      <div class="footer">
        <span
          class="caption meta"
          role=${this.heading ? nothing : 'status'}
          dir="auto"
          .textContent=${this.#caption}
        ></span>
        <div class="actions">
          <button type="button" class="outlined" aria-expanded=${this.showsData} @click=${this.#toggleData}>
            ${icon(Table2)}${label}
          </button>
          <button
            type="button"
            class="outlined"
            aria-label=${t('explorer.chart.png')}
            @click=${() => reportFailure(this.env.chat, this.#savePicture())}
          >
            ${icon(ImageDown)}<span class="spare">${t('explorer.chart.png')}</span>
          </button>
          <slot></slot>
        </div>
      </div>
    `;
  }

  #renderLegend(figure: Figure): unknown {
    const { legend, kind, splitName } = figure;
    if (legend.length === 0) return nothing;
    const items = legend.map((name, index) => {
      const key = html`<span class="swatch" .style=${colourStyle(index)}></span><bdi class="truncate">${name}</bdi>`;
      if (kind === 'pie') return html`<li title=${name}>${key}<span class="meta">${shareAt(figure, index)}</span></li>`;
      const isShown = !this.hiddenSeries.has(index);
      return html`<li>
        <button type="button" title=${name} aria-pressed=${isShown} @click=${() => this.#toggle(index)}>${key}</button>
      </li>`;
    });
    return html`<ul class="legend" aria-label=${splitName ?? this.#t('explorer.chart.legend')}>
      ${items}
    </ul>`;
  }

  readonly #toggleData = () => {
    this.showsData = !this.showsData;
    // While the table took its place, the plot could not notice a change of theme.
    this.plot.requestUpdate();
  };

  #toggle(series: number): void {
    const hidden = new Set(this.hiddenSeries);
    if (!hidden.delete(series)) hidden.add(series);
    this.hiddenSeries = hidden;
  }

  async #savePicture(): Promise<void> {
    const { pictureOf } = await import('./picture.js');
    const figure = this.#figure;
    const title = this.heading || figure.title;
    const { hiddenSeries, plot } = this;
    saveFile(
      `${title}.png`,
      await pictureOf({ figure, theme: plot.theme, hiddenSeries, title, caption: this.#caption }),
    );
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-figure': ChartFigure;
  }
}
