// What a server spends on agents' replies: against the AI SDK, with 1,000 runs at once, and as replies and chats grow.
import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { PGlite } from '@electric-sql/pglite';
import { createParser } from 'eventsource-parser';
import pg from 'pg';
import { startPostgres } from '../../services/postgres.mjs';
import { assistant, user } from '../../support/agent.js';
import { median, printTable, runs, wanted } from '../lib/report.js';
import { startModel, tokenAt } from './server-agent/model.js';

const folder = mkdtempSync(join(tmpdir(), 'server-agent-bench-'));
// Making a new database takes more memory than using one.
await (await PGlite.create(folder)).close();
const model = await startModel();
const postgres = await startPostgres();

const SERVERS = {
  'Bare pi, nothing stored or streamed': ['pi'],
  'AI SDK, nothing stored': ['ai-sdk'],
  'chatHandler on PostgreSQL': ['ours', postgres.env.DATABASE_URL],
  'chatHandler on PGlite': ['ours', folder],
};
const OURS = Object.keys(SERVERS).slice(2);

async function call(port, route, scope, body) {
  const headers = { 'x-user': scope, 'content-type': 'application/json' };
  const options = { host: '127.0.0.1', port, path: `/${route}`, method: body ? 'POST' : 'GET', headers };
  const [response] = await once(request(options).end(body), 'response');
  if (response.statusCode !== 200) throw new Error(`${response.statusCode} ${await text(response)}`);
  return response.setEncoding('utf8');
}

/** Reads a stream's text, up to its end or the event that `isLast`. */
async function readReply(response, isLast = () => false) {
  const read = { reply: '', bytes: 0, isOver: false };
  const parser = createParser({
    onEvent({ data }) {
      const event = data === '[DONE]' ? {} : JSON.parse(data);
      read.reply += event.delta ?? '';
      read.isOver ||= isLast(event);
    },
  });
  for await (const chunk of response) {
    read.bytes += chunk.length;
    parser.feed(chunk);
    if (read.isOver) break;
  }
  return read;
}

/** Each makes a chat ready, and resolves to the function that asks in it. */
const CLIENTS = {
  pi: (port) => async (prompt) => ({ reply: await text(await call(port, '', '', prompt)), bytes: 0 }),
  'ai-sdk': (port) => async (prompt) => readReply(await call(port, '', '', prompt)),
  async ours(port, earlier) {
    const scope = randomUUID();
    const post = async (route, body) => JSON.parse(await text(await call(port, route, scope, JSON.stringify(body))));
    const messages = Array.from({ length: earlier }, (_, at) => (at % 2 ? assistant : user)(`Message ${at}`));
    const id = earlier > 0 ? (await post('import', messages)).id : (await post('create', {})).summary.id;
    return async (prompt) => {
      const events = await call(port, `events?id=${id}&from=${earlier}`, scope);
      const isEnd = ({ name, value }) => name === 'agent-interface.entry' && value.position > earlier;
      const send = { type: 'send', actionId: 'only', draft: { text: prompt } };
      return (await Promise.all([readReply(events, isEnd), post(`act?id=${id}`, send)]))[0];
    };
  },
};

/** Microseconds of CPU by process id, for PostgreSQL's processes. Only Linux tells. */
async function databaseCpu() {
  const client = new pg.Client(postgres.env.DATABASE_URL);
  await client.connect();
  const { rows } = await client.query('select pid from pg_stat_activity where pid <> pg_backend_pid()');
  await client.end();
  const used = new Map();
  for (const { pid } of rows) {
    try {
      used.set(pid, Number(readFileSync(`/proc/${pid}/schedstat`, 'utf8').split(' ')[0]) / 1000);
    } catch {
      // It has ended since.
    }
  }
  return used;
}

async function measure(name, { chats, tokens, rate, earlier = 0 }) {
  const [contestant, database = ''] = SERVERS[name];
  const entry = new URL('server-agent/server.js', import.meta.url);
  const server = fork(entry, [contestant, model.url, database], { execArgv: ['--import', 'tsx'] });
  try {
    const [port] = await once(server, 'message');
    const report = async () => (server.send('report'), await once(server, 'message'))[0];
    const prepare = (length, history) => Promise.all(Array.from({ length }, () => CLIENTS[contestant](port, history)));
    await Promise.all((await prepare(20, 0)).map((ask) => ask('500 0')));

    const askers = await prepare(chats, earlier);
    const [before, databaseBefore, start] = [await report(), await databaseCpu(), performance.now()];
    const outcomes = await Promise.allSettled(askers.map((ask) => ask(`${tokens} ${rate}`)));
    const seconds = (performance.now() - start) / 1000;
    const [after, databaseAfter] = [await report(), await databaseCpu()];

    const expected = Array.from({ length: tokens }, (_, index) => tokenAt(index)).join('');
    const errors = after.errors + outcomes.filter(({ value }) => value?.reply !== expected).length;
    if (errors > 0) process.exitCode = 1;
    const perToken = (amounts) => amounts.reduce((sum, amount) => sum + amount, 0) / (chats * tokens);
    return {
      cpu: perToken([after.cpu - before.cpu]),
      database: perToken([...databaseAfter].map(([pid, used]) => used - (databaseBefore.get(pid) ?? 0))),
      bytes: perToken(outcomes.map(({ value }) => value?.bytes ?? 0)),
      peak: after.peak,
      seconds,
      errors,
    };
  } finally {
    server.disconnect();
    await once(server, 'exit');
  }
}

async function rowOf(name, load, label = name) {
  const results = [];
  for (let run = 0; run < runs; run++) results.push(await measure(name, load));
  const typical = (figure) => median(results.map((result) => result[figure]));
  return [
    label,
    `${typical('cpu').toFixed(0)} µs`,
    name.endsWith('PostgreSQL') ? `${typical('database').toFixed(0)} µs` : '',
    typical('bytes').toFixed(0),
    `${(typical('peak') / 1e6).toFixed(0)} MB`,
    `${typical('seconds').toFixed(1)} s`,
    results.reduce((sum, { errors }) => sum + errors, 0),
  ];
}

async function table(scenario, title, cases) {
  if (!wanted(scenario)) return;
  const rows = [];
  for (const each of cases) rows.push(await rowOf(...each));
  printTable(title, ['', 'CPU per token', 'In PostgreSQL', 'Bytes per token', 'Peak memory', 'Time', 'Errors'], rows);
}

try {
  const all = (load) => Object.keys(SERVERS).map((name) => [name, load]);
  await table('cpu-fast', '200 runs at once, 1,000 tokens at full speed', all({ chats: 200, tokens: 1000, rate: 0 }));
  await table('cpu-paced', '200 runs at once, 500 tokens at 50 a second', all({ chats: 200, tokens: 500, rate: 50 }));
  await table(
    'crowd',
    '1,000 runs at once, 200 tokens at 10 a second',
    [Object.keys(SERVERS)[0], ...OURS].map((name) => [name, { chats: 1000, tokens: 200, rate: 10 }]),
  );
  await table('length', 'Replies and chats of growing length, on PostgreSQL', [
    [OURS[0], { chats: 4, tokens: 25_000, rate: 0 }, 'Replies of 25,000 tokens'],
    [OURS[0], { chats: 4, tokens: 100_000, rate: 0 }, 'Replies of 100,000 tokens'],
    [OURS[0], { chats: 4, tokens: 25_000, rate: 0, earlier: 5000 }, 'Replies of 25,000 tokens, after 5,000 messages'],
  ]);
} finally {
  model.close();
  postgres.stop();
  rmSync(folder, { recursive: true, force: true });
}
