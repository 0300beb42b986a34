// Runs one query for embedded.ts, and sends a batch of rows each time the last one has been taken.
import { once } from 'node:events';
import { DuckDBTypeId, JsonDuckDBValueConverter, StatementType, type DuckDBValueConverter } from '@duckdb/node-api';
import type { ColumnType, ColumnTypes } from 'agent-interface/tools';
import { openDatabase } from './duckdb.js';

/** First the columns, then rows, then an empty answer; or an error at any point. */
export interface Answer {
  columns?: string[];
  columnTypes?: ColumnTypes;
  rows?: unknown[][];
  error?: string;
}

const LOCKED_DOWN = {
  access_mode: 'READ_ONLY',
  memory_limit: '1GB',
  temp_directory: '',
  enable_external_access: 'false',
  lock_configuration: 'true',
};

/** This process may fail for lack of memory, but the server that it answers must not. */
const MAX_ROW_LENGTH = 8_000_000;
const BATCH_LENGTH = 1_000_000;
const MAX_ERROR_LENGTH = 100_000;

const send = (answer: Answer) => process.send?.(answer);

const toCell: DuckDBValueConverter<unknown> = (value, type) => {
  if (value === null || typeof value === 'string') return value;
  switch (type.typeId) {
    case DuckDBTypeId.TIMESTAMP:
    case DuckDBTypeId.TIMESTAMP_S:
    case DuckDBTypeId.TIMESTAMP_MS:
    case DuckDBTypeId.TIMESTAMP_NS:
      return String(value).replace(' ', 'T');
    case DuckDBTypeId.TIMESTAMP_TZ:
      return String(value)
        .replace(' ', 'T')
        .replace(/[+-]\d\d$/, '$&:00');
    case DuckDBTypeId.INTERVAL:
      return String(value);
    default:
      return JsonDuckDBValueConverter(value, type, JsonDuckDBValueConverter);
  }
};

function columnTypeOf(typeId: DuckDBTypeId): ColumnType | null {
  const name = DuckDBTypeId[typeId];
  if (/^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL|BIGNUM)$/.test(name)) return 'number';
  if (name.startsWith('TIMESTAMP')) return 'datetime';
  if (name === 'DATE') return 'date';
  if (name === 'TIME') return 'time';
  if (name === 'BOOLEAN') return 'boolean';
  // An interval may count months, so only the cells can tell whether it is a duration.
  return name === 'INTERVAL' ? null : 'text';
}

const lengthOf = (cell: unknown) => (typeof cell === 'string' ? cell : JSON.stringify(cell)).length;

/** DuckDB gives 2,048 rows at a time, however long they are. */
function* smallBatches(rows: unknown[][]) {
  let batch: unknown[][] = [];
  let batchLength = 0;
  for (const row of rows) {
    const length = row.reduce((sum: number, cell) => sum + lengthOf(cell), 0);
    if (length > MAX_ROW_LENGTH) {
      throw new Error(`A row may hold ${MAX_ROW_LENGTH.toLocaleString('en')} characters. Ask for more, smaller rows.`);
    }
    batch.push(row);
    batchLength += length;
    if (batchLength < BATCH_LENGTH) continue;
    yield batch;
    batch = [];
    batchLength = 0;
  }
  if (batch.length > 0) yield batch;
}

// A plain exit would wait for the query.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
const [{ sql }] = (await once(process, 'message')) as [{ sql: string }];

try {
  const database = await openDatabase(String(process.argv[2]), LOCKED_DOWN);
  const statement = await (await database.connect()).prepare(sql);
  if (statement.statementType !== StatementType.SELECT) throw new Error('Only a SELECT can run here.');
  const result = await statement.stream();
  send({ columns: result.columnNames(), columnTypes: result.columnTypes().map(({ typeId }) => columnTypeOf(typeId)) });
  let taken: Promise<unknown> = Promise.resolve();
  for await (const chunk of result.yieldConvertedRows(toCell)) {
    for (const rows of smallBatches(chunk)) {
      await taken;
      taken = once(process, 'message');
      send({ rows });
    }
  }
  send({});
} catch (error) {
  send({ error: (error as Error).message.slice(0, MAX_ERROR_LENGTH) });
}
