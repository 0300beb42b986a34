// What the page and the worker say to each other.
import type { ColumnType } from '../types/cells.js';

/** The largest file that is loaded whole. Its text fits the longest string that browsers allow. */
export const MAX_FILE_BYTES = 525_000_000;

export const EXCEL = { rows: 1_048_576, columns: 16_384, cellLength: 32_767 };

export interface FileOptions {
  /** The language whose alphabet sorts text. */
  lang: string;
  /** The column names that the preview gave. */
  header?: readonly string[];
  delimiter?: string;
  formulaGuard?: boolean;
}

export type Comparison = 'less' | 'atMost' | 'atLeast' | 'greater';
export type Operator = 'contains' | 'lacks' | 'is' | 'isNot' | Comparison | 'empty' | 'filled';

export interface Filter {
  column: number;
  operator: Operator;
  value: string;
}

export interface Sort {
  column: number;
  descending: boolean;
}

export interface Query {
  search: string;
  filters: readonly Filter[];
  sort?: Sort;
}

export const ALL_ROWS: Query = { search: '', filters: [] };

export const isFiltered = ({ search, filters }: Query): boolean => search !== '' || filters.length > 0;

export interface TableShape {
  columns: string[];
  totalRows: number;
}

export interface Rows {
  rows: string[][];
  /** Each row's place in the file, from 0. */
  positions?: number[];
}

export interface Profile {
  type: ColumnType;
  rows: number;
  empty: number;
  distinct: number;
  min?: string;
  max?: string;
  mean?: number;
  histogram?: { from: number; to: number; count: number }[];
  topValues?: { value: string; count: number }[];
}

export type Aggregate = 'sum' | 'mean' | 'min' | 'max';

export interface ChartSpec {
  kind: 'bar' | 'line' | 'scatter';
  x: number;
  /** Without it, rows are counted. */
  y?: number;
  aggregate: Aggregate;
}

export interface ChartData {
  /** `x` is a cell's text in a bar chart, and otherwise a number, or a date's milliseconds. */
  points: { x: string | number; y: number }[];
  /** How many bars or dots there would be had none been left out. */
  unreduced?: number;
  /** How much of the axis each point of a line stands for, when values are too many to have one each. */
  interval?: number;
  /** Rows that lack a value to draw. */
  skipped: number;
}

export type ExportFormat = 'csv' | 'xlsx';

export interface ExportPart {
  bytes: Uint8Array<ArrayBuffer>;
  /** Rows written so far. */
  rows: number;
}

export type ExploreFailure = 'too-large' | 'encoding' | 'quotes' | 'ragged' | 'excel-size' | 'worker';

export class ExploreError extends Error {
  override readonly name = 'ExploreError';

  /** `row` is the one at fault, from 1. */
  constructor(
    readonly reason: ExploreFailure,
    readonly row = 0,
    options?: ErrorOptions,
  ) {
    super(`The file could not be explored: ${reason}`, options);
  }
}

export function refuseIfTooLarge(bytes = 0): void {
  if (bytes > MAX_FILE_BYTES) throw new ExploreError('too-large');
}
