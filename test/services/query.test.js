import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test } from 'node:test';
import { queryTool } from '../../src/duckdb/index.ts';
import { s3Store } from '../../src/server/index.ts';
import { tableResult } from '../../src/tools/index.ts';

const { S3_ENDPOINT, S3_BUCKET, S3_REGION, S3_ACCESS_KEY_ID, S3_SECRET_ACCESS_KEY } = process.env;
const credentials = { accessKeyId: S3_ACCESS_KEY_ID, secretAccessKey: S3_SECRET_ACCESS_KEY };
const connection = { endpoint: S3_ENDPOINT, bucket: S3_BUCKET, region: S3_REGION, credentials };

test('queries on S3 are exact, chain, and stay in their scope', async () => {
  const store = s3Store({ ...connection, prefix: `tests/${randomUUID()}/` });
  const query = (scope, sql, t) => queryTool({ store, scope }).execute('call', { sql, tables: { t } });
  const rowsOf = ({ content }) => JSON.parse(content[0].text).rows;
  const rows = Array.from({ length: 30_000 }, (_, at) => ({
    zip: `0042${at % 2}`,
    amount: at % 2 ? '$0.10' : '$0.20',
  }));
  rows.push({ zip: 'Total', amount: '$4,500.00' });
  const { id } = (await tableResult({ store, scope: 'ann', tool: 'orders', rows })).details.artifact;

  const sums = await query('ann', 'SELECT zip, sum(amount) AS amount FROM t GROUP BY zip ORDER BY zip', id);
  assert.deepEqual(rowsOf(sums), [
    ['00420', '3000.00'],
    ['00421', '1500.00'],
  ]);
  assert.deepEqual(rowsOf(await query('ann', 'SELECT sum(amount) FROM t', sums.details.artifact.id)), [['4500.00']]);
  await assert.rejects(query('bob', 'FROM t', id), /is no artifact/);
});
