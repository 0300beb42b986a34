import { collect } from '../../artifacts/source/collect.js';
import type { Bytes } from '../../artifacts/source/source.js';
import { WorkerClient } from '../../shared/worker/client.js';
import { ExplorerError } from '../../tables/engine/protocol.js';
import { LIST_TABLE_FUNCTIONS } from '../../tables/sql/confine.js';
import { allRows } from '../../tables/sql/select.js';
import type { TidyOptions } from '../../tables/sql/tidy.js';
import { Slots } from '../../tools/slots.js';
import type { WasmFiles } from '../options.js';
import type { OpenOptions, Platform } from '../platform.js';
import { Runner } from '../runner.js';
import { bundledFiles } from './files.js';
import { WasmWorker } from './wasm-worker.js';
import type { Tidier } from './worker.js';

const MAX_WAIT_MS = 5 * 60_000;
/** WebAssembly gives memory back only when its worker ends. */
const IDLE_MS = 2 * 60_000;

class BrowserPlatform implements Platform<Blob> {
  readonly #slots = new Slots(1, MAX_WAIT_MS);
  #worker?: WasmWorker;
  #expiry?: ReturnType<typeof setTimeout>;
  #tableFunctions?: ReadonlySet<string>;

  constructor(private readonly files: WasmFiles) {}

  takeTurn(scope: string, signal: AbortSignal) {
    return this.#slots.take(scope, signal);
  }

  save(body: Bytes, signal: AbortSignal) {
    // DuckDB starts while the file comes.
    this.#awake();
    return collect(body, { signal, onProgress: () => undefined });
  }

  async tidy(file: Blob, options: TidyOptions, signal: AbortSignal) {
    const over = new AbortController();
    signal.throwIfAborted();
    signal.addEventListener('abort', () => over.abort(signal.reason), { signal: over.signal });
    try {
      const worker = await WorkerClient.start<Tidier, ExplorerError>(import('./worker.js?standalone'), {
        signal: over.signal,
        toError: ({ expected, cause }) => new ExplorerError(expected?.reason ?? 'worker', expected?.row, { cause }),
      });
      return await worker.call('tidy', file, options);
    } finally {
      over.abort();
    }
  }

  sizeOf({ size }: Blob) {
    return size;
  }

  remove() {
    // A blob goes with the last reference to it.
  }

  async open({ files, maxMemoryBytes, signal }: OpenOptions<Blob>) {
    signal.throwIfAborted();
    const worker = this.#awake();
    clearTimeout(this.#expiry);
    this.#expiry = undefined;
    signal.addEventListener('abort', () => this.#rest(worker), { once: true });
    const paths = await worker.open(files);
    this.#tableFunctions ??= new Set((await allRows(worker.run(LIST_TABLE_FUNCTIONS))).flat() as string[]);
    // Spilling would only fill the same memory. Should DuckDB ever reach for an extension, it finds no address.
    const settings = `SET memory_limit = '${maxMemoryBytes}B'; SET temp_directory = ''; SET custom_extension_repository = 'about:blank'`;
    await allRows(worker.run(settings));
    return { database: { tableFunctions: this.#tableFunctions, run: (sql: string) => worker.run(sql) }, paths };
  }

  #awake(): WasmWorker {
    if (!this.#worker || this.#worker.hasEnded) this.#rest((this.#worker = new WasmWorker(this.files)));
    return this.#worker;
  }

  #rest(worker: WasmWorker): void {
    clearTimeout(this.#expiry);
    if (worker.isBusy) worker.end();
    else this.#expiry = setTimeout(() => worker.end(), IDLE_MS);
  }
}

/** One for the whole page, so that every tool and the explorer share a worker and the copies. */
const runners = new Map<string, Runner<Blob>>();

export function runnerFor(files = bundledFiles()): Runner<Blob> {
  const runner = runners.get(files.module) ?? new Runner(new BrowserPlatform(files));
  runners.set(files.module, runner);
  return runner;
}
