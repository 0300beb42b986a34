import type { DatabaseError } from 'pg';
import { requireCount } from '../../shared/checks.js';
import { ToolError } from '../../tools/tool-error.js';
import { connect } from './postgres-connection.js';
import { readCursor } from './postgres-cursor.js';
import { refuseSideEffects } from './postgres-functions.js';
import { Session } from './postgres-session.js';
import type { QueryContext, RowSource } from './row-source.js';
import { Slots } from '../../tools/slots.js';

/** A connection URL, or the options of a `pg.Client`. */
export type PostgresConnection = string | object;

export interface PostgresSourceOptions {
  /** A function can give each scope its own role or database. */
  connection: PostgresConnection | ((scope: string) => PostgresConnection | Promise<PostgresConnection>);
  /** How many queries this process may run at once, of which one scope gets half at most. 20 by default. */
  maxQueries?: number;
  /** How long a query may wait for its turn. 10 seconds by default. */
  maxWaitMs?: number;
  /** A superuser's SELECT passes every grant and row-level policy, so such a role is refused unless this is set. */
  allowSuperuser?: boolean;
}

/** The codes of a syntax error, which any statement but a query is after DECLARE, and of a second statement. */
const NOT_ONE_QUERY = ['42601', '42P11'];
const RULE = 'Send exactly one read-only query (SELECT, WITH, VALUES or TABLE), never multiple commands.';

/**
 * Runs each query through a cursor in a read-only transaction that is never committed.
 * Each has a connection of its own, so no setting or lock that one caller's SQL leaves behind can reach another.
 */
export function postgresSource(options: PostgresSourceOptions): RowSource {
  const { connection, maxQueries = 20, maxWaitMs = 10_000, allowSuperuser = false } = options;
  requireCount('maxQueries', maxQueries, 1);
  requireCount('maxWaitMs', maxWaitMs);
  if (!connection) throw new TypeError('postgresSource needs a `connection`: a URL or the options of a pg.Client.');
  const slots = new Slots(maxQueries, maxWaitMs);

  /** The session and its slot last until `signal` aborts. */
  async function open({ scope, signal }: QueryContext): Promise<Session> {
    const freeSlot = await slots.take(scope, signal);
    try {
      const target = typeof connection === 'function' ? ((await connection(scope)) as PostgresConnection) : connection;
      const config = typeof target === 'string' ? { connectionString: target } : target;
      const session = new Session(await connect(config, signal), config);
      const close = () => void session.close().finally(freeSlot);
      if (signal.aborted) close();
      else signal.addEventListener('abort', close, { once: true });
      return session;
    } catch (error) {
      freeSlot();
      throw error;
    }
  }

  return {
    dialect: 'PostgreSQL',
    async query(sql, context) {
      if (sql.includes('\0')) throw new ToolError('SQL cannot contain a NUL character.');
      const session = await open(context);
      await session.begin(allowSuperuser);
      try {
        await refuseSideEffects(session, sql);
        await session.declare(sql);
        const result = await readCursor(session);
        return { ...result, batches: explainingErrors(result.batches) };
      } catch (error) {
        session.idle = isFromDatabase(error);
        rethrowForModel(error);
      }
    },
  };
}

async function* explainingErrors<Batch>(batches: AsyncIterable<Batch>) {
  try {
    yield* batches;
  } catch (error) {
    rethrowForModel(error);
  }
}

const isFromDatabase = (error: unknown): error is DatabaseError => error instanceof Error && 'severity' in error;

/** What the database says about the SQL is for the model. A failing network is not. */
function rethrowForModel(error: unknown): never {
  if (!isFromDatabase(error)) throw error;
  const { code = '', message, detail, hint } = error;
  const rule = NOT_ONE_QUERY.includes(code) ? RULE : undefined;
  throw new ToolError([message, detail, hint ?? rule].filter(Boolean).join('\n'), { cause: error });
}
