// A CSV file as a typed view. DuckDB is told every type, since it would guess days for months and doubles for money.
import { guardFormula } from '../csv/formula-guard.js';
import type { TableLayout } from '../csv/layout.js';
import type { ColumnFacts } from './column-facts.js';
import { NARROW_DIGITS, NARROW_PLACES, narrowType } from './narrow.js';
import { sqlName, sqlText } from './quote.js';
import type { SqlFile } from './tidy.js';

/** The most digits of a decimal in 64 bits, which DuckDB reads many times faster, and in 128. */
const [SHORT_DIGITS, MAX_DIGITS] = [18, 38];
const MIN_LINE_BYTES = 2_000_000;
/** The schema in which a table keeps its total row. */
export const WITH_TOTAL = 'with_total';

const OTHER_TYPES = {
  text: 'VARCHAR',
  id: 'VARCHAR',
  date: 'DATE',
  datetime: 'TIMESTAMP',
  time: 'TIME',
  duration: 'INTERVAL',
  boolean: 'BOOLEAN',
};

/** Decimals take 128 bits, so that their products do not overflow. */
export function sqlTypeOf({ format: { type }, digits, places }: ColumnFacts): string {
  if (type !== 'number' && type !== 'percent') return OTHER_TYPES[type];
  if (digits + places > MAX_DIGITS) return 'DOUBLE';
  if (places === 0) return digits > SHORT_DIGITS ? 'HUGEINT' : 'BIGINT';
  return digits <= NARROW_DIGITS && places <= NARROW_PLACES ? narrowType(places) : `DECIMAL(${MAX_DIGITS},${places})`;
}

function fieldTypeOf(facts: ColumnFacts): string {
  const type = sqlTypeOf(facts);
  const isShort = type.startsWith('DECIMAL') && facts.digits + facts.places <= SHORT_DIGITS;
  return isShort ? `DECIMAL(${SHORT_DIGITS},${facts.places})` : type;
}

/** A name for each column that SQL can tell from the others, which it does without regard to case. */
export function sqlNamesOf(names: readonly string[]): string[] {
  const wanted = names.map((name, at) => name.replace(/[\p{Cc}\s]+/gu, ' ').trim() || `column${at + 1}`);
  const reserved = new Set(wanted.map((name) => name.toLowerCase()));
  const counts = new Map<string, number>();
  return wanted.map((name) => {
    const key = name.toLowerCase();
    let count = (counts.get(key) ?? 0) + 1;
    while (count > 1 && reserved.has(`${key}_${count}`)) count++;
    counts.set(key, count);
    return count > 1 ? `${name}_${count}` : name;
  });
}

/** A table that `TableWriter` wrote, if DuckDB can read it as it is. */
export function asSqlFile({ facts, columns: names, delimiter, formulaGuard, index }: Omit<TableLayout, 'sizeBytes'>) {
  const isReadable = ({ isPlain, hasFormulas, hasApostrophes }: ColumnFacts) =>
    isPlain && !(formulaGuard && hasFormulas && hasApostrophes);
  // After a byte order mark, DuckDB overlooks that the first name is quoted.
  if (!facts?.columns.every(isReadable) || names.length === 0 || /["\r\n]/.test(names.join(''))) return undefined;
  const maxRowBytes = index.reduce((most, [, byte], at) => Math.max(most, byte - (index[at - 1]?.[1] ?? 0)), 0);
  return { ...facts, names, maxRowBytes, stored: { delimiter, formulaGuard } } satisfies SqlFile;
}

/** The fields that hold a column, with their types, and the expression that makes its value of them. */
function reading(facts: ColumnFacts, field: string, { stored }: SqlFile) {
  const type = fieldTypeOf(facts);
  if (!stored) {
    if (facts.format.type !== 'datetime') return { fields: [[field, type]], value: field };
    const fields = [
      [field, type],
      [`${field}_offset`, 'INTEGER'],
    ];
    return { fields, value: facts.offsets.length > 1 ? `${field} - to_minutes(${field}_offset)` : field };
  }
  const isGuarded = stored.formulaGuard && facts.hasFormulas;
  const nulls = facts.nullCells.map((cell) => sqlText(stored.formulaGuard ? guardFormula(cell) : cell));
  if (!isGuarded && nulls.length === 0) return { fields: [[field, type]], value: field };
  const text = isGuarded ? `if(starts_with(${field}, ''''), ${field}[2:], ${field})` : field;
  const value = nulls.length > 0 ? `if(${field} IN (${nulls.join()}), NULL, ${text})` : text;
  return { fields: [[field, 'VARCHAR']], value: `${value}::${type}` };
}

function selectFrom(path: string, file: SqlFile, isNarrow: boolean): string {
  const { stored, columns } = file;
  const names = sqlNamesOf(file.names);
  const fields = stored ? [] : [['blank', 'VARCHAR']];
  const values = columns.map((facts, at) => {
    const read = reading(facts, `c${at}`, file);
    fields.push(...read.fields);
    const value = `(${read.value})::${sqlTypeOf(facts)}`;
    return `${isNarrow ? `_narrow(${value})` : value} AS ${sqlName(names[at] as string)}`;
  });
  // A lone missing value is written `""`, unless its column was declared as text.
  const quotesNull = stored !== undefined && columns.length === 1 && columns[0]?.format.type !== 'text';
  const lineBytes = Math.max(MIN_LINE_BYTES, file.maxRowBytes + 2);
  return `SELECT ${values.join()} FROM read_csv(${path},
    columns = {${fields.map(([field, type]) => `${field}: '${type}'`).join()}},
    auto_detect = false, hive_partitioning = false, compression = 'none', header = ${Boolean(stored)},
    delim = ${sqlText(stored?.delimiter ?? ',')}, quote = '"', escape = '"', new_line = '\\r\\n',
    allow_quoted_nulls = ${quotesNull},
    max_line_size = ${lineBytes}, buffer_size = ${4 * lineBytes})`;
}

/**
 * `path` is an expression, and `isNarrow` makes even the longest numbers narrow.
 * A total row is left out, since it would double every sum.
 */
export function createView(name: string, path: string, file: SqlFile, isNarrow = false): string {
  const [view, rows] = [sqlName(name), selectFrom(path, file, isNarrow)];
  if (!file.totalRow) return `CREATE OR REPLACE VIEW ${view} AS ${rows}`;
  return `CREATE SCHEMA IF NOT EXISTS ${WITH_TOTAL};
    CREATE OR REPLACE VIEW ${WITH_TOTAL}.${view} AS ${rows};
    CREATE OR REPLACE VIEW ${view} AS ${rows} QUALIFY row_number() OVER () <> ${file.totalRow}`;
}
