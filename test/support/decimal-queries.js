// Queries whose results need more decimals than their columns have. Python's `decimal` and `statistics` gave the answers.
export const DECIMAL_TABLE = {
  columns: ['price', 'rate', 'qty', 'day', 'name'],
  rows: [
    ['0.10', '1.005', 3, '2030-01-01', 'median(x'],
    ['497.62', '2.115', 1, '2030-01-02', 'b'],
    ['497.63', '0.075', 7, '2030-01-03', 'c'],
    ['12345678901.23', '0.001', 2, '2030-01-05', 'd'],
  ],
};

export const DECIMAL_ANSWERS = [
  ['SELECT median(price), sum(price), mad(price) FROM t', [['497.625', '12345679896.58', '248.765']]],
  ['SELECT MEDIAN /* ) */ (DISTINCT round(price, 2)) FILTER (qty > 2) FROM t', [['248.865']]],
  ['SELECT quantile_cont(price, 0.1), quantile_cont(price, 0.75) FROM t', [['149.356', '3086420098.53']]],
  ['SELECT percentile_cont(0.4) WITHIN GROUP (ORDER BY price DESC) FROM t', [['497.628']]],
  ['SELECT unnest(quantile_cont(price, [0.25, 0.5])) FROM t', [['373.24'], ['497.625']]],
  ['SELECT DISTINCT median(price) OVER (), median(sum(price)) OVER () FROM t GROUP BY price', [['497.625', '497.625']]],
  ["SELECT list_median(list(price)), list_aggregate(list(rate), 'mad') FROM t", [['497.625', '0.502']]],
  ["SELECT median(x::DECIMAL(9, 2)) FROM (VALUES ('0.10'), ('0.20')) AS median(x)", [['0.15']]],
  ["SELECT median(day), median(qty), 'median(x' = max(name) FROM t", [['2030-01-02T12:00:00', '2.5', 'true']]],
  ['SELECT sum(CASE WHEN qty > 2 THEN price * qty * 0.925 ELSE price * qty END) FROM t', [['24691361522.51175']]],
  ['SELECT coalesce(rate, price), greatest(rate, price), price FROM t WHERE qty = 3', [['1.005', '1.005', '0.10']]],
  ['SELECT sum(price) FROM t UNION ALL SELECT sum(rate) FROM t ORDER BY 1', [['3.196'], ['12345679896.58']]],
  ["SELECT if(qty = 3, price::VARCHAR, ''), price || ' EUR' FROM t WHERE qty = 3", [['0.10', '0.10 EUR']]],
  [
    'SELECT median(CASE WHEN qty < 7 THEN [price, 1][1] END -- )\n), mad(qty), mad(day) FROM t WHERE qty > 2',
    [['0.1', '2', '24:00:00']],
  ],
  [
    'SELECT 8444173783.793001::DOUBLE, 1234567890123.005::DOUBLE, 1 / 3',
    [['8444173783.793', '1234567890123.005', '0.3333333333333333']],
  ],
  ['SELECT price * 3 / 0.1, price / 8, price * rate * rate FROM t WHERE qty = 3', [['3', '0.0125', '0.1010025']]],
  ['SELECT CASE WHEN qty = 3 THEN price * rate * rate ELSE price END FROM t WHERE qty = 3', [['0.1010025']]],
  [
    "SELECT 'a' k, round(sum(price)) v, NULL FROM t UNION ALL (SELECT 'b', round(sum(rate), 3), max(day) FROM t) ORDER BY k",
    [
      ['a', '12345679897', ''],
      ['b', '3.196', '2030-01-05'],
    ],
  ],
  [
    'WITH s AS (FROM t WHERE qty = 3) SELECT price AS v FROM s UNION ALL BY NAME SELECT rate AS v FROM s ORDER BY v LIMIT 2;',
    [['0.100'], ['1.005']],
  ],
  ['SELECT v FROM (UNPIVOT t ON price, rate INTO NAME k VALUE v) WHERE qty = 3 ORDER BY v', [['0.100'], ['1.005']]],
  ['FROM (VALUES ((SELECT min(price) FROM t)), ((SELECT min(rate) FROM t))) ORDER BY 1', [['0.001'], ['0.100']]],
  ['SELECT price.median(), max([price, rate][2]) FROM t', [['497.625', '2.115']]],
  [
    'SELECT least(price, rate), greatest(sum(price), sum(rate)) FROM t WHERE qty = 7 GROUP BY least(price, rate)',
    [['0.075', '497.63']],
  ],
  [`SELECT ${'if(qty = 0, price, '.repeat(12)}rate${')'.repeat(12)} FROM t WHERE qty = 3`, [['1.005']]],
  [
    'SELECT v FROM (SELECT price v FROM t WHERE qty = 3) FULL JOIN (SELECT rate v FROM t WHERE qty = 3) USING (v) ORDER BY v',
    [['0.100'], ['1.005']],
  ],
  [
    'WITH a AS (SELECT sum(price) v FROM t), b AS (SELECT sum(rate) v FROM t) FROM a NATURAL FULL JOIN b ORDER BY v',
    [['3.196'], ['12345679896.58']],
  ],
  [
    'SELECT v FROM (UNPIVOT (SELECT sum(qty) a, sum(price) b, sum(rate) c FROM t) ON a, b, c INTO NAME k VALUE v) ORDER BY k',
    [['13.00'], ['12345679896.58'], ['3.196']],
  ],
  [
    'SELECT sum(qty) FROM t UNION ALL SELECT sum(price) FROM t UNION ALL SELECT sum(rate) FROM t ORDER BY 1',
    [['3.196'], ['13.00'], ['12345679896.58']],
  ],
  [
    'SELECT if(qty = 3, price * qty * rate * rate * rate, price * qty), lag(price, 1, rate) OVER () FROM t WHERE qty = 3',
    [['0.3045225375', '1.005']],
  ],
  [
    "SELECT unnest(list(price * qty) || [max(rate * qty)]), coalesce(NULL, {'v': max(rate * qty)}, {'v': sum(price)}).v FROM t WHERE qty = 3",
    [
      ['0.30', '3.015'],
      ['3.015', '3.015'],
    ],
  ],
  ['SELECT v FROM t, unnest([price * qty, rate]) AS u(v) WHERE qty = 3 ORDER BY v', [['0.30'], ['1.005']]],
  ['SELECT least(*COLUMNS(*)) FROM (SELECT sum(price), sum(rate) FROM t)', [['3.196']]],
  ['SELECT (sum(price), 1) = (sum(price) + min(rate), 1) FROM t', [['false']]],
  ['SELECT (price * qty).greatest(rate) FROM t WHERE qty = 3', [['1.005']]],
  [
    'SELECT list_reduce(list(rate), lambda a, b: a + b), list_min(list_transform(list(qty), lambda x: x * 0.5::DECIMAL(38, 1)) || [min(rate)]) FROM t',
    [['3.196', '0.001']],
  ],
  ['SELECT 1 AS rank, 4, least(sum(price), sum(rate)) FROM t GROUP BY 1, 2', [['1', '4', '3.196']]],
  ["SELECT count(*) FROM t WHERE name >= '0.104' AND price >= '0.104'::DOUBLE", [['3']]],
  ['SELECT round(coalesce(0.0000000000000000000000015, sum(price)) * 1e24, 9) FROM t', [['1.5']]],
  [`SELECT ${'coalesce(qty * '.repeat(12)}rate${', price * qty)'.repeat(12)} FROM t WHERE qty = 1`, [['2.115']]],
  [
    'WITH RECURSIVE r(n, v) AS (SELECT 0, 100.00 UNION ALL SELECT n + 1, round(v * 1.035, 2) FROM r WHERE n < 2) SELECT max(v) FROM r',
    [['107.12']],
  ],
  ['WITH RECURSIVE a AS (WITH r AS (SELECT 1 v UNION ALL SELECT 0.5) FROM r) SELECT sum(v) FROM a', [['1.5']]],
  ["SELECT 'EUR ' || CASE WHEN qty = 3 THEN price ELSE -price END FROM t WHERE qty = 3", [['EUR 0.10']]],
  [
    'SELECT v::VARCHAR FROM (SELECT min(price) v FROM t UNION ALL SELECT sum(price) FROM t) ORDER BY v',
    [['0.10'], ['12345679896.58']],
  ],
  // A column's text and its products are the same whatever else the query does.
  [
    "SELECT 'EUR ' || price, concat(price, '!'), coalesce(price, 0) || '', least(price, rate) FROM t WHERE qty = 3",
    [['EUR 0.10', '0.10!', '0.10', '0.100']],
  ],
  [
    "SELECT 'Sum ' || sum(price) FROM t UNION SELECT string_agg(price) FROM t WHERE qty = 3 ORDER BY 1",
    [['0.10'], ['Sum 12345679896.58']],
  ],
  ["SELECT qty FROM (SELECT price p, * FROM t) WHERE p::VARCHAR LIKE '%.10' AND coalesce(name, name) > ''", [['3']]],
  [
    'SELECT price * price * rate * rate * rate, if(qty > 1, qty, qty + 1) // 2 FROM t WHERE qty = 2',
    [['152415787532.2755800955129', '1']],
  ],
  // Casts and `round` give what they do in PostgreSQL.
  [
    'SELECT round((rate / 10)::numeric, 4), CAST(rate / 10 AS DECIMAL), t.price::numeric * qty::numeric FROM t WHERE qty = 3',
    [['0.1005', '0.1005', '0.30']],
  ],
  [
    'SELECT round(avg(rate)::numeric, 2), round(avg(rate), 2), avg(-rate)::DECIMAL(9, 2), round(avg(rate) * 100) FROM t WHERE qty = 3',
    [['1.01', '1.01', '-1.01', '101']],
  ],
  [
    "SELECT round(avg(price)::numeric, 2) || '%', round(1e14), round(1e6, 9) FROM t WHERE qty = 3",
    [['0.10%', '100000000000000', '1000000']],
  ],
  [
    'SELECT DISTINCT sum(price * rate) FILTER (qty > 0) OVER ()::numeric, sum(price) OVER ()::float, CAST(sum(price) OVER () AS REAL) FROM t',
    [['12346768.79028', '12345679896.58', '12345679896.58']],
  ],
  [
    "SELECT '0.12345'::numeric, TRY_CAST(name AS NUMERIC), .00005::numeric, 1e-5::numeric, rate::double precision::numeric, NULL::numeric FROM t WHERE qty = 3",
    [['0.12345', '', '0.00005', '0.00001', '1.005', '']],
  ],
  [`SELECT ${'('.repeat(12)}rate${' / 1)::numeric'.repeat(12)} FROM t WHERE qty = 3`, [['1.005']]],
  [
    'SELECT (SELECT round(avg(u.rate / t.qty)::numeric, 4) FROM t u WHERE u.day = t.day) FROM t WHERE qty = 2',
    [['0.0005']],
  ],
  [
    'WITH RECURSIVE r(n, v) AS (SELECT 0, 100::numeric UNION ALL SELECT n + 1, round(v * 1.035, 2) FROM r WHERE n < 2) SELECT max(v) FROM r',
    [['107.120']],
  ],
  [
    "SELECT price = '0.104', price >= '0.104', price <> '0.1', price NOT IN ('1', '0.104'), qty BETWEEN 0.5 AND '2.6', price::VARCHAR = '0.1', '0.' || qty = '0.30' FROM t WHERE qty = 3",
    [['false', 'false', 'false', 'true', 'false', 'false', 'false']],
  ],
  [
    "SELECT '0.104' = price, '0.104' <= t.price, '0.1' != price, '-0.104' < -price, '0.1' = price || '', '0.1' = '0.10', '3.0' = ANY([qty]) FROM t WHERE qty = 3",
    [['false', 'false', 'false', 'true', 'false', 'false', 'true']],
  ],
  ["SELECT '0.104' = (SELECT min(price) FROM t), '0.104' > min(price) FILTER (qty > 0) FROM t", [['false', 'true']]],
  [
    "SELECT greatest(sum(price), '0.104'), CASE WHEN qty = 3 THEN '0.104' ELSE sum(price) END, if(qty = 3, '0.50', name) FROM t WHERE qty = 3 GROUP BY qty, name",
    [['0.104', '0.104', '0.50']],
  ],
  ["FROM (VALUES (1 + 1, '0.50'))", [['2', '0.50']]],
  ['SELECT sum(price) IN [0.104], sum(price) IN [1, 0.1] FROM t WHERE qty = 3', [['false', 'true']]],
  ["FROM (PIVOT (SELECT price::VARCHAR p, qty FROM t) ON p IN ('0.10', '497.62') USING sum(qty))", [['3', '1']]],
  [
    'SELECT sum(t.price) FROM t UNION ALL SELECT sum(rate) FROM t ORDER BY sum(t.price)',
    [['3.196'], ['12345679896.58']],
  ],
  [
    `(SELECT t.qty AS name, t."name" qty FROM t) UNION SELECT 9, 'a' ORDER BY t.name DESC, t.qty LIMIT 2`,
    [
      ['3', 'median(x'],
      ['2', 'd'],
    ],
  ],
];

/** Queries that DuckDB alone would answer with decimals cut, and what their errors advise. */
export const DECIMAL_REFUSALS = [
  ['SELECT * FROM t UNION ALL SELECT * FROM t ORDER BY t.price', /names or positions/],
  [
    'WITH RECURSIVE r(n, v) AS (SELECT 0, 100 UNION ALL SELECT n + 1, v * 1.035 FROM r WHERE n < 2) FROM r',
    /Round the step/,
  ],
  ['WITH RECURSIVE a AS (SELECT 1), r AS (SELECT 1 v UNION ALL SELECT 0.5) FROM r', /Round the step/],
  ['SELECT list_reduce(list(rate), lambda a, b: a * b) FROM t', /Round the step/],
  ['SELECT least(price * price * price, rate * qty) FROM t', /Cast it to DOUBLE/],
  [
    'SELECT sum(qty) * 1000000000000000000 FROM t UNION SELECT sum(price) FROM t UNION SELECT sum(rate) FROM t',
    /Cast it to DOUBLE/,
  ],
];
