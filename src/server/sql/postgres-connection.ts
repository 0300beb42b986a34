import type { Socket } from 'node:net';
import type { Client, ClientConfig, DatabaseError } from 'pg';
import { ToolError } from '../../tools/tool-error.js';
import { loadPg } from '../load-pg.js';
import { MeteredSocket } from './metered-socket.js';

export interface Link {
  client: Client;
  socket: MeteredSocket;
}

const CONNECT_TIMEOUT_MS = 10_000;
const TOO_MANY_CONNECTIONS = '53300';

/** Opens a connection, which `signal` can cut off until it is open. */
export async function connect(config: ClientConfig, signal: AbortSignal): Promise<Link> {
  const pg = await loadPg('postgresSource');
  signal.throwIfAborted();
  const socket = new MeteredSocket((typeof config.stream === 'function' ? config.stream() : config.stream) as Socket);
  const client = new pg.Client({
    fallback_application_name: 'agent-interface',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    ...config,
    // With `query_timeout`, pg keeps every row of a query and emits none of its errors.
    connectionString: config.connectionString?.replace(/(?<=[?&])query_timeout=[^&]*/g, ''),
    query_timeout: undefined,
    stream: () => socket,
  });
  // The running query is given the same error. Without a listener it would also end the process.
  client.on('error', () => undefined);
  client.on('notice', () => socket.messageEnded());

  const cutOff = () => socket.destroy();
  signal.addEventListener('abort', cutOff);
  try {
    await client.connect();
    return { client, socket };
  } catch (cause) {
    cutOff();
    if (!isFull(cause as DatabaseError)) throw cause;
    throw new ToolError('The database has too many connections. Try again shortly.', { cause });
  } finally {
    signal.removeEventListener('abort', cutOff);
  }
}

/** PgBouncer has no code of its own for this. */
const isFull = ({ code, message }: DatabaseError) =>
  code === TOO_MANY_CONNECTIONS || /no more connections allowed|client connections exceeded/.test(message);
