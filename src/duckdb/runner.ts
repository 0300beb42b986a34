import type { QueryAnswer, QueryRequest, TableInput } from '../artifacts/query-engine.js';
import { isCsvFailure } from '../artifacts/source/failures.js';
import { failureOf } from '../artifacts/source/source.js';
import { NotTableError } from '../artifacts/store/reader.js';
import { ExplorerError } from '../tables/engine/protocol.js';
import { notesOn } from '../tables/sql/notes.js';
import { QueryError } from '../tables/sql/query-error.js';
import { select } from '../tables/sql/select.js';
import { Copies, type Copy } from './copies.js';
import type { QueryLimits } from './engine.js';
import { findInput, type Input } from '../artifacts/find-input.js';
import type { Platform } from './platform.js';

function problemWith(error: unknown): string | undefined {
  if (failureOf(error) === 'gone') return 'is no artifact. Give the `artifact.id` of a result; it may have expired';
  if (error instanceof NotTableError) return 'is a file, but no table';
  if (isCsvFailure(failureOf(error))) return `cannot be read. ${(error as Error).message.replace(/\.$/, '')}`;
  if (!(error instanceof ExplorerError)) return undefined;
  if (error.reason === 'encoding') return 'is not UTF-8 text';
  if (error.reason === 'quotes') return `has a misplaced quotation mark in row ${error.row}`;
  return error.reason === 'ragged' ? `has more cells than columns in row ${error.row}` : undefined;
}

/** Takes a query from its artifacts to its rows, on any platform. */
export class Runner<File> {
  readonly #copies: Copies<File>;

  constructor(private readonly platform: Platform<File>) {
    this.#copies = new Copies(platform);
  }

  async query<Result>(
    { sql, tables, scope, signal: stop }: QueryRequest,
    { timeoutMs, maxMemoryBytes }: Required<QueryLimits>,
    use: (answer: QueryAnswer) => Promise<Result>,
  ): Promise<Result> {
    stop?.throwIfAborted();
    const over = new AbortController();
    const { signal } = over;
    stop?.addEventListener('abort', () => over.abort(stop.reason), { signal });
    let endTurn, timer;
    try {
      const loading = Object.entries(tables).map(([name, input]) => this.#load(name, input, signal));
      const inputs = await untilAborted(Promise.all(loading), signal);
      endTurn = await this.platform.takeTurn(scope, signal);
      const files = inputs.map(({ file }) => file);
      const { database, paths } = await untilAborted(this.platform.open({ files, maxMemoryBytes, signal }), signal);

      const late = `The query was stopped after ${timeoutMs / 1000} s. Filter or aggregate earlier, and check that each join has a condition.`;
      timer = setTimeout(() => over.abort(new QueryError('time', late)), timeoutMs);
      const views = new Map(inputs.map(({ name, table }, at) => [name, { ...table, path: paths[at] as string }]));
      const selection = await select(database, sql, views);
      const notes = inputs.flatMap(({ name, table, truncated }) => notesOn(name, { ...table, truncated }, sql));
      const origin = { sql, tables: inputs.map(({ name, id, fileName }) => ({ name, id, fileName })) };
      return await use({ ...selection, origin, notes, signal });
    } catch (error) {
      signal.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(timer);
      over.abort();
      endTurn?.();
    }
  }

  async #load(name: string, request: TableInput, signal: AbortSignal) {
    try {
      const input = await findInput(request, signal);
      const inPlace = input.path === undefined ? undefined : this.platform.atPath?.(input.path);
      const { file, table } =
        inPlace && input.table
          ? { file: inPlace, table: input.table }
          : await this.#copies.use(input.origin, input.key, () => this.#copy(input, inPlace, signal), signal);
      if (table.names.length === 0) throw new QueryError('input', `Table "${name}" has no columns.`);
      return { name, id: request.id, fileName: input.fileName, truncated: input.truncated, file, table };
    } catch (cause) {
      const problem = problemWith(cause);
      throw problem ? new QueryError('input', `Table "${name}" ${problem}.`, { cause }) : cause;
    }
  }

  async #copy(input: Input, inPlace: File | undefined, signal: AbortSignal): Promise<Copy<File>> {
    const { platform } = this;
    if (inPlace) return platform.tidy(inPlace, input.options, signal);
    const file = await platform.save(await input.download(), signal);
    if (input.table) return { file, table: input.table };
    return platform.tidy(file, input.options, signal).finally(() => platform.remove(file));
  }
}

/** Stop does not wait for a store or a download that ignores it. */
function untilAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject);
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason as Error), { once: true });
  });
}
