// One confined query, on either engine.
import { MAX_CELL_LENGTH } from '../csv/cell-limit.js';
import type { ColumnTypes } from '../types/column-type.js';
import { asSubquery, lockDown, pathAt, refuseOutsideReach } from './confine.js';
import { explain } from './explain.js';
import { EXACT_MACROS, exactFormOf, notExact } from './precision.js';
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

type Tables = ReadonlyMap<string, SqlFile & { path: string }>;

/**
 * Sets the database up, and gives the query in a form that cuts no decimals. Its columns' names, and any mistake in it,
 * come from the query as it was written.
 */
async function prepare(database: Database, sql: string, tables: Tables) {
  const files = [...tables.values()];
  const views = (isNarrow = false) =>
    [...tables].map(([name, file], at) => createView(name, pathAt(at), file, isNarrow));
  async function describe(setUp: string[], query: string) {
    const description = `SELECT column_name, column_type FROM (DESCRIBE FROM ${asSubquery(query)})`;
    return (await allRows(database.run([...setUp, description].join(';')))) as [string, string][];
  }
  const written = await describe([...lockDown(files.map(({ path }) => path)), ...views()], sql);

  const describedAs = (exact: typeof written) =>
    written.map(([name, writtenType], at) => ({ name, writtenType, sqlType: exact[at]?.[1] ?? writtenType }));

  const form = exactFormOf(sql);
  if (!form) return { exactSql: sql, described: describedAs(written) };
  const setUp = [...EXACT_MACROS, ...(form.needsNarrowTables ? views(true) : [])];
  const exact = await describe(setUp, form.sql).catch((error: unknown) => {
    throw notExact(error);
  });
  return { exactSql: form.sql, described: describedAs(exact) };
}

/** Rejects with a `QueryError`, here or from the batches. */
export async function select(database: Database, sql: string, tables: Tables): Promise<Selection> {
  const fail = (cause: unknown): never => {
    throw explain(cause, tables);
  };
  refuseOutsideReach(sql, database.tableFunctions);
  const files = [...tables.values()];
  const { exactSql, described } = await prepare(database, sql, tables).catch(fail);
  const rows = database.run(`SELECT ${AS_TEXT} FROM ${asSubquery(exactSql)}`);
  const nextBatch = async () => (await rows.next().catch(fail)).value;
  const first = (await nextBatch()) ?? [];

  const sampleOf = (at: number) => first.map((row) => row[at] ?? null);
  const columns = described.map(({ name, ...types }, at) => ({ name, ...resultColumn(types, sampleOf(at)) }));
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
