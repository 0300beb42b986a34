// A figure in the terms of Chart.js.
import type { ChartConfiguration, ChartDataset, Scale, Tick, TooltipItem } from 'chart.js';
import type { Formatter } from '../format.js';
import { dateTicks } from './date-ticks.js';
import { shareAt, type Figure, type FigureSeries } from './figure.js';

const LABEL_LENGTH = 24;
const MIN_LABEL_LENGTH = 10;
/** Past this many places, a line has no dots. */
const MAX_DOTTED = 60;
/** So that colour is not all that tells series apart. */
const SHAPES = ['circle', 'rect', 'triangle', 'rectRot'] as const;
const TYPES = { bar: 'bar', histogram: 'bar', line: 'line', area: 'line', scatter: 'scatter', pie: 'pie' } as const;

export interface Theme {
  text: string;
  muted: string;
  line: string;
  background: string;
  /** One for each series or slice. */
  colours: string[];
  font: { family: string; size: number };
}

/** Whole numbers, such as years and counts, get no ticks between them. */
const precisionOf = (values: unknown[]) => (values.every(Number.isInteger) ? 0 : undefined);

const shorten = (label: string, length: number) => (label.length > length ? `${label.slice(0, length - 1)}…` : label);

const faded = (colour: string, percent: number) => `color-mix(in srgb, ${colour} ${percent}%, transparent)`;

function datasetOf(figure: Figure, series: FigureSeries, index: number, theme: Theme): ChartDataset {
  const { kind, stacked, hasSlots, places } = figure;
  const colour = theme.colours[index] ?? theme.muted;
  const coloured = (fill: string | string[], border: string) => ({
    label: series.name,
    backgroundColor: fill,
    hoverBackgroundColor: fill,
    borderColor: border,
    hoverBorderColor: border,
  });
  const pointStyle = SHAPES[index % SHAPES.length];

  if (kind === 'pie') {
    return { ...coloured(theme.colours, theme.background), data: series.values, borderWidth: 2, hoverOffset: 6 };
  }
  if (kind === 'scatter') {
    const data = series.points.map(({ x, y }) => ({ x: Number(x), y }));
    return { ...coloured(faded(colour, 75), colour), data, pointStyle, borderWidth: 0, pointRadius: 3 };
  }
  if (kind === 'bar' || kind === 'histogram') {
    const shape =
      kind === 'bar'
        ? { maxBarThickness: 64, borderRadius: stacked ? 0 : 2, categoryPercentage: 0.82, barPercentage: 0.92 }
        : { categoryPercentage: 1, barPercentage: 0.94 };
    const bars = { ...coloured(colour, colour), hoverBackgroundColor: faded(colour, 80), data: series.values };
    return { ...bars, ...shape, borderWidth: 0 };
  }
  // In a stack, a series that lacks a place adds nothing there.
  const values = stacked ? series.values.map((value) => value ?? 0) : series.values;
  return {
    ...coloured(kind === 'area' ? faded(colour, stacked ? 70 : 22) : colour, colour),
    data: hasSlots ? values : values.map((y, at) => ({ x: Number(places[at]), y })),
    fill: kind === 'area' && (stacked ? 'stack' : 'origin'),
    spanGaps: true,
    borderWidth: places.length > 400 ? 1.25 : 2,
    borderJoinStyle: 'round',
    pointStyle,
    pointBackgroundColor: colour,
    pointHoverBackgroundColor: colour,
    pointRadius: series.points.length > (kind === 'area' ? 1 : MAX_DOTTED) ? 0 : 2.5,
  };
}

function scalesOf(figure: Figure, { muted: color, line, font }: Theme) {
  const { kind, stacked, horizontal, hasSlots, hasNames, isDated, places, series } = figure;
  const points = series.flatMap((one) => one.points);
  const axis = (text: string) => ({
    stacked,
    title: { display: true, text: shorten(text, 60), color, font },
    grid: { color: line, tickLength: 6, tickColor: 'transparent' },
    border: { display: false },
  });
  const ticks = { color, font, autoSkipPadding: 16, maxRotation: 0 };
  const labelled = (formatterFor: (ticks: number[]) => Formatter) => (value: string | number, _: number, all: Tick[]) =>
    formatterFor(all.map((tick) => tick.value))(Number(value));

  const areLabels = places.some((place) => typeof place === 'string');
  const formatPlace = areLabels ? figure.formatX : figure.xTicks(places.map(Number));
  const slots = {
    ...axis(figure.xName),
    type: 'category',
    grid: { display: false },
    border: { color: line },
    ticks: {
      ...ticks,
      ...(hasNames && !horizontal && { maxRotation: 90, autoSkipPadding: 0 }),
      ...(horizontal && { autoSkip: false }),
      callback(this: Scale, index: string | number) {
        const room = horizontal ? this.chart.width * 0.33 : this.chart.height * 0.33;
        const label = formatPlace(places[Number(index)] as number);
        return areLabels ? shorten(label, Math.max(MIN_LABEL_LENGTH, Math.round(room / (font.size * 0.5)))) : label;
      },
    },
  };
  const continuous = {
    ...axis(figure.xName),
    stacked: false,
    type: 'linear',
    bounds: isDated || kind !== 'scatter' ? 'data' : 'ticks',
    grid: { color: line, drawOnChartArea: kind === 'scatter', tickLength: 6 },
    ticks: {
      ...ticks,
      callback: labelled(figure.xTicks),
      precision: precisionOf(points.map(({ x }) => x)),
      includeBounds: false,
    },
    afterBuildTicks(scale: Scale) {
      if (isDated) scale.ticks = dateTicks([...new Set(points.map(({ x }) => Number(x)))]).map((value) => ({ value }));
    },
  };
  const values = {
    ...axis(figure.yName),
    type: 'linear',
    beginAtZero: kind !== 'scatter',
    ticks: {
      ...ticks,
      maxTicksLimit: 7,
      callback: labelled(figure.yTicks),
      precision: precisionOf(points.map(({ y }) => y)),
    },
  };
  return horizontal ? { x: values, y: slots } : { x: hasSlots ? slots : continuous, y: values };
}

function tooltipOf(figure: Figure, theme: Theme) {
  const { kind, series, stacked, legend } = figure;
  type Item = TooltipItem<'bar'>;
  const seriesOf = ({ datasetIndex }: Item) => series[datasetIndex] as FigureSeries;
  const valueOf = (item: Item) =>
    (kind === 'scatter' ? seriesOf(item).points[item.dataIndex]?.y : seriesOf(item).values[item.dataIndex]) ?? null;
  const titleOf = (item: Item) =>
    kind === 'scatter'
      ? figure.formatX(seriesOf(item).points[item.dataIndex]?.x ?? '')
      : figure.labelAt(item.dataIndex);
  return {
    displayColors: legend.length > 0,
    backgroundColor: theme.background,
    borderColor: theme.line,
    borderWidth: 1,
    multiKeyBackground: theme.background,
    titleColor: theme.text,
    bodyColor: theme.text,
    footerColor: theme.text,
    titleFont: { ...theme.font, weight: 600 },
    bodyFont: theme.font,
    footerFont: { ...theme.font, weight: 600 },
    padding: 8,
    boxPadding: 4,
    bodySpacing: 4,
    // Dots that lie on one another would fill the chart.
    filter: (item: Item, index: number) => valueOf(item) !== null && (kind !== 'scatter' || index === 0),
    callbacks: {
      title: ([item]: Item[]) => item && shorten(titleOf(item), LABEL_LENGTH * 2),
      label(item: Item) {
        const { name, format } = seriesOf(item);
        const value = format(valueOf(item) ?? 0);
        return kind === 'pie'
          ? `${value} · ${shareAt(figure, item.dataIndex)}`
          : `${shorten(name, LABEL_LENGTH)}: ${value}`;
      },
      labelColor({ datasetIndex, dataIndex }: Item) {
        const colour = theme.colours[kind === 'pie' ? dataIndex : datasetIndex];
        return { backgroundColor: colour, borderColor: colour, borderRadius: 2 };
      },
      footer(items: Item[]) {
        if (!stacked || items.length < 2) return undefined;
        const total = items.reduce((sum, item) => sum + (valueOf(item) ?? 0), 0);
        return `${figure.totalName}: ${series[0]?.format(Number(total.toPrecision(14)))}`;
      },
    },
  };
}

/** `hidden` holds the series that the reader has switched off. */
export function configOf(figure: Figure, theme: Theme, hidden: ReadonlySet<number>): ChartConfiguration {
  const { kind, horizontal, hasSlots, places, series } = figure;
  const alongAxis = { mode: 'index', axis: horizontal ? 'y' : 'x', intersect: false };
  return {
    type: TYPES[kind],
    data: {
      // Positions, since two values may look alike once clipped.
      labels: hasSlots ? places.map((_, index) => String(index)) : undefined,
      datasets: series.map((one, index) => ({ ...datasetOf(figure, one, index, theme), hidden: hidden.has(index) })),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: horizontal ? 'y' : 'x',
      layout: { padding: kind === 'pie' ? 6 : 0 },
      interaction: kind === 'pie' || kind === 'scatter' ? { mode: 'nearest', intersect: kind === 'pie' } : alongAxis,
      scales: kind === 'pie' ? {} : scalesOf(figure, theme),
      // A host that uses the same copy of Chart.js may have registered these.
      plugins: { tooltip: tooltipOf(figure, theme), legend: { display: false }, colors: { enabled: false } },
    },
  } as ChartConfiguration;
}
