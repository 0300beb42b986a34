import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PieController,
  PointElement,
  ScatterController,
  Tooltip,
} from 'chart.js';
import { css, html, type CSSResultGroup } from 'lit';
import { property, query, queryAll } from 'lit/decorators.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { configOf, type Theme } from './config.js';
import type { Figure } from './figure.js';
import { colourStyle } from './palette.js';

Chart.register(BarController, LineController, PieController, ScatterController);
Chart.register(ArcElement, BarElement, LineElement, PointElement, CategoryScale, LinearScale, Filler, Tooltip);

// A canvas cannot read tokens, and no event tells of their change. So a probe takes them, and its transitions tell.
const styles = css`
  :host {
    position: relative;
    min-width: 0;
    min-height: 0;
  }

  .frame {
    position: absolute;
    inset: 0;
  }

  .probe {
    position: absolute;
    border: 0 solid var(--_border);
    outline-color: var(--_text);
    background: var(--_background);
    color: var(--_muted);
    font-size: var(--_small);
  }

  /* A contrast theme has too few colours for several series. */
  .colour:not(:only-child) {
    forced-color-adjust: none;
  }

  .probe,
  .colour {
    transition: all 1ms step-start !important;
    transition-behavior: allow-discrete !important;
  }
`;

/**
 * Draws a figure with Chart.js, in the theme's colours.
 *
 * @internal
 */
@define('artifact-plot')
export class Plot extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) figure!: Figure;
  @property({ attribute: false }) label = '';
  /** The series that the reader has switched off. */
  @property({ attribute: false }) hiddenSeries: ReadonlySet<number> = new Set();

  @query('canvas') private readonly canvas!: HTMLCanvasElement;
  @query('.probe') private readonly probe!: HTMLElement;
  @queryAll('.colour') private readonly colours!: NodeListOf<HTMLElement>;

  #chart?: Chart;
  #timer?: ReturnType<typeof setTimeout>;

  get theme(): Theme {
    const { color, outlineColor, borderTopColor, backgroundColor, fontFamily, fontSize } = getComputedStyle(this.probe);
    return {
      text: outlineColor,
      muted: color,
      line: borderTopColor,
      background: backgroundColor,
      colours: Array.from(this.colours, (colour) => getComputedStyle(colour).color),
      font: { family: fontFamily, size: parseFloat(fontSize) },
    };
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.#timer);
    this.#chart?.destroy();
    this.#chart = undefined;
  }

  protected override render(): unknown {
    const colours = Array.from({ length: this.figure.legend.length || 1 }, (_, index) => colourStyle(index));
    return html`
      <div class="probe" @transitionend=${() => this.requestUpdate()}>
        ${colours.map((style) => html`<span class="colour" .style=${style}></span>`)}
      </div>
      <div class="frame" dir="ltr"><canvas role="img" aria-label=${this.label}></canvas></div>
    `;
  }

  /** Each chart is drawn in a task of its own, so that a screen full of them does not make a long one. */
  protected override updated(): void {
    clearTimeout(this.#timer);
    if (this.isConnected) this.#timer = setTimeout(() => this.#draw());
  }

  #draw(): void {
    this.#chart?.destroy();
    this.#chart = new Chart(this.canvas, configOf(this.figure, this.theme, this.hiddenSeries));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-plot': Plot;
  }
}
