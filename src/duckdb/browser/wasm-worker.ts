import { AsyncDuckDB, DuckDBDataProtocol, VoidLogger, type AsyncDuckDBConnection } from '@duckdb/duckdb-wasm';
import { startWorker } from '../../shared/worker/start.js';
import { QueryError } from '../../tables/sql/query-error.js';
import type { Cell } from '../../tables/sql/results.js';
import type { WasmFiles } from '../options.js';

/** DuckDB reports its download many times a second, but never that it failed. */
const SILENCE_MS = 30_000;

/** DuckDB gives 2,048 rows at a time, however long they are. */
const BATCH_LENGTH = 1e6;
/** After any other error, the worker may be broken, or full. */
const QUERY_MISTAKE = /^(?:Parser|Binder|Catalog|Conversion|Invalid Input|Out of Range|Permission) Error/;

const notLoaded = (cause: unknown) => new QueryError('engine', 'The query engine could not be loaded.', { cause });

/** DuckDB in its worker. No call is left waiting when the worker ends. */
export class WasmWorker {
  hasEnded = false;

  readonly #worker: Worker;
  readonly #duckdb: AsyncDuckDB;
  readonly #started: Promise<void>;
  readonly #waiting = new Set<(error: Error) => void>();
  #connection?: AsyncDuckDBConnection;

  constructor({ module, worker }: WasmFiles) {
    this.#worker = startWorker(worker);
    this.#worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.end(notLoaded(event));
    });
    this.#duckdb = new AsyncDuckDB(new VoidLogger(), this.#worker);
    this.#started = this.#start(new URL(module, location.href).href).catch((cause: unknown) =>
      this.end(notLoaded(cause)),
    );
  }

  get isBusy(): boolean {
    return this.#waiting.size > 0;
  }

  /** Replaces the database with an empty one that has these files, and resolves to their paths. */
  open(files: readonly Blob[]): Promise<string[]> {
    return this.#unlessEnded(async () => {
      await this.#started;
      await this.#connection?.close();
      await this.#duckdb.open({});
      await this.#duckdb.dropFiles();
      const paths = files.map((_, at) => `/table${at}.csv`);
      for (const [at, path] of paths.entries()) {
        await this.#duckdb.registerFileHandle(path, files[at], DuckDBDataProtocol.BROWSER_FILEREADER, true);
      }
      this.#connection = await this.#duckdb.connect();
      return paths;
    });
  }

  async *run(sql: string): AsyncGenerator<Cell[][], void> {
    const reader = await this.#unlessEnded(() => (this.#connection as AsyncDuckDBConnection).send(sql, true));
    for (;;) {
      const next = await this.#unlessEnded(() => reader.next());
      if (next.done) return;
      const { numRows, numCols } = next.value;
      const columns = Array.from({ length: numCols }, (_, at) => next.value.getChildAt(at));
      let rows: Cell[][] = [];
      let length = 0;
      for (let row = 0; row < numRows; row++) {
        const cells = columns.map((column) => column?.get(row) as Cell);
        rows.push(cells);
        for (const cell of cells) length += cell?.length ?? 0;
        if (length < BATCH_LENGTH && row < numRows - 1) continue;
        yield rows;
        [rows, length] = [[], 0];
      }
    }
  }

  end(reason = new Error('The query was stopped.')): void {
    this.hasEnded = true;
    this.#worker.terminate();
    for (const reject of this.#waiting) reject(reason);
  }

  async #start(module: string): Promise<void> {
    const { ok, status, headers } = await fetch(module, { method: 'HEAD' });
    const type = headers.get('content-type');
    if (!ok || type !== 'application/wasm') throw new Error(`${module} answered ${status}, as ${type}`);
    let silence: ReturnType<typeof setTimeout> | undefined;
    const wait = () => {
      clearTimeout(silence);
      silence = setTimeout(
        () => this.end(notLoaded('WebAssembly did not start. Does the page’s policy allow it?')),
        SILENCE_MS,
      );
    };
    wait();
    await this.#duckdb.instantiate(module, null, wait);
    clearTimeout(silence);
  }

  #unlessEnded<Value>(work: () => Promise<Value>): Promise<Value> {
    if (this.hasEnded) return Promise.reject(notLoaded('The worker has ended.'));
    let stop: (error: Error) => void;
    return new Promise<Value>((resolve, reject) => {
      this.#waiting.add((stop = reject));
      work().then(resolve, (thrown: unknown) => {
        const error = thrown as Error;
        if (QUERY_MISTAKE.test(error.message)) reject(error);
        else this.end(error);
      });
    }).finally(() => this.#waiting.delete(stop));
  }
}
