import type { Explorer } from './explorer.js';
import { ExploreError, type Call, type Reply } from './protocol.js';
import { startWorker } from '../../shared/start-worker.js';

interface Pending {
  resolve: (result: never) => void;
  reject: (error: unknown) => void;
}

/** An `Explorer` in a worker. It ends with its signal, which frees its memory and rejects all calls. */
export class ExplorerWorker {
  readonly #worker: Worker;
  readonly #pending = new Map<number, Pending>();
  #calls = 0;
  #ended?: { error: unknown };

  private constructor(url: string, signal: AbortSignal) {
    this.#worker = startWorker(url);
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#settle(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#end(new ExploreError('worker', 0, { cause: event.message }));
    };
    signal.addEventListener('abort', () => this.#end(signal.reason));
  }

  static async start(signal: AbortSignal): Promise<ExplorerWorker> {
    try {
      const { url } = await import('./worker.js?standalone');
      signal.throwIfAborted();
      return new ExplorerWorker(url, signal);
    } catch (cause) {
      throw new ExploreError('worker', 0, { cause });
    }
  }

  /** Bytes among the arguments are moved to the worker. */
  async call<Method extends keyof Explorer>(
    method: Method,
    ...args: Parameters<Explorer[Method]>
  ): Promise<ReturnType<Explorer[Method]>> {
    if (this.#ended) throw this.#ended.error;
    const id = this.#calls++;
    const buffers = (args as unknown[]).flatMap((arg) => (arg instanceof Uint8Array ? arg.buffer : []));
    this.#worker.postMessage({ id, method, args } satisfies Call, buffers);
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  #settle({ id, result, failure }: Reply): void {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    if (failure) pending?.reject(new ExploreError(failure.reason, failure.row, { cause: failure.cause }));
    else pending?.resolve(result as never);
  }

  #end(error: unknown): void {
    this.#worker.terminate();
    this.#ended ??= { error };
    for (const { reject } of this.#pending.values()) reject(error);
    this.#pending.clear();
  }
}
