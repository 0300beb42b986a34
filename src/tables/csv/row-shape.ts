/** Cells in column order, or an object keyed by column name. */
export type Row = readonly unknown[] | object;

/** Lines rows up with a table's columns, and refuses those that would lose a value on the way. */
export class RowShape {
  readonly columns: readonly string[];
  readonly #names: ReadonlySet<string>;
  readonly #inferred: boolean;
  #matched = false;
  #otherKey?: string;

  /** Without `columns`, they are the keys of the first row. */
  constructor(columns: readonly string[] | undefined, first: Row = {}) {
    if (!columns && Array.isArray(first)) throw new TypeError('columns is required when rows are arrays');
    this.#inferred = !columns;
    this.columns = columns ?? Object.keys(first);
    this.#names = new Set(this.columns);
  }

  cells(row: unknown): readonly unknown[] {
    const width = this.columns.length;
    if (width === 0) throw new TypeError('the table has no columns');
    if (!Array.isArray(row)) return this.#pick(row);
    this.#matched = true;
    if (row.length > width) throw new TypeError(`it has ${row.length} cells for ${width} columns`);
    return row.length === width ? row : this.columns.map((_, column): unknown => row[column]);
  }

  /** One row may lack every column. When all do, the columns are misnamed and the file would be blank. */
  requireMatch(): void {
    if (this.#matched || this.#otherKey === undefined) return;
    throw new TypeError(`No row has any of the columns. Rows have keys such as ${JSON.stringify(this.#otherKey)}`);
  }

  #pick(row: unknown): unknown[] {
    if (typeof row !== 'object' || row === null || Symbol.iterator in row || row instanceof Promise) {
      throw new TypeError('it is neither an array nor an object keyed by column');
    }
    if (this.#names.size < this.columns.length) throw new TypeError('columns that share a name need array rows');
    const stray = this.#inferred ? Object.keys(row).find((key) => !this.#names.has(key)) : undefined;
    if (stray !== undefined) throw new TypeError(`it has a key "${stray}" that the first row lacks; pass columns`);
    this.#matched ||= this.columns.some((name) => name in row);
    if (!this.#matched) this.#otherKey ??= Object.keys(row)[0];
    // Getters of a class count as cells; `constructor` and its kin do not.
    return this.columns.map((name) =>
      name in Object.prototype && !Object.hasOwn(row, name) ? undefined : (row as Record<string, unknown>)[name],
    );
  }
}
