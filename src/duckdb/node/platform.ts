import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import type { Bytes } from '../../artifacts/source/source.js';
import { sparingReserve } from '../../server/stores/disk.js';
import { webStream } from '../../server/http/streams.js';
import { Slots } from '../../tools/slots.js';
import { chunksOf } from '../../shared/streams.js';
import { LIST_TABLE_FUNCTIONS } from '../../tables/sql/confine.js';
import { allRows } from '../../tables/sql/select.js';
import { tidy, type TidyOptions } from '../../tables/sql/tidy.js';
import type { OpenOptions, Platform } from '../platform.js';
import { Runner } from '../runner.js';
import { QueryProcess } from './query-process.js';
import { discard, Scratch } from './scratch.js';

const MAX_QUERIES = 4;
const MAX_WAIT_MS = 60_000;
const IDLE_MS = 5 * 60_000;
const MAX_SPILL = '4GB';
/** What Node and DuckDB take before any query. */
const BASE_BYTES = 200e6;
/** Each thread needs room of its own for reading and for grouping. */
const BYTES_PER_THREAD = 64e6;

interface DiskFile {
  path: string;
  sizeBytes: number;
}

class NodePlatform implements Platform<DiskFile> {
  readonly #scratch = new Scratch();
  readonly #slots = new Slots(MAX_QUERIES, MAX_WAIT_MS);
  /** A process that has DuckDB loaded, and an empty database's worth of memory. */
  #spare?: { process: QueryProcess; closed: Promise<unknown>; expiry: NodeJS.Timeout };
  #tableFunctions?: ReadonlySet<string>;

  takeTurn(scope: string, signal: AbortSignal) {
    return this.#slots.take(scope, signal);
  }

  /** DuckDB takes some characters for a pattern. */
  atPath(path: string) {
    return /[*?[]/.test(path) ? undefined : { path, sizeBytes: 0 };
  }

  async save(body: Bytes, signal: AbortSignal) {
    const { file } = await this.#create(async (write) => {
      for await (const chunk of sparingReserve(chunksOf(body), tmpdir())) await write(chunk);
    }, signal);
    return file;
  }

  async tidy({ path }: DiskFile, options: TidyOptions, signal: AbortSignal) {
    const read = () => webStream(createReadStream(path, { signal }));
    const { file, result } = await this.#create((write) => tidy(read, options, write), signal);
    return { file, table: result };
  }

  sizeOf({ sizeBytes }: DiskFile) {
    return sizeBytes;
  }

  remove({ path }: DiskFile) {
    discard(path);
  }

  async open({ files, maxMemoryBytes, signal }: OpenOptions<DiskFile>) {
    const process = (await this.#takeSpare()) ?? new QueryProcess();
    if (signal.aborted) process.end();
    const spill = this.#scratch.newPath();
    signal.addEventListener('abort', () => this.#retire(process, spill), { once: true });
    const settings = {
      memory_limit: `${maxMemoryBytes}B`,
      threads: String(Math.min(availableParallelism(), Math.floor(maxMemoryBytes / BYTES_PER_THREAD))),
      temp_directory: spill,
      max_temp_directory_size: MAX_SPILL,
      error_on_division_by_zero: 'false',
    };
    await process.ask({ open: settings, maxRssBytes: BASE_BYTES + 1.5 * maxMemoryBytes }).catch((error: unknown) => {
      process.end();
      throw error;
    });
    this.#tableFunctions ??= new Set((await allRows(process.run(LIST_TABLE_FUNCTIONS))).flat() as string[]);
    const database = { tableFunctions: this.#tableFunctions, run: (sql: string) => process.run(sql) };
    return { database, paths: files.map(({ path }) => path) };
  }

  async #takeSpare(): Promise<QueryProcess | undefined> {
    const spare = this.#spare;
    this.#spare = undefined;
    clearTimeout(spare?.expiry);
    await spare?.closed;
    return spare?.process.hasEnded ? undefined : spare?.process;
  }

  #retire(process: QueryProcess, spill: string): void {
    if (process.isBusy || this.#spare) process.end();
    const closed = process
      .ask({ close: true })
      .catch(() => process.end())
      .finally(() => discard(spill));
    if (!process.hasEnded) this.#spare = { process, closed, expiry: setTimeout(() => process.end(), IDLE_MS).unref() };
  }

  async #create<Result>(fill: (write: (bytes: Uint8Array) => Promise<void>) => Promise<Result>, signal: AbortSignal) {
    const file = { path: this.#scratch.newPath(), sizeBytes: 0 };
    const handle = await open(file.path, 'wx', 0o600);
    try {
      const result = await fill(async (bytes) => {
        signal.throwIfAborted();
        file.sizeBytes += bytes.length;
        await handle.writeFile(bytes);
      });
      return { file, result };
    } catch (error) {
      discard(file.path);
      throw error;
    } finally {
      await handle.close();
    }
  }
}

/** One for the whole server, since tools are made for each request, while copies and limits must span them. */
export const runner = new Runner(new NodePlatform());
