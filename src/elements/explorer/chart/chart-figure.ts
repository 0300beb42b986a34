import { html, nothing, type CSSResultGroup, type PropertyValues } from 'lit';
import { property, state } from 'lit/decorators.js';
import { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Locale } from '../../../i18n/locale.js';
import type { ChartData } from '../../../tables/engine/protocol.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { figureOf, type Figure } from './figure.js';
import { figureStyles } from './figure-styles.js';
import './plot.js';

/**
 * A chart with its caption and its data as a table. It needs only `data`, so it can stand anywhere.
 *
 * @internal
 */
@define('artifact-figure')
export class ChartFigure extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, figureStyles];

  @property({ attribute: false }) data!: ChartData;

  @state() private showsData = false;

  readonly #t = this.translator(explorerStrings);
  #figure!: Figure;
  #locale?: Locale;

  protected override willUpdate(changes: PropertyValues<this>): void {
    const { locale } = this.env;
    if (changes.has('data') || locale !== this.#locale) this.#figure = figureOf(this.data, locale);
    this.#locale = locale;
  }

  protected override render(): unknown {
    const figure = this.#figure;
    const label = this.#t('explorer.chart.data');
    const toggleData = () => (this.showsData = !this.showsData);
    return html`
      <div class="figure">
        <artifact-plot .figure=${figure}></artifact-plot>
        ${this.showsData ? dataTable(figure, label) : nothing}
      </div>
      <div class="caption">
        <span class="meta" role="status" dir="auto">${[figure.title, ...figure.remarks].join(' · ')}</span>
        <button type="button" class="outlined" aria-expanded=${this.showsData} @click=${toggleData}>${label}</button>
      </div>
    `;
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
    'artifact-figure': ChartFigure;
  }
}
