// What the page and the worker say to each other.
import type { ColumnFormat, ColumnTypes } from '../types/column-type.js';

/** The largest file that is loaded whole. Its text fits the longest string that browsers allow. */
export const MAX_FILE_BYTES = 525_000_000;

export const EXCEL = { rows: 1_048_576, columns: 16_384, cellLength: 32_767 };

export interface FileOptions {
  /** The language whose alphabet sorts text. */
  lang: string;
  /** The column names that the preview gave. */
  header?: readonly string[];
  /** The types that the file's producer declared for those columns. */
  columnTypes?: ColumnTypes;
  delimiter?: string;
  formulaGuard?: boolean;
}

export type Comparison = 'less' | 'atMost' | 'atLeast' | 'greater';
export type Operator =
  'contains' | 'lacks' | 'is' | 'isNot' | 'oneOf' | Comparison | 'between' | 'empty' | 'filled' | 'misfit';

export interface Filter {
  column: number;
  operator: Operator;
  /** As typed: two for `between`, any number for `oneOf`, and otherwise one or none. */
  values: readonly string[];
}

export interface Sort {
  column: number;
  descending: boolean;
}

export interface Query {
  search: string;
  filters: readonly Filter[];
  sort?: Sort;
  /** The types that the reader chose, by column. */
  formats?: Readonly<Partial<Record<number, ColumnFormat>>>;
  /** The reader's answer to whether the `TotalRow` is data. */
  countsTotal?: boolean;
}

/** A row that seems to add up the others. It stays in the table and in exports. */
export interface TotalRow {
  /** From 0. */
  row: number;
  summary: string;
  /** Unset where the numbers may add up by chance. */
  isLikely: boolean;
}

/** Whether profiles and charts leave the row out. */
export const omitsTotal = ({ countsTotal }: Query, { isLikely }: TotalRow): boolean => !(countsTotal ?? !isLikely);

export const ALL_ROWS: Query = { search: '', filters: [] };

export const isFiltered = ({ search, filters }: Query): boolean => search.trim() !== '' || filters.length > 0;

export const literalPattern = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/** Finds a text wherever it occurs, in either case. */
export const patternOf = (text: string): RegExp => new RegExp(literalPattern(text), 'giu');

/** How a column is read, unless the reader chooses otherwise. */
export interface ColumnReading {
  format: ColumnFormat;
  /** Set where the cells can be read in more than one way. */
  doubt?: { example: string; formats: ColumnFormat[] };
}

export interface TableShape {
  columns: string[];
  totalRows: number;
}

export interface RowPage {
  rows: string[][];
  /** Each row's place in the file, from 0. */
  positions?: number[];
}

export interface ValueCount {
  value: string;
  count: number;
}

/** Computed figures of dates, times and durations are in milliseconds. */
export interface Profile {
  format: ColumnFormat;
  rows: number;
  /** Cells that are empty or hold a marker such as `N/A`. */
  missing: number;
  /** Other cells that are not of the type. No figure below includes them. */
  misfits: number;
  topMisfits: ValueCount[];
  distinct: number;
  /** Cells, as written. */
  min?: string;
  max?: string;
  /** Plain decimals, exact at any length. */
  sum?: string;
  median?: string;
  mean?: number;
  histogram?: { from: number; to: number; count: number }[];
  topValues?: ValueCount[];
}

export const AGGREGATES = ['sum', 'mean', 'min', 'max'] as const;
export type Aggregate = (typeof AGGREGATES)[number];

/** From short to long. Weeks begin on Monday. */
export const INTERVALS = ['minute', 'hour', 'day', 'week', 'month', 'quarter', 'year'] as const;
export type Interval = (typeof INTERVALS)[number];

export const CHART_KINDS = ['bar', 'line', 'area', 'scatter', 'pie', 'histogram'] as const;
export type ChartKind = (typeof CHART_KINDS)[number];

/** As many series or slices as colours can tell apart. */
export const MAX_SERIES = 8;

export interface ChartSpec {
  kind: ChartKind;
  x: number;
  /** Without it, rows are counted. */
  y?: number;
  /** More columns to draw beside `y`, each as a series. */
  alsoY?: readonly number[];
  /** A column whose values each get a series. */
  splitBy?: number;
  /** Without it, rows are drawn as they are if each has a place to itself, and otherwise summed. */
  aggregate?: Aggregate;
  /** How to group dates on the X axis. Without it, one is chosen that suits their range. */
  interval?: Interval;
  /** By default, areas and histograms are stacked if their values add up. */
  stacked?: boolean;
  horizontal?: boolean;
}

export interface ChartAxis {
  name: string;
  format: ColumnFormat;
}

export interface ChartPoint {
  /** A cell's text where the axis holds text or ids, and otherwise a number or milliseconds. */
  x: string | number;
  y: number;
  /** Its place in `series`, if the chart has any. */
  series?: number;
}

/** All that is needed to draw a chart and to say what it shows. It is plain JSON, and part of a stored chart. */
export interface ChartData {
  kind: ChartKind;
  stacked?: boolean;
  horizontal?: boolean;
  x: ChartAxis;
  /** Missing when rows are counted. The first of several, when those are the series. */
  y?: ChartAxis;
  /** Missing when nothing was combined. */
  aggregate?: Aggregate;
  /** The name of the column whose values are the series. */
  splitBy?: string;
  series?: ChartAxis[];
  /** In the order of the axis. */
  points: ChartPoint[];
  /** How many bars or dots there would be had none been left out. */
  unreduced?: number;
  /** How many of the smallest groups make up the last series, or the last slice of a pie. */
  others?: number;
  /** How many groups a pie cannot show, since they are below zero. */
  negatives?: number;
  /** What each point stands for: an interval of the calendar, or a stretch of the axis. */
  interval?: Interval;
  width?: number;
  /** Rows that lack a value to draw. */
  skipped: number;
  /** Values that are missing from rows which have one for another series. */
  gaps?: number;
}

export type ExportFormat = 'csv' | 'xlsx';

export interface ExportPart {
  bytes: Uint8Array<ArrayBuffer>;
  /** Rows written so far. */
  rows: number;
}

export type ExplorerFailure = 'too-large' | 'encoding' | 'quotes' | 'ragged' | 'excel-size' | 'worker';

export class ExplorerError extends Error {
  override readonly name = 'ExplorerError';

  /** `row` is the one at fault, from 1. */
  constructor(
    readonly reason: ExplorerFailure,
    readonly row = 0,
    options?: ErrorOptions,
  ) {
    super(`The file could not be explored: ${reason}`, options);
  }
}

export function refuseIfTooLarge(bytes = 0): void {
  if (bytes > MAX_FILE_BYTES) throw new ExplorerError('too-large');
}
