import { connect } from 'node:net';
import type { Client, DatabaseError } from 'pg';
import { requireCount } from '../../shared/checks.js';
import { ToolError } from '../../tools/tool-error.js';
import { loadPg } from '../load-pg.js';
import { CursorReader } from './postgres-cursor.js';
import { OUTPUT_SETTINGS } from './postgres-values.js';
import type { QueryContext, QueryResult, RowSource } from './row-source.js';

/** A connection URL, or the options of a `pg.Client`. */
export type PostgresConnection = string | object;

export interface PostgresSourceOptions {
  /** A function can give each scope its own role or database. */
  connection: PostgresConnection | ((scope: string) => PostgresConnection | Promise<PostgresConnection>);
  /** How many queries this process may run at once. One more is refused, not kept waiting. 20 by default. */
  maxQueries?: number;
  /** A superuser's SELECT can read and write the server's files, so such a role is refused unless this is set. */
  allowSuperuser?: boolean;
}

const CANCEL_REQUEST_CODE = 80877102;
const CONNECT_TIMEOUT_MS = 10_000;

/**
 * Runs each query through a cursor in a read-only transaction that is never committed.
 * Each has a connection of its own, so no setting or lock that one caller's SQL leaves behind can reach another.
 */
export function postgresSource(options: PostgresSourceOptions): RowSource {
  const { connection, maxQueries = 20, allowSuperuser = false } = options;
  requireCount('maxQueries', maxQueries, 1);
  if (!connection) throw new TypeError('postgresSource needs a `connection`: a URL or the options of a pg.Client.');
  let running = 0;
  return {
    dialect: 'PostgreSQL',
    async query(sql, context) {
      context.signal.throwIfAborted();
      if (sql.includes('\0')) throw new ToolError('SQL cannot contain a NUL character.');
      if (running >= maxQueries) throw new ToolError('The database is busy with other queries. Try again shortly.');
      running++;
      context.signal.addEventListener('abort', () => running--, { once: true });
      const client = await open(connection, context);
      if (!allowSuperuser) await refuseSuperuser(client);
      return read(client, sql).catch(rethrowForModel);
    },
  };
}

async function open(connection: PostgresSourceOptions['connection'], { scope, signal }: QueryContext): Promise<Client> {
  const pg = await loadPg('postgresSource');
  const target = typeof connection === 'function' ? ((await connection(scope)) as PostgresConnection) : connection;
  signal.throwIfAborted();
  const client = new pg.Client({
    fallback_application_name: 'agent-interface',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    ...(typeof target === 'string' ? { connectionString: target } : target),
  });
  // The running query is given the same error. Without a listener it would also end the process.
  client.on('error', () => undefined);
  await client.connect();

  const close = () => {
    cancel(client);
    void client.end();
  };
  if (signal.aborted) close();
  else signal.addEventListener('abort', close, { once: true });
  return client;
}

async function refuseSuperuser(client: Client): Promise<void> {
  // A SELECT can switch to any role that its own is a member of.
  const { rowCount } = await client.query(
    `SELECT FROM pg_catalog.pg_roles WHERE rolsuper AND pg_catalog.pg_has_role(session_user, oid, 'MEMBER')`,
  );
  if (rowCount) {
    throw new ToolError('The server connects with the rights of a PostgreSQL superuser. It needs a read-only role.');
  }
}

async function read(client: Client, sql: string): Promise<QueryResult> {
  await client.query(`BEGIN READ ONLY; SET LOCAL cursor_tuple_fraction = 1; ${OUTPUT_SETTINGS}`);
  const reader = client.query(new CursorReader(sql));
  async function* batches() {
    try {
      yield* reader.batches();
    } catch (error) {
      rethrowForModel(error);
    }
  }
  return { columns: await reader.columns(), batches: batches() };
}

/**
 * A server does not notice a closed connection while it computes, so it is sent the protocol's cancel request.
 * Unlike `pg_cancel_backend`, that needs no free connection slot and no privilege. `pg` has no public call for it.
 */
function cancel(client: Client): void {
  const { host, port, processID, secretKey, readyForQuery } = client as Client & {
    processID: number;
    secretKey: number;
    readyForQuery: boolean;
  };
  if (readyForQuery) return;
  const request = Buffer.alloc(16);
  [request.length, CANCEL_REQUEST_CODE, processID, secretKey].forEach((word, at) => request.writeInt32BE(word, at * 4));
  const socket = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host);
  socket.setTimeout(CONNECT_TIMEOUT_MS, () => socket.destroy());
  socket.on('error', () => undefined).end(request);
}

/** What the database says about the SQL is for the model. A failing network is not. */
function rethrowForModel(error: unknown): never {
  const { severity, code, message, detail, hint } = error as DatabaseError;
  if (!severity) throw error;
  const rule = code === '42601' ? 'Send exactly one read-only query: SELECT, WITH, VALUES or TABLE.' : undefined;
  throw new ToolError([message, detail, hint ?? rule].filter(Boolean).join('\n'), { cause: error });
}
