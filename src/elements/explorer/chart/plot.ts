import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  ScatterController,
  Tooltip,
  type ChartConfiguration,
} from 'chart.js';
import { css, html, type CSSResultGroup } from 'lit';
import { property, query } from 'lit/decorators.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { dateTicks } from './date-ticks.js';
import type { Figure } from './figure.js';

// This copy of Chart.js is bundled, so its registry is not the host's.
Chart.register(BarController, LineController, ScatterController, BarElement, LineElement, PointElement);
Chart.register(CategoryScale, LinearScale, Tooltip);

const LABEL_LENGTH = 24;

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
    outline-color: var(--_accent);
    background: var(--_background);
    color: var(--_muted);
    font-size: var(--_small);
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

  @query('canvas') private readonly canvas!: HTMLCanvasElement;
  @query('.probe') private readonly probe!: HTMLElement;

  #chart?: Chart;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#chart?.destroy();
    this.#chart = undefined;
  }

  protected override render(): unknown {
    return html`
      <div class="probe" @transitionend=${() => this.requestUpdate()}></div>
      <div class="frame" dir="ltr"><canvas role="img" aria-label=${this.figure.title}></canvas></div>
    `;
  }

  protected override updated(): void {
    this.#chart?.destroy();
    if (this.isConnected) this.#chart = new Chart(this.canvas, configOf(this.figure, getComputedStyle(this.probe)));
  }
}

/** Whole numbers, such as years and counts, get no ticks between them. */
const precisionOf = (values: unknown[]) => (values.every(Number.isInteger) ? 0 : undefined);

function configOf(figure: Figure, theme: CSSStyleDeclaration): ChartConfiguration {
  const { kind, points, xName, yName, isDated, formatX, formatY } = figure;
  const { color, outlineColor: accent, borderTopColor: line, backgroundColor } = theme;
  const font = { family: theme.fontFamily, size: parseFloat(theme.fontSize) };
  const isBar = kind === 'bar';
  const axis = (text: string, callback: (value: string | number) => string) => ({
    title: { display: true, text, color, font },
    ticks: { color, font, callback, autoSkipPadding: 16 },
    grid: { color: line },
    border: { color: line },
  });
  const x = axis(xName, (value) => {
    const label = isBar ? formatX(points[Number(value)]?.x ?? '') : formatX(value);
    return label.length > LABEL_LENGTH ? `${label.slice(0, LABEL_LENGTH)}…` : label;
  });
  const y = axis(yName, (value) => formatY(Number(value)));
  const pointAt = ({ dataIndex }: { dataIndex: number }) => points[dataIndex] as Figure['points'][number];

  return {
    type: kind,
    data: {
      // Positions, since two values may look alike once clipped.
      labels: isBar ? points.map((_, index) => String(index)) : undefined,
      datasets: [
        {
          data: points.map(({ x, y }) => (isBar ? y : { x: Number(x), y })),
          backgroundColor: accent,
          borderColor: accent,
          borderWidth: kind === 'line' ? 2 : 0,
          hoverBackgroundColor: color,
          hoverBorderColor: color,
          maxBarThickness: 64,
          pointRadius: kind === 'line' && points.length > 60 ? 0 : 2.5,
        },
      ],
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: 'nearest', axis: kind === 'scatter' ? 'xy' : 'x', intersect: false },
      scales: {
        x: isBar
          ? { ...x, type: 'category', grid: { display: false }, ticks: { ...x.ticks, autoSkipPadding: 0 } }
          : {
              ...x,
              type: 'linear',
              bounds: isDated || kind === 'line' ? 'data' : 'ticks',
              ticks: { ...x.ticks, maxRotation: 0, precision: precisionOf(points.map((point) => point.x)) },
              afterBuildTicks(scale) {
                if (isDated)
                  scale.ticks = dateTicks(points.map((point) => Number(point.x))).map((value) => ({ value }));
              },
            },
        y: {
          ...y,
          type: 'linear',
          beginAtZero: kind !== 'scatter',
          ticks: { ...y.ticks, precision: precisionOf(points.map((point) => point.y)) },
        },
      },
      plugins: {
        tooltip: {
          displayColors: false,
          backgroundColor: color,
          titleColor: backgroundColor,
          bodyColor: backgroundColor,
          titleFont: font,
          bodyFont: font,
          callbacks: {
            title: ([item]) => item && formatX(pointAt(item).x),
            label: (item) => formatY(pointAt(item).y),
          },
        },
      },
    },
  };
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-plot': Plot;
  }
}
