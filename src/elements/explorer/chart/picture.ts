import { Chart, Legend, SubTitle, Title, type ChartConfiguration, type LegendItem, type Plugin } from 'chart.js';
import { configOf, type Theme } from './config.js';
import { shareAt, type Figure } from './figure.js';

Chart.register(Legend, SubTitle, Title);

const SIZE = { width: 960, height: 540, heightPerBar: 22, pixelRatio: 2 };
const LINE_LENGTH = { title: 80, caption: 125, legend: 60 };

interface Picture {
  figure: Figure;
  theme: Theme;
  hiddenSeries: ReadonlySet<number>;
  title: string;
  caption: string;
}

/** Breaks at spaces where there are any. A character of Chinese or Japanese is as wide as two letters. */
function linesOf(text: string, length: number): string[] {
  const fits = /[\u3000-\u9fff]/.test(text) ? length >> 1 : length;
  return text.match(new RegExp(`\\S.{0,${fits}}(?=\\s|$)|\\S.{0,${fits}}`, 'gu')) ?? [];
}

function legendOf({ figure, theme, hiddenSeries }: Picture): LegendItem[] {
  const items = figure.legend.map((name, index) => ({
    text: `${name.slice(0, LINE_LENGTH.legend)}${figure.kind === 'pie' ? ` · ${shareAt(figure, index)}` : ''}`,
    fillStyle: theme.colours[index],
    fontColor: theme.text,
    lineWidth: 0,
  }));
  return items.filter((_, index) => !hiddenSeries.has(index));
}

/** The chart as a PNG file that stands alone: with its title, legend and caption, on the theme's background. */
export async function pictureOf(picture: Picture): Promise<Blob> {
  const { figure, theme, hiddenSeries, title, caption } = picture;
  const { font } = theme;
  const canvas = document.createElement('canvas');
  canvas.width = SIZE.width;
  canvas.height = Math.max(SIZE.height, figure.horizontal ? 180 + figure.places.length * SIZE.heightPerBar : 0);
  const background: Plugin = {
    id: 'background',
    beforeDraw({ ctx, width, height }) {
      ctx.fillStyle = theme.background;
      ctx.fillRect(0, 0, width, height);
    },
  };
  const config = configOf(figure, theme, hiddenSeries);
  const text = (lines: string[], color: string) => ({ display: true, align: 'start', text: lines, color }) as const;
  const options: ChartConfiguration['options'] = {
    ...config.options,
    responsive: false,
    devicePixelRatio: SIZE.pixelRatio,
    layout: { padding: 24 },
    plugins: {
      title: {
        ...text(linesOf(title, LINE_LENGTH.title), theme.text),
        font: { ...font, size: 18, weight: 600 },
        padding: { bottom: 12 },
      },
      subtitle: {
        ...text(linesOf(caption, LINE_LENGTH.caption), theme.muted),
        font,
        position: 'bottom',
        padding: { top: 12 },
      },
      legend: {
        display: figure.legend.length > 0,
        position: 'bottom',
        labels: { font, boxWidth: 10, boxHeight: 10, padding: 14, generateLabels: () => legendOf(picture) },
      },
    },
  };
  const chart = new Chart(canvas, { ...config, options, plugins: [background] });
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  chart.destroy();
  if (!blob) throw new Error('The browser could not make an image of the chart.');
  return blob;
}
