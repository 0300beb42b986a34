// Queries that Node and the page both run.

const QUERIES = [
  'FROM t',
  'SELECT sum(amount), count(amount), sum(plain), count(plain) FROM t',
  'SELECT date_trunc(\'month\', day) AS month, "城市", sum(amount), max(id) FROM t GROUP BY ALL ORDER BY ALL',
  'SELECT a.id, b.id, a.plain * b.amount, a.plain / b.plain FROM t a JOIN t b USING ("城市") ORDER BY ALL LIMIT 30',
  'SELECT max(seen) - min(seen), sum(epoch(took)), max(took), bool_or(paid), count(DISTINCT "城市_2") FROM t',
];

/** Stores a table, and gives each query's result: once from the store, and once from a back end that has only the file. */
export async function askAll({ queryTool, tableResult }, place, table) {
  const { id, sizeBytes } = (await tableResult({ ...place, ...table, tool: 'test' })).details.artifact;
  const source = {
    preview: async () => ({ columns: table.columns, columnTypes: table.columnTypes, rows: [], offset: 0 }),
    download: async () => ({ body: await place.store.read({ scope: place.scope, id }, { start: 0, end: sizeBytes }) }),
  };
  const answers = { stored: [], foreign: [] };
  for (const sql of QUERIES) {
    for (const [from, t] of Object.entries({ stored: id, foreign: 'file' })) {
      const tool = queryTool({ ...place, source, previewRows: 100, previewLength: 1e6 });
      const { artifact, rows, note } = JSON.parse((await tool.execute('call', { sql, tables: { t } })).content[0].text);
      answers[from].push({ sql, columnTypes: artifact.columnTypes, rows, note });
    }
  }
  return answers;
}
