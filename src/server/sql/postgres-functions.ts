// A read-only transaction still lets any role write to the log and to large objects, end its role's other sessions,
// change the settings that row-level security reads, and run SQL from a string that does any of these.
import { randomBytes } from 'node:crypto';
import { ToolError } from '../../tools/tool-error.js';
import type { Session } from './postgres-session.js';

/** Volatile, but with no effect that outlasts the query, or refused by the read-only transaction itself. */
const HARMLESS = [
  'random(_normal)?|setseed|array_(sample|shuffle)|normal_rand|gen_(random_\\w+|salt)|uuid(v\\d|_generate_\\w+)',
  'clock_timestamp|timeofday|pg_sleep\\w*|pg_(try_)?advisory_\\w+|(next|set|curr|last)val|pg_sequence_last_value',
  'pg_\\w+_size|pg_partition_\\w+|pg_is_in_recovery|pg_blocking_pids|pg_(current|last)_\\w+_(lsn|timestamp)',
  'pg_xact_commit_timestamp|pg_stat_statements|lo_get|pgp_\\w+',
].join('|');

/** Marked as stable, yet they use up a transaction id or run SQL from a string. */
const NOT_STABLE = 'txid_current|pg_current_xact_id|crosstab\\d?|connectby|xpath_table';

// By what the catalogue says, so that the functions of later releases and of extensions are covered too.
const WITH_EFFECTS = `
  SELECT lower(proname) AS name FROM pg_proc JOIN pg_language ON pg_language.oid = prolang
  WHERE lower(proname) = ANY ($1) AND lanname IN ('internal', 'c')
    AND prorettype NOT IN ('trigger'::regtype, 'tsm_handler'::regtype)
    AND (provolatile = 'v' AND proname !~ '^(${HARMLESS})$' OR proname ~ '^(${NOT_STABLE})$')`;

const WORD = /[a-z_]\w*/gi;
/** Starts a name that may be spelt with escapes. */
const ESCAPED_NAME = /u&"/gi;

/**
 * Refuses SQL that calls a built-in or extension function with side effects. Whether such a name is called, or is only
 * in a string or a comment, is left to PostgreSQL's parser: the query must still be valid with the name misspelt.
 */
export async function refuseSideEffects(session: Session, sql: string): Promise<void> {
  const { client } = session.link;
  const words = new Set(sql.match(WORD)?.map((word) => word.toLowerCase()));
  const { rows } = await client.query<{ name: string }>(WITH_EFFECTS, [[...words]]);
  const names = new Set(rows.map(({ name }) => name));

  const mark = randomBytes(8).toString('hex');
  const misspelt = sql
    .replace(WORD, (word) => (names.has(word.toLowerCase()) ? word + mark : word))
    .replace(ESCAPED_NAME, `$&${mark}`);
  if (misspelt === sql) return;

  await client.query('SAVEPOINT trial');
  try {
    await session.declare(misspelt);
  } catch (cause) {
    const { message } = cause as Error;
    if (!message.includes(mark)) throw cause;
    const name = [...names].find((name) => message.toLowerCase().includes(name + mark)) ?? 'a name written as U&"…"';
    throw new ToolError(`A read-only query cannot use ${name}, which can have side effects.`);
  }
  await client.query('ROLLBACK TO trial; RELEASE trial');
}
