/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
import { marked } from './column.js';
import { mayPrecede, skipPast } from './may-precede.js';
import { sortRows, type Ordering } from './sort.js';

/** The rows of a view, by their place in it. A `Uint32Array` is one. */
export interface RowOrder {
  subarray(start: number, end: number): Uint32Array;
}

/** Some rows of a table, listed in the order of the file, and as a 1 for each among the marks of all rows. */
export interface Matches {
  rows: Uint32Array;
  marks: Uint8Array;
}

/** One row in this many is looked at, to find one that is near the top. */
const SAMPLE_STEP = 512;
/** Its place in the sample, from 0. About 2,000 rows then come before it, and hardly ever less than a page. */
const BOUND_RANK = 3;
const HEAD_ROWS = SAMPLE_STEP * (BOUND_RANK + 1);
/** Fewer rows than this are sorted whole from the start. */
const HEAD_FROM = HEAD_ROWS * 4;

/** Rows in the order of a column. Most readers stay near the top, so the rest is sorted only when it is asked for. */
export class SortedRows implements RowOrder {
  readonly #rows: Uint32Array;
  readonly #ordering: Ordering;
  /** The start of the order, or all of it. */
  #known: Uint32Array = new Uint32Array();
  #hasSoughtHead = false;

  /** `rows` are in the order of the file. */
  constructor(rows: Uint32Array, ordering: Ordering) {
    this.#rows = rows;
    this.#ordering = ordering;
  }

  subarray(start: number, end: number): Uint32Array {
    const rows = this.#rows;
    const needed = Math.min(end, rows.length);
    const isNearTop = rows.length >= HEAD_FROM && needed <= HEAD_ROWS;
    if (this.#known.length < needed && isNearTop && !this.#hasSoughtHead) {
      this.#known = headOf(rows, this.#ordering);
      this.#hasSoughtHead = true;
    }
    if (this.#known.length < needed) this.#known = sortRows(rows, this.#ordering);
    return this.#known.subarray(start, end);
  }

  /** The same order for some of its rows. What has been sorted already is not sorted again. */
  narrowedTo({ rows, marks }: Matches): SortedRows {
    const narrowed = new SortedRows(rows, this.#ordering);
    narrowed.#known = marked(this.#known, marks).slice();
    return narrowed;
  }
}

/** The start of what `sortRows` would give: every row up to one that a sample shows to be near the top. */
function headOf(rows: Uint32Array, ordering: Ordering): Uint32Array {
  const sample = Uint32Array.from({ length: rows.length / SAMPLE_STEP }, (_, at) => rows[at * SAMPLE_STEP]!);
  const bound = sortRows(sample, ordering)[BOUND_RANK]!;
  const { column } = ordering;
  // Skipping goes through the cells of all rows, which pays only if many of them are wanted.
  const skip = rows.length > column.length / 4 ? skipPast(bound, ordering) : undefined;
  const sorted = sortRows(column.select(rows, mayPrecede(bound, ordering), skip), ordering);
  // Past the bound, rows may be missing.
  return sorted.slice(0, sorted.indexOf(bound) + 1);
}
