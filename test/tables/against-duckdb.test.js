// The explorer reads untidy text, DuckDB gets the clean values behind it, and both must give the same answers.
import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { DuckDBInstance } from '@duckdb/node-api';
import fc from 'fast-check';
import { explorerOf, queryOf } from '../support/explorer.js';

const instance = await DuckDBInstance.create(':memory:', { threads: '1' });
const connection = await instance.connect();
after(() => instance.closeSync());
const ask = async (sql) => (await connection.runAndReadAll(sql)).getRowsJS();

const inLanguage = (lang, options) => new Intl.NumberFormat(lang, options).format;
const euros = inLanguage('de', { style: 'currency', currency: 'EUR' });
const dollars = inLanguage('en', { style: 'currency', currency: 'USD' });
const accounting = inLanguage('en', { style: 'currency', currency: 'USD', currencySign: 'accounting' });
const AMOUNT_STYLES = [
  (amount) => amount.toFixed(2),
  inLanguage('en'),
  inLanguage('de'),
  inLanguage('fr'),
  inLanguage('de-CH'),
  euros,
  dollars,
  (amount) => (amount === 0 ? ' $-   ' : ` ${accounting(amount)} `),
  (amount) => `${amount}%`,
];
const dateStyle = (lang, options) =>
  new Intl.DateTimeFormat(lang, { timeZone: 'UTC', hour: 'numeric', minute: '2-digit', ...options }).format;
const NUMERIC = { year: 'numeric', month: 'numeric', day: 'numeric' };
const DATE_STYLES = [
  (time) => new Date(time).toISOString(),
  ...['en-US', 'en-GB', 'de', 'ja'].map((lang) => dateStyle(lang, NUMERIC)),
  ...['en-US', 'en-GB', 'de'].map((lang) => dateStyle(lang, { ...NUMERIC, month: 'short' })),
];

const amount = fc
  .oneof(fc.integer({ min: -3, max: 3 }), fc.integer({ min: -5e8, max: 5e8 }))
  .map((cents) => cents / 100);
const time = fc.integer({ min: 0, max: 700 * 24 * 4 }).map((step) => Date.UTC(2023, 5) + step * 900_000);
const MARKERS = ['', 'NA', 'N/A', 'NULL', '-', ' '];
const STRAYS = ['pending', '12 or so'];
const untidy = (value) => fc.oneof({ arbitrary: value, weight: 8 }, fc.constantFrom(...MARKERS, ...STRAYS));
const row = fc.tuple(fc.constantFrom('north', 'south', 'east', ''), untidy(amount), untidy(time));
/** Shows which mark is the decimal one, and which part is the day. */
const TELLING_ROW = ['north', 1234.56, Date.UTC(2024, 0, 25)];

const table = fc.record({
  rows: fc.array(row, { minLength: 30, maxLength: 120 }).map((rows) => [...rows, TELLING_ROW]),
  styles: fc.tuple(fc.constant(String), fc.constantFrom(...AMOUNT_STYLES), fc.constantFrom(...DATE_STYLES)),
  column: fc.constantFrom(1, 2),
  picks: fc.tuple(fc.nat(), fc.nat()),
  operator: fc.constantFrom('is', 'isNot', 'less', 'atMost', 'atLeast', 'greater', 'between', 'oneOf'),
  descending: fc.boolean(),
  aggregate: fc.constantFrom('sum', 'mean', 'min', 'max'),
  interval: fc.constantFrom('hour', 'day', 'week', 'month', 'quarter', 'year'),
});

const NAMES = ['region', 'amount', 'happened'];
const literal = (value, column) => {
  if (column === 0) return `'${value}'`;
  if (typeof value === 'string') return 'NULL';
  return column === 1 ? `${value}::DECIMAL(18,2)` : `epoch_ms(${value})`;
};
const conditionOf = (operator, name, [a, b]) =>
  ({
    is: `${name} = ${a}`,
    isNot: `${name} IS DISTINCT FROM ${a}`,
    less: `${name} < ${a}`,
    atMost: `${name} <= ${a}`,
    atLeast: `${name} >= ${a}`,
    greater: `${name} > ${a}`,
    between: `${name} BETWEEN least(${a}, ${b}) AND greatest(${a}, ${b})`,
    oneOf: `${name} IN (${a}, ${b})`,
  })[operator];

function assertSamePoints(points, expected) {
  const round = ([x, y]) => [x, Number(y.toPrecision(12))];
  assert.deepEqual(
    points.map(({ x, y }) => round([x, y])),
    expected.map(round),
  );
}

it('filters, sorts, profiles and charts untidy tables as DuckDB does their values', async () => {
  async function check({ rows, styles, column, picks, operator, descending, aggregate, interval }) {
    const write = (value, at) => (typeof value === 'string' ? value : styles[at](value));
    const explorer = explorerOf(
      NAMES,
      rows.map((cells) => cells.map(write)),
    );
    const tuples = rows.map((cells, place) => `(${place}, ${STRAYS.includes(cells[1])}, ${cells.map(literal)})`);
    await ask(`CREATE OR REPLACE TABLE t AS FROM (VALUES ${tuples}) v(place, stray, ${NAMES})`);

    const present = rows.map((cells) => cells[column]).filter((value) => typeof value === 'number');
    const bounds = picks.map((pick) => present[pick % present.length]);
    const typed = bounds.slice(0, ['between', 'oneOf'].includes(operator) ? 2 : 1);
    const filters = [{ column, operator, values: typed.map((value) => `${write(value, column)} `) }];
    const query = queryOf({ filters, sort: { column: 3 - column, descending } });
    const condition = conditionOf(
      operator,
      NAMES[column],
      bounds.map((value) => literal(value, column)),
    );
    const from = `FROM t WHERE (${condition})`;

    const sortedBy = NAMES[3 - column];
    const places = async (more) => (await ask(`SELECT place ${from} AND ${more}`)).flat();
    const withValue = await places(`${sortedBy} NOTNULL ORDER BY ${sortedBy} ${descending ? 'DESC' : ''}, place`);
    const { positions } = explorer.rows(query, 0, Infinity);
    assert.deepEqual(positions.slice(0, withValue.length), withValue);
    assert.deepEqual(
      positions.slice(withValue.length).sort((a, b) => a - b),
      await places(`${sortedBy} ISNULL ORDER BY place`),
    );

    const [[missing, misfits, distinct, min, max, sum, median]] = await ask(`
      SELECT count(*) FILTER (amount ISNULL AND NOT stray)::INT, count(*) FILTER (stray)::INT, count(DISTINCT amount)::INT,
        min(amount)::DOUBLE, max(amount)::DOUBLE, sum(amount)::TEXT, median(amount::DECIMAL(18,3))::TEXT ${from}`);
    const cellOf = (value) => (value === null ? undefined : write(value, 1));
    const trimmed = (decimal) => decimal?.replace(/\.?0+$/, '');
    const profile = explorer.profile(query, 1);
    const expected = {
      missing,
      misfits,
      distinct,
      min: cellOf(min),
      max: cellOf(max),
      sum: trimmed(sum),
      median: trimmed(median),
    };
    for (const [name, value] of Object.entries(expected)) assert.equal(profile[name], value, name);

    const measure = `${aggregate}(amount)::DOUBLE`;
    const bars = explorer.chart(query, { kind: 'bar', x: 0, y: 1, aggregate }).points;
    assertSamePoints(
      bars.sort((a, b) => a.x.localeCompare(b.x)),
      await ask(`SELECT region, ${measure} ${from} AND amount NOTNULL GROUP BY 1 ORDER BY 1`),
    );
    const line = explorer.chart(query, { kind: 'line', x: 2, y: 1, aggregate, interval }).points;
    const sums = await ask(`
      SELECT epoch_ms(date_trunc('${interval}', happened))::DOUBLE, ${measure}
      ${from} AND amount NOTNULL AND happened NOTNULL GROUP BY 1 ORDER BY 1`);
    // The explorer also draws the empty intervals of a sum, at zero.
    assertSamePoints(
      line.filter(({ x, y }) => y !== 0 || sums.some(([start]) => start === x)),
      sums,
    );
  }
  await fc.assert(fc.asyncProperty(table, check), { seed: 12, numRuns: 120, endOnFailure: true });
});
