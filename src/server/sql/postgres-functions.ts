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
  // Of TimescaleDB.
  'time_bucket_gapfill|locf|interpolate',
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
const ESCAPED_NAME = /\bu&"/gi;
const COMMENT = /--|\/\*/;

/** These do nothing but run the queries that they are given, and PostgreSQL lets them run no other statement. */
const RUNS_QUERIES = /^(crosstab\d?|ts_stat)$/i;
/** A string with no backslash between its quotes, or no dollar sign between its tags. */
const LITERAL = String.raw`'(?:[^'\\]|'')*'|\$\w*\$[^$]*\$\w*\$`;
const LITERAL_ARGUMENTS = new RegExp(String.raw`^\s*\(\s*(${LITERAL})\s*(?:,\s*(${LITERAL})\s*)?\)`);

/**
 * Refuses SQL that calls a built-in or extension function with side effects. Whether such a name is called, or is only
 * in a string or a comment, is left to PostgreSQL's parser: the query must still be valid with the name misspelt.
 */
export async function refuseSideEffects(session: Session, sql: string): Promise<void> {
  const words = [...sql.matchAll(WORD)];
  const distinct = new Set(words.map(([word]) => word.toLowerCase()));
  const { rows } = await session.link.client.query<{ name: string }>(WITH_EFFECTS, [[...distinct]]);
  const names = new Set(rows.map(({ name }) => name));

  const suspects = new Set<number>();
  for (const { 0: word, index } of words) {
    if (!names.has(word.toLowerCase())) continue;
    const queries = RUNS_QUERIES.test(word) && literalArguments(sql.slice(index + word.length));
    if (queries) for (const query of queries) await refuseSideEffects(session, query);
    else suspects.add(index);
  }

  const mark = randomBytes(8).toString('hex');
  const misspell = (isChosen: (start: number, end: number) => boolean) =>
    sql
      .replace(WORD, (word, at: number) => (suspects.has(at) && isChosen(at, at + word.length) ? word + mark : word))
      .replace(ESCAPED_NAME, `$&${mark}`);

  // Misspelt everywhere, an alias still matches its uses. A table's name does not, so it gets a second trial.
  const everywhere = misspell(() => true);
  if (everywhere === sql) return;
  const error = await tryToDeclare(session, everywhere);
  if (!error) return;
  if (!error.message.includes(mark)) throw error;
  const inCalls = misspell((start, end) => mayBeCall(sql.slice(0, start), sql.slice(end)));
  const lastError = COMMENT.test(sql) ? error : await tryToDeclare(session, inCalls);
  if (!lastError) return;
  if (!lastError.message.includes(mark)) throw lastError;
  const message = lastError.message.toLowerCase();
  const name = [...names].find((name) => message.includes(name + mark)) ?? 'a name written as U&"…"';
  throw new ToolError(`A read-only query cannot use ${name}, which can have side effects.`);
}

/** For a name in SQL that has no comments. PostgreSQL reads `value.name` as `name(value)`. */
function mayBeCall(before: string, after: string): boolean {
  const unquoted = before.endsWith('"') ? before.slice(0, -1) : before;
  return unquoted.trimEnd().endsWith('.') || /^"?\s*\(/.test(after);
}

/** The texts in the brackets that `sql` starts with, if they hold only one or two plain literals. */
function literalArguments(sql: string): string[] | undefined {
  const [, first, second] = LITERAL_ARGUMENTS.exec(sql) ?? [];
  const texts = [first, second].filter((literal) => literal !== undefined).map(textOf);
  return first && texts.every((text) => text !== undefined) ? texts : undefined;
}

/** `undefined` if the second dollar tag is not the first, so that the string goes on. */
function textOf(literal: string): string | undefined {
  if (literal.startsWith("'")) return literal.slice(1, -1).replaceAll("''", "'");
  const [, opening, text, closing] = literal.split('$');
  return opening === closing ? text : undefined;
}

/** Has PostgreSQL plan the query, and then forget it. Resolves to its objection, if it has one. */
async function tryToDeclare(session: Session, sql: string): Promise<Error | undefined> {
  const { client } = session.link;
  await client.query('SAVEPOINT trial');
  const error = await session.declare(sql).then(
    () => undefined,
    (cause: unknown) => cause as Error,
  );
  // On a lost connection this fails too, and the first error says more.
  await client
    .query('ROLLBACK TO trial; RELEASE trial')
    .catch((cause: unknown) => Promise.reject(error ?? (cause as Error)));
  return error;
}
