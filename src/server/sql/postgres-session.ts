import type { ClientConfig } from 'pg';
import { ToolError } from '../../tools/tool-error.js';
import { connect, type Link } from './postgres-connection.js';
import { OUTPUT_SETTINGS } from './postgres-values.js';

interface Facts {
  pid: number;
  startedAt: string;
  isSuperuser: boolean;
  canHideSql: boolean;
  statementTimeoutMs: number;
}

// A session can switch to any role that its own is a member of.
const FACTS = `
  SELECT pg_backend_pid() AS pid, now()::text AS "startedAt",
    EXISTS (SELECT FROM pg_roles WHERE rolsuper AND pg_has_role(session_user, oid, 'MEMBER')) AS "isSuperuser",
    has_function_privilege('set_config(text, text, boolean)', 'EXECUTE') AND EXISTS (
      SELECT FROM pg_language WHERE lanname = 'plpgsql' AND has_language_privilege(oid, 'USAGE')
    ) AS "canHideSql",
    (1000 * extract(epoch FROM current_setting('statement_timeout')::interval))::int AS "statementTimeoutMs"`;

export const CURSOR = 'result';
/** PostgreSQL allows nothing but a query after this. */
const DECLARE = `DECLARE ${CURSOR} NO SCROLL CURSOR FOR `;

// `EXECUTE` would run several statements. `OPEN` refuses them, and runs nothing until it is fetched from.
const DECLARE_FROM_SETTING = `
  DO $$
  DECLARE
    declaration text := '${DECLARE}' || current_setting('agent_interface.sql');
    single refcursor;
  BEGIN
    OPEN single FOR EXECUTE 'EXPLAIN ' || declaration;
    CLOSE single;
    EXECUTE declaration;
  END $$`;

const STOP_TIMEOUT_MS = 10_000;

/** One query's own connection, in a read-only transaction that is never committed. */
export class Session {
  /** Set once the database has nothing left to do, so that closing the connection is enough. */
  idle = false;

  readonly #config: ClientConfig;
  #facts?: Facts;

  constructor(
    readonly link: Link,
    config: ClientConfig,
  ) {
    this.#config = config;
  }

  /** The role's `statement_timeout`, or 0. */
  get timeoutMs(): number {
    return this.#facts?.statementTimeoutMs ?? 0;
  }

  async begin(allowSuperuser: boolean): Promise<void> {
    const { client } = this.link;
    await client.query(`BEGIN READ ONLY; SET LOCAL cursor_tuple_fraction = 1; ${OUTPUT_SETTINGS}; SAVEPOINT optional`);
    // Has the database look for a closed connection while it computes. Not before PostgreSQL 14, nor on Windows.
    await client
      .query('SET LOCAL client_connection_check_interval = 250; RELEASE optional')
      .catch(() => client.query('ROLLBACK TO optional; RELEASE optional'));
    [this.#facts] = (await client.query<Facts>(FACTS)).rows;
    if (this.#facts?.isSuperuser && !allowSuperuser) {
      throw new ToolError('The server connects with the rights of a PostgreSQL superuser. It needs a read-only role.');
    }
  }

  /** Sends the SQL as a parameter, which neither `pg_stat_activity` nor `pg_stat_statements` shows to others. */
  async declare(sql: string): Promise<void> {
    const { client } = this.link;
    if (this.#facts?.canHideSql) {
      await client.query(`SELECT FROM set_config('agent_interface.sql', $1, true)`, [sql]);
      await client.query(DECLARE_FROM_SETTING);
    } else {
      // The extended protocol takes only one statement.
      const declaration = { text: DECLARE + sql, queryMode: 'extended' };
      await client.query(declaration);
    }
  }

  /** Closes the connection and ends what runs on it. Never rejects. */
  async close(): Promise<void> {
    const { client, socket } = this.link;
    if (this.idle) {
      await closeGently(this.link);
      return;
    }
    socket.destroy();
    await client.end();
    // A failure leaves the query to the database's own check, and there is no caller left to tell.
    if (this.#facts) await this.#terminate(this.#facts).catch(() => undefined);
  }

  /** Works through a pooler too. The start time makes sure that the process still runs this very transaction. */
  async #terminate({ pid, startedAt }: Facts): Promise<void> {
    const signal = AbortSignal.timeout(STOP_TIMEOUT_MS);
    const link = await connect(this.#config, signal);
    signal.addEventListener('abort', () => link.socket.destroy());
    const terminate = 'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = $1 AND xact_start = $2';
    await link.client.query(terminate, [pid, startedAt]).finally(() => closeGently(link));
  }
}

/** Says goodbye, which keeps the database's log clean, but does not wait for ever on a dead network. */
async function closeGently({ client, socket }: Link): Promise<void> {
  const timer = setTimeout(() => socket.destroy(), STOP_TIMEOUT_MS);
  socket.release();
  await client.end();
  clearTimeout(timer);
}
