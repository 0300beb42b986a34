// One node of a cluster, on real PostgreSQL and S3. Its tools wait for locks that the test holds.
import { once } from 'node:events';
import { createServer } from 'node:http';
import pg from 'pg';
import { chatHandler, nodeListener, postgresChats, s3Store } from '../../../src/server/index.ts';
import { tableResult } from '../../../src/tools/index.ts';
import { scriptedAgent, scriptedStream, tool, toolCall } from '../../support/agent.js';

const { DATABASE_URL, S3_ENDPOINT, S3_BUCKET, S3_REGION, S3_ACCESS_KEY_ID, S3_SECRET_ACCESS_KEY } = process.env;
const credentials = { accessKeyId: S3_ACCESS_KEY_ID, secretAccessKey: S3_SECRET_ACCESS_KEY };
const store = s3Store({ endpoint: S3_ENDPOINT, bucket: S3_BUCKET, region: S3_REGION, credentials, prefix: 'cluster' });
const pool = new pg.Pool({ connectionString: DATABASE_URL });

async function begin(name) {
  await pool.query('insert into tool_runs values ($1, $2)', [name, process.pid]);
  await pool.query('select pg_advisory_xact_lock(hashtext($1))', [name]);
}

const toolsOf = (scope) => [
  tool('query', async (_, signal) => {
    await begin('query');
    const { rows } = await pool.query('select n, md5(n::text) as digest from generate_series(1, 200000) n');
    return tableResult({
      store,
      scope,
      tool: 'query',
      fileName: 'digests.csv',
      columns: ['n', 'digest'],
      rows,
      signal,
    });
  }),
  tool('send_mail', () => begin('send_mail').then(() => 'Sent')),
];

function streamFn(model, context, options) {
  const { role, toolName, content } = context.messages.at(-1);
  const afterTool = toolName === 'query' ? toolCall('send_mail') : `I was told: ${content[0].text}`;
  return scriptedStream([role === 'user' ? toolCall('query') : afterTool])(model, context, options);
}

const chats = postgresChats({ database: DATABASE_URL });
const handler = chatHandler({
  authorize: (request) => request.headers.get('x-user'),
  chats,
  store,
  createAgent: ({ scope }) => scriptedAgent({ streamFn, tools: toolsOf(scope) }),
  approveTools: ['send_mail'],
});
const server = createServer(nodeListener(handler)).listen(0, '127.0.0.1');
await once(server, 'listening');

process.once('SIGTERM', async () => {
  server.close();
  await handler.drain();
  await Promise.all([chats.close(), pool.end()]);
});
process.send(`http://127.0.0.1:${server.address().port}`, () => process.disconnect());
