// What the chat store needs of PostgreSQL, from `pg` or from PGlite.
import { loadPg } from '../../load-pg.js';

const CHANNEL = 'agent_interface_chats';
const CONNECT_TIMEOUT_MS = 5000;
const QUERY_TIMEOUT_MS = 30_000;
const LISTEN_AGAIN_MS = 1000;
/** Classes of SQLSTATE: connection, rollback, resources, shutdown, and a standby that takes no writes. */
const PASSING_STATE = /^(08|40|53|57|25006)/;

interface Queryable {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
}

/** The part of a `PGlite` that is used. */
export interface PgliteLike extends Queryable {
  readonly closed: boolean;
  transaction<Result>(work: (transaction: Queryable) => Promise<Result>): Promise<Result>;
  listen(channel: string, listener: (payload: string) => void): Promise<() => Promise<void>>;
}

/** The part of a `Pool` of `pg` that is used. */
export interface PoolLike extends Queryable {
  readonly options: object;
  readonly ending: boolean;
  connect(): Promise<PoolClient>;
}

interface PoolClient extends Queryable {
  on(event: 'error', listener: () => void): unknown;
  off(event: 'error', listener: () => void): unknown;
  release(destroy?: boolean): void;
}

export type Query = <Row>(text: string, values?: unknown[]) => Promise<Row[]>;

export interface Database {
  /** Whether other processes can be using it. */
  readonly isShared: boolean;
  /** Whether its owner has closed it for good. */
  readonly isClosed: boolean;
  query: Query;
  transaction<Result>(work: (query: Query) => Promise<Result>): Promise<Result>;
  /** Notices may be missed while the connection is down. */
  listen(listener: (payload: string) => void): Promise<void>;
  /** Closes what was opened here, and leaves open what the host passed in. */
  close(): Promise<void>;
}

/** The database cannot be used just now. */
export class OutageError extends Error {
  override readonly name = 'OutageError';

  constructor(cause: unknown) {
    super('The chat database cannot be reached.', { cause });
  }
}

/** SQL that sends `payload`, an expression, to every node when its transaction commits. */
export const notifySql = (payload: string): string => `pg_notify('${CHANNEL}', ${payload})`;

const queryOn =
  (target: Queryable): Query =>
  async <Row>(text: string, values?: unknown[]) =>
    (await target.query(text, values).catch(classify)).rows as Row[];

/** An error without a `severity` is not PostgreSQL's answer, so the statement never reached it or the answer was lost. */
function classify(error: unknown): never {
  const { severity, code = '' } = error as { severity?: string; code?: string };
  throw severity === undefined || PASSING_STATE.test(code) ? new OutageError(error) : error;
}

export function openDatabase(database: string | PoolLike | PgliteLike): Promise<Database> {
  if (typeof database === 'string') return overUrl(database);
  return Promise.resolve('transaction' in database ? overPglite(database) : overPool(database));
}

function overPglite(pglite: PgliteLike): Database {
  let unlisten: (() => Promise<void>) | undefined;
  return {
    isShared: false,
    get isClosed() {
      return pglite.closed;
    },
    query: queryOn(pglite),
    transaction: (work) => pglite.transaction((transaction) => work(queryOn(transaction))),
    async listen(listener) {
      unlisten ??= await pglite.listen(CHANNEL, listener);
    },
    async close() {
      if (!pglite.closed) await unlisten?.();
    },
  };
}

async function overUrl(connectionString: string): Promise<Database> {
  const pg = await loadPg('postgresChats');
  const pool = new pg.Pool({
    connectionString,
    fallback_application_name: 'agent-interface',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
    keepAlive: true,
    allowExitOnIdle: true,
  });
  // An idle connection that breaks would end the process. The pool replaces it.
  pool.on('error', () => undefined);
  return overPool(pool, () => pool.end());
}

function overPool(pool: PoolLike, endPool?: () => Promise<void>): Database {
  let listening: Promise<() => Promise<void>> | undefined;
  return {
    isShared: true,
    get isClosed() {
      return pool.ending;
    },
    query: queryOn(pool),

    async transaction(work) {
      const client = await pool.connect().catch(classify);
      const query = queryOn(client);
      let isBroken = false;
      const noteBreak = () => (isBroken = true);
      client.on('error', noteBreak);
      try {
        await query('begin isolation level read committed');
        const result = await work(query);
        await query('commit');
        return result;
      } catch (error) {
        if (error instanceof OutageError) noteBreak();
        else await query('rollback').catch(noteBreak);
        throw error;
      } finally {
        client.off('error', noteBreak);
        client.release(isBroken);
      }
    },

    async listen(listener) {
      await (listening ??= keepListening(pool, listener));
    },

    async close() {
      const stopListening = await listening;
      await stopListening?.();
      await endPool?.();
    },
  };
}

/** On a connection of its own, so that it takes none of the pool's. Resolves to a function that stops it. */
async function keepListening(pool: PoolLike, listener: (payload: string) => void): Promise<() => Promise<void>> {
  const pg = await loadPg('postgresChats');
  let client: InstanceType<typeof pg.Client> | undefined;
  let isStopped = false;

  async function connect(): Promise<void> {
    if (isStopped || pool.ending) return;
    const own = (client = new pg.Client(pool.options));
    own.on('error', () => void own.end());
    own.on('notification', ({ payload = '' }) => listener(payload));
    own.once('end', () => setTimeout(() => void connect(), LISTEN_AGAIN_MS).unref());
    try {
      await own.connect();
      await own.query(`listen ${CHANNEL}`);
      holdProcess(own, false);
    } catch {
      // Queries report the outage.
      await own.end();
    }
  }

  await connect();
  return async () => {
    isStopped = true;
    holdProcess(client, true);
    await client?.end();
  };
}

/** pg's types lack these two methods. */
function holdProcess(client: unknown, holds: boolean): void {
  (client as { ref(): void; unref(): void } | undefined)?.[holds ? 'ref' : 'unref']();
}
