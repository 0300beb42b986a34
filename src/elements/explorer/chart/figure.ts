import { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Locale, Translate } from '../../../i18n/locale.js';
import type { ChartData, ChartKind, ChartPoint } from '../../../tables/engine/protocol.js';
import type { ColumnFormat } from '../../../tables/types/column-type.js';
import { isDateType } from '../../../tables/types/reading.js';
import { clip } from '../../base/clip.js';
import { areYears, centsFormatter, compactFormatter, formatterOf, notationOf, type Formatter } from '../format.js';

type Words = Translate<typeof explorerStrings>;
type Place = ChartPoint['x'];

export interface FigureSeries {
  name: string;
  points: ChartPoint[];
  /** One for each of the figure's places, with `null` for a gap. */
  values: (number | null)[];
  format: Formatter;
}

/** A chart's data, put into words. */
export interface Figure {
  kind: ChartKind;
  stacked: boolean;
  horizontal: boolean;
  /** The X axis has a slot for each place, and no scale. */
  hasSlots: boolean;
  /** The places are names, none of which can be guessed from its neighbours as a date or a number can. */
  hasNames: boolean;
  isDated: boolean;
  /** Empty for a scatter chart, whose series share none. */
  places: Place[];
  series: FigureSeries[];
  /** What each colour stands for: a series, or a slice of a pie. Empty if there is only one, with no name. */
  legend: string[];
  title: string;
  /** What was combined or left out. */
  remarks: string[];
  xName: string;
  yName: string;
  splitName?: string;
  totalName: string;
  formatX: (value: Place) => string;
  /** The whole of what a place stands for, such as the range of a histogram's bar. */
  labelAt: (index: number) => string;
  formatShare: Formatter;
  /** Short labels for these ticks. */
  xTicks: (ticks: number[]) => Formatter;
  yTicks: (ticks: number[]) => Formatter;
}

const NUMBER: ColumnFormat = { type: 'number' };

/** Dates that were not grouped here may have been by a query. */
function intervalOf({ interval, x, y, aggregate }: ChartData, times: number[]): ChartData['interval'] {
  if (interval || !y || aggregate || !isDateType(x.format.type) || times.length < 2) return interval;
  const allEndIn = (text: string) => times.every((time) => new Date(time).toISOString().endsWith(text));
  return allEndIn('-01T00:00:00.000Z') ? 'month' : undefined;
}

function placesOf({ kind, points, others }: ChartData): Place[] {
  if (kind === 'scatter') return [];
  // The slice of the others has no label, and must not be taken for that of the empty cells.
  return kind === 'pie' && others ? points.map(({ x }) => x) : [...new Set(points.map(({ x }) => x))];
}

function valuesAt(places: Place[], points: ChartPoint[]): (number | null)[] {
  if (points.length === places.length) return points.map(({ y }) => y);
  const byPlace = new Map(points.map(({ x, y }) => [x, y]));
  return places.map((place) => byPlace.get(place) ?? null);
}

export function figureOf(data: ChartData, locale: Locale): Figure {
  const t: Words = (key, values) => locale.translate(explorerStrings, key, values);
  const nameOf = (text: string) => clip(text) || t('explorer.chart.blank');
  const { kind, x, y, aggregate, points, width, splitBy, others = 0 } = data;
  const notation = notationOf(locale, y?.format, x.format);
  const places = placesOf(data);
  const xs = points.flatMap((point) => (typeof point.x === 'number' ? point.x : []));
  const formatNumericX = formatterOf(x.format, notation, xs, {
    interval: intervalOf(data, xs),
    areYears: areYears(xs),
  });
  const formatX = (value: Place) => (typeof value === 'string' ? nameOf(value) : formatNumericX(value));

  const ys = points.map((point) => point.y);
  const yOptions = {
    areMeans: aggregate === 'mean',
    areYears: y && (aggregate ? aggregate !== 'sum' : kind === 'scatter') && areYears(ys),
  };
  const axes = data.series ?? [{ name: '', format: y?.format ?? NUMBER }];
  const yFormat = axes.every(({ format }) => format.type === y?.format.type) ? (y?.format ?? NUMBER) : NUMBER;
  const columnNames = data.series && splitBy === undefined ? axes : y && [y];
  const name = columnNames?.map((axis) => nameOf(axis.name)).join(', ') ?? t('explorer.chart.count');
  const yName = aggregate ? t('explorer.chart.measure', { aggregate: t(`explorer.${aggregate}`), name }) : name;

  const isOthers = (index: number, count: number) => others > 0 && index === count - 1;
  const series = axes.map(({ name, format }, index) => {
    const own = points.filter((point) => (point.series ?? 0) === index);
    const ownName = isOthers(index, axes.length) ? t('explorer.chart.other') : nameOf(name);
    return {
      name: data.series ? ownName : yName,
      points: own,
      values: valuesAt(places, own),
      format:
        centsFormatter(
          format,
          notation,
          own.map((point) => point.y),
        ) ?? formatterOf(format, notation, ys, yOptions),
    };
  });

  function labelAt(index: number): string {
    const place = places[index] ?? '';
    if (kind === 'pie' && isOthers(index, places.length)) return t('explorer.chart.other');
    if (kind !== 'histogram' || !width || typeof place === 'string') return formatX(place);
    return `${formatX(place)} – <${formatX(Number((place + width).toPrecision(15)))}`;
  }

  const xName = nameOf(x.name);
  const isContinuous = ['line', 'area', 'scatter'].includes(kind) && xs.length === points.length;
  return {
    kind,
    stacked: data.stacked ?? false,
    horizontal: data.horizontal ?? false,
    hasSlots: !isContinuous,
    hasNames: places.some((place) => typeof place === 'string' && !/^(\d{4}\D|$)/.test(place)),
    isDated: isDateType(x.format.type),
    places,
    series,
    legend: kind === 'pie' ? places.map((_, at) => labelAt(at)) : data.series ? series.map(({ name }) => name) : [],
    title: t('explorer.chart.title', { x: xName, y: yName }),
    remarks: remarksOn(data, kind === 'scatter' ? points.length : places.length, formatX, t),
    xName,
    yName,
    splitName: splitBy === undefined ? undefined : nameOf(splitBy),
    totalName: t('explorer.chart.total'),
    formatX,
    labelAt,
    formatShare: formatterOf({ type: 'percent' }, notation, []),
    xTicks: (ticks) => compactFormatter(x.format, notation, ticks) ?? formatNumericX,
    yTicks: (ticks) => compactFormatter(yFormat, notation, ticks) ?? formatterOf(yFormat, notation, ticks, yOptions),
  };
}

function remarksOn(data: ChartData, shown: number, formatX: Figure['formatX'], t: Words): string[] {
  const { kind, unreduced: total = 0, interval, width, others, negatives, skipped, gaps } = data;
  const remarks = [
    total > shown && t(kind === 'scatter' ? 'explorer.chart.someDots' : 'explorer.chart.someBars', { shown, total }),
    interval && t(`explorer.chart.per.${interval}`),
    width && t(kind === 'histogram' ? 'explorer.chart.bins' : 'explorer.chart.interval', { width: formatX(width) }),
    others && t('explorer.chart.others', { count: others }),
    negatives && t('explorer.chart.negatives', { count: negatives }),
    skipped && t('explorer.chart.skipped', { count: skipped }),
    gaps && t('explorer.chart.gaps', { count: gaps }),
  ];
  return remarks.filter((remark) => typeof remark === 'string');
}

/** The part of a pie that its slice at `index` takes, such as "12.5%". */
export function shareAt({ series, formatShare }: Figure, index: number): string {
  const values = series[0]?.values ?? [];
  const whole = values.reduce<number>((sum, value) => sum + (value ?? 0), 0);
  return formatShare(whole && Math.round(((values[index] ?? 0) / whole) * 1000) / 10);
}
