import type { ReactiveController, ReactiveElement } from 'lit';
import { WorkerClient } from '../../shared/worker/client.js';
import { fromWorker, ViewerProblem } from './problem.js';

const DEADLINE_MS = 20_000;

export type ViewerWorker<Api> = WorkerClient<Api, ViewerProblem>;

interface Job<Api, Value> {
  /** The `import()` of a worker's entry, with the suffix `?standalone`. */
  script: () => Promise<{ url: string | Promise<string> }>;
  /** What the result depends on. */
  args: () => unknown[];
  run: (worker: ViewerWorker<Api>) => Promise<Value>;
  onError: (error: unknown) => void;
}

/**
 * What a worker makes of a text, kept up to date. While the text streams, one job runs at a time and always on the
 * newest text, the last result stays, and a failure is taken for a half-written ending.
 */
export class WorkerResult<Api, Value> implements ReactiveController {
  value?: Value;
  readonly #host: ReactiveElement & { streaming: boolean };
  readonly #job: Job<Api, Value>;
  #args?: unknown[];
  #isBusy = false;
  #worker?: { client: Promise<ViewerWorker<Api>>; life: AbortController };

  constructor(host: ReactiveElement & { streaming: boolean }, job: Job<Api, Value>) {
    this.#host = host;
    this.#job = job;
    host.addController(this);
  }

  hostConnected(): void {
    this.#host.requestUpdate();
  }

  hostUpdated(): void {
    if (!this.#isBusy && this.#host.isConnected && this.#isStale) void this.#run();
  }

  hostDisconnected(): void {
    if (this.#isBusy) this.#args = undefined;
    this.#endWorker();
  }

  get #newestArgs(): unknown[] {
    return [this.#host.streaming, ...this.#job.args()];
  }

  get #isStale(): boolean {
    return this.#newestArgs.some((value, index) => !this.#args || value !== this.#args[index]);
  }

  async #run(): Promise<void> {
    this.#args = this.#newestArgs;
    this.#isBusy = true;
    let deadline: ReturnType<typeof setTimeout> | undefined;
    try {
      const client = await (this.#worker ??= this.#startWorker()).client;
      deadline = setTimeout(() => this.#endWorker(new ViewerProblem('too-slow')), DEADLINE_MS);
      this.value = await this.#job.run(client);
    } catch (error) {
      if (!this.#host.streaming && !this.#isStale) this.#job.onError(error);
    } finally {
      clearTimeout(deadline);
      this.#isBusy = false;
      if (!this.#host.streaming && !this.#isStale) this.#endWorker();
      this.#host.requestUpdate();
    }
  }

  #startWorker() {
    const life = new AbortController();
    const client = WorkerClient.start<Api, ViewerProblem>(this.#job.script(), {
      signal: life.signal,
      toError: fromWorker,
    });
    return { client, life };
  }

  #endWorker(reason?: unknown): void {
    this.#worker?.life.abort(reason);
    this.#worker = undefined;
  }
}
