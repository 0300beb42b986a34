import type { ColumnTypes } from '../../tables/types/column-type.js';

export interface QueryContext {
  /** What `authorize` returned for the caller. */
  scope: string;
  /** Aborts when the call is over, however it ended. The source then stops the query and frees what it holds. */
  signal: AbortSignal;
}

export interface QueryResult {
  /** May repeat a name. */
  columns: string[];
  /** What each column holds. Without it, readers infer the types from the cells. */
  columnTypes?: ColumnTypes;
  /** Rows in the order of `columns`, read from the database no faster than they are taken. */
  batches: AsyncIterable<unknown[][]>;
}

/** A database that `sqlTool` can query. It must itself refuse writes and a second statement. */
export interface RowSource {
  /** Tells the model which SQL to write, such as "PostgreSQL". */
  dialect: string;
  /** A mistake in the SQL is a `ToolError`, thrown here or from `batches`. */
  query(sql: string, context: QueryContext): Promise<QueryResult>;
}
