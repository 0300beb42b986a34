import { spawn, type ChildProcess } from 'node:child_process';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { outOfMemory, QueryError } from '../../tables/sql/query-error.js';
import type { Cell } from '../../tables/sql/results.js';
import { PROGRAM, type Answer, type Request } from './program.js';

const NOT_INSTALLED = 'Queries need the "@duckdb/node-api" package. Install it with: npm install @duckdb/node-api';

/**
 * DuckDB in a process of its own. Only a process can be stopped at any moment, and lose all its memory without harm
 * to the server. It also leaves alone the few threads with which Node reads files.
 */
export class QueryProcess {
  readonly #child: ChildProcess;
  #waiting?: { resolve: (answer: Answer) => void; reject: (error: Error) => void };
  #ended?: Error;

  constructor() {
    // A bundle in CommonJS has no address of its own.
    const here = (import.meta as Partial<ImportMeta>).url;
    const folders = [...(here?.startsWith('file:') ? [dirname(fileURLToPath(here))] : []), process.cwd()];
    this.#child = spawn(process.execPath, ['--input-type=commonjs', '--eval', PROGRAM, ...folders], {
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      // None of the server's secrets or flags.
      env: { TZ: 'UTC', ELECTRON_RUN_AS_NODE: '1', LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH },
      windowsHide: true,
    });
    const failed = (cause: unknown) =>
      new QueryError('engine', 'The query engine failed. Try a simpler query.', { cause });
    this.#child.on('message', (answer: Answer) => this.#waiting?.resolve(answer));
    this.#child.on('error', (cause) => this.end(failed(cause)));
    this.#child.on('exit', (code, signal) => this.end(signal === 'SIGKILL' ? outOfMemory() : failed(signal ?? code)));
    this.#child.unref();
  }

  get hasEnded(): boolean {
    return this.#ended !== undefined;
  }

  get isBusy(): boolean {
    return this.#waiting !== undefined;
  }

  async ask(request: Request): Promise<Cell[][] | undefined> {
    if (this.#ended) throw this.#ended;
    // The server stays alive for an answer, but not for a process that only waits.
    this.#child.ref();
    this.#child.channel?.ref();
    const { rows, error, notInstalled } = await new Promise<Answer>((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#child.send(request);
    }).finally(() => {
      this.#waiting = undefined;
      this.#child.unref();
      this.#child.channel?.unref();
    });
    if (notInstalled) throw new Error(NOT_INSTALLED);
    if (error !== undefined) throw new Error(error);
    return rows;
  }

  async *run(sql: string): AsyncGenerator<Cell[][], void> {
    for (let rows = await this.ask({ run: sql }); rows; rows = await this.ask({ more: true })) yield rows;
  }

  end(reason = new Error('The query was stopped.')): void {
    this.#ended ??= reason;
    this.#child.kill('SIGKILL');
    this.#waiting?.reject(this.#ended);
  }
}
