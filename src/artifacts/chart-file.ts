// A chart as it is stored: its points, and all that must be said of them. It needs nothing of its table to be shown.

import { isRecord } from '../shared/checks.js';
import { CHART_KINDS, type ChartData, type TotalRow } from '../tables/engine/protocol.js';
import { isColumnType, type ColumnFormat } from '../tables/types/column-type.js';
import { toReference, type ArtifactReference } from './reference.js';

export const CHART_FILE_VERSION = 1;

export interface ChartFile {
  version: typeof CHART_FILE_VERSION;
  title: string;
  /** The table that it was drawn from. */
  source: ArtifactReference;
  chart: ChartData;
  /** A row of that table that seems to add up the others. */
  total?: Pick<TotalRow, 'row' | 'summary'> & { isLeftOut: boolean };
  /** Columns that can be read in more than one way, with the way that was taken. */
  doubts?: { name: string; example: string; format: ColumnFormat }[];
}

export class ChartFileError extends Error {
  override readonly name = 'ChartFileError';

  constructor(readonly reason: 'newer' | 'damaged') {
    super(`The chart could not be read: ${reason}`);
  }
}

const isAxis = (value: unknown) =>
  isRecord(value) && typeof value.name === 'string' && isRecord(value.format) && isColumnType(value.format);

const isPoint = (value: unknown) =>
  isRecord(value) && (typeof value.x === 'string' || Number.isFinite(value.x)) && Number.isFinite(value.y);

const isListOf = (value: unknown, test: (item: unknown) => boolean) => Array.isArray(value) && value.every(test);

const isChartData = (value: unknown) =>
  isRecord(value) &&
  CHART_KINDS.some((kind) => kind === value.kind) &&
  isListOf([value.x, value.y ?? value.x], isAxis) &&
  isListOf(value.series ?? [], isAxis) &&
  isListOf(value.points, isPoint);

/** Checks a chart that was stored, or that a tool's result holds. */
export function toChartFile(file: unknown): ChartFile {
  if (!isRecord(file)) throw new ChartFileError('damaged');
  if (Number(file.version) > CHART_FILE_VERSION) throw new ChartFileError('newer');
  const source = toReference(file.source);
  const isSound = typeof file.title === 'string' && isChartData(file.chart) && isListOf(file.doubts ?? [], isAxis);
  if (!source || !isSound) throw new ChartFileError('damaged');
  return { ...(file as unknown as ChartFile), source };
}
