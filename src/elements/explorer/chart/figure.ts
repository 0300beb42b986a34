import { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Locale, Translate } from '../../../i18n/locale.js';
import type { ChartData } from '../../../tables/engine/protocol.js';
import { isDateType } from '../../../tables/types/reading.js';
import { clip } from '../../base/clip.js';
import { areYears, formatterOf, notationOf } from '../format.js';

/** A chart's data, put into words. */
export interface Figure {
  kind: ChartData['kind'];
  points: ChartData['points'];
  title: string;
  /** What was combined or left out. */
  remarks: string[];
  xName: string;
  yName: string;
  isDated: boolean;
  formatX: (value: string | number) => string;
  formatY: (value: number) => string;
}

export function figureOf(data: ChartData, locale: Locale): Figure {
  const t: Translate<typeof explorerStrings> = (key, values) => locale.translate(explorerStrings, key, values);
  const { kind, x, y, aggregate, points, unreduced = 0, interval, width, skipped } = data;
  const notation = notationOf(locale, y?.format, x.format);
  const xs = points.flatMap((point) => (typeof point.x === 'number' ? point.x : []));
  const ys = points.map((point) => point.y);
  const formatX = formatterOf(x.format, notation, xs, { interval, areYears: areYears(xs) });
  const formatY = formatterOf(y?.format ?? { type: 'number' }, notation, ys, {
    areMeans: aggregate === 'mean',
    areYears: y && aggregate !== 'sum' && areYears(ys),
  });

  const xName = clip(x.name) || t('explorer.chart.blank');
  const name = y ? clip(y.name) || t('explorer.chart.blank') : t('explorer.chart.count');
  const yName = aggregate ? t('explorer.chart.measure', { aggregate: t(`explorer.${aggregate}`), name }) : name;
  const remarks = [
    unreduced > points.length &&
      t(kind === 'bar' ? 'explorer.chart.someBars' : 'explorer.chart.someDots', {
        shown: points.length,
        total: unreduced,
      }),
    interval && t(`explorer.chart.per.${interval}`),
    width && t('explorer.chart.interval', { width: formatX(width) }),
    skipped > 0 && t('explorer.chart.skipped', { count: skipped }),
  ];
  return {
    kind,
    points,
    title: t('explorer.chart.title', { x: xName, y: yName }),
    remarks: remarks.filter((remark) => typeof remark === 'string'),
    xName,
    yName,
    isDated: kind !== 'bar' && isDateType(x.format.type),
    formatX: (value) => (typeof value === 'string' ? clip(value) || t('explorer.chart.blank') : formatX(value)),
    formatY,
  };
}
