// One confined query, on either engine.
import { MAX_CELL_LENGTH } from '../csv/cell-limit.js';
import type { ColumnTypes } from '../types/column-type.js';
import { asSubquery, lockDown, pathAt, refuseOutsideReach } from './confine.js';
import { explain } from './explain.js';
import { sqlText } from './quote.js';
import { resultColumn, type Cell } from './results.js';
import type { SqlFile } from './tidy.js';
import { createView, sqlNamesOf } from './view.js';

/** A new, empty database. */
export interface Database {
  /** The names of its table functions. */
  tableFunctions: ReadonlySet<string>;
  /** Runs statements, and gives the last one's rows, which must be all text. No batch is empty. */
  run(sql: string): AsyncGenerator<Cell[][], void>;
}

export interface Selection {
  columns: string[];
  columnTypes: ColumnTypes;
  batches: AsyncIterable<Cell[][]>;
}

export async function allRows(batches: AsyncIterable<Cell[][]>): Promise<Cell[][]> {
  const all: Cell[][][] = [];
  for await (const batch of batches) all.push(batch);
  return all.flat();
}

const TOO_LONG = `A value may have ${MAX_CELL_LENGTH.toLocaleString('en')} characters. Ask for rows in its place.`;
const AS_TEXT = `if(length(COLUMNS(*)::VARCHAR) > ${MAX_CELL_LENGTH}, error(${sqlText(TOO_LONG)}), COLUMNS(*)::VARCHAR)`;

/** Rejects with a `QueryError`, here or from the batches. */
export async function select(
  database: Database,
  sql: string,
  tables: ReadonlyMap<string, SqlFile & { path: string }>,
): Promise<Selection> {
  const fail = (cause: unknown): never => {
    throw explain(cause, tables);
  };
  refuseOutsideReach(sql, database.tableFunctions);
  const files = [...tables.values()];
  const setUp = [
    ...lockDown(files.map(({ path }) => path)),
    ...[...tables].map(([name, file], at) => createView(name, pathAt(at), file)),
    `SELECT column_name, column_type FROM (DESCRIBE FROM ${asSubquery(sql)})`,
  ];
  const described = (await allRows(database.run(setUp.join(';'))).catch(fail)) as [string, string][];
  const rows = database.run(`SELECT ${AS_TEXT} FROM ${asSubquery(sql)}`);
  const nextBatch = async () => (await rows.next().catch(fail)).value;
  const first = (await nextBatch()) ?? [];

  const sampleOf = (at: number) => first.map((row) => row[at] ?? null);
  const columns = described.map(([name, type], at) => ({ name, ...resultColumn(type, sampleOf(at)) }));
  const ids = new Set(
    files.flatMap((file) => sqlNamesOf(file.names).filter((_, at) => file.columns[at]?.format.type === 'id')),
  );

  async function* batches() {
    for (let batch = first; batch.length > 0; batch = (await nextBatch()) ?? []) {
      for (const [at, { toCell }] of columns.entries()) {
        if (toCell) for (const row of batch) row[at] &&= toCell(row[at]);
      }
      yield batch;
    }
  }

  return {
    columns: columns.map(({ name }) => name),
    columnTypes: columns.map(({ name, type }) => (type === 'text' && ids.has(name) ? 'id' : type)),
    batches: batches(),
  };
}
