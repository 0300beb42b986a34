import type { Call, Reply } from './messages.js';
import { startWorker } from './start.js';

export interface WorkerFailure<Expected> {
  /** The worker's script could not be fetched, the worker died, or one call threw. */
  kind: 'not-loaded' | 'crashed' | 'threw';
  cause: unknown;
  /** The fields of what a call threw, if it was of the class that the worker gave to `serve`. */
  expected?: Omit<Expected, keyof Error>;
}

export interface WorkerOptions<Expected> {
  /** Ends the worker, which frees its memory and rejects every call with the signal's reason. */
  signal: AbortSignal;
  /** Makes the error that callers see. */
  toError: (failure: WorkerFailure<Expected>) => Error;
}

type Method = (...args: never[]) => unknown;
type MethodOf<Api, Name extends keyof Api> = Extract<Api[Name], Method>;

interface PendingCall {
  args: unknown[];
  resolve: (value: never) => void;
  reject: (error: unknown) => void;
}

/** Calls the methods that a worker offers with `serve`. No call is left waiting when the worker ends or dies. */
export class WorkerClient<Api, Expected = Error> {
  readonly #worker: Worker;
  readonly #toError: WorkerOptions<Expected>['toError'];
  readonly #pending = new Map<number, PendingCall>();
  #nextId = 0;
  #ended?: { error: unknown };

  /** `script` is the `import()` of a worker's entry, with the suffix `?standalone`. */
  static async start<Api, Expected = Error>(
    script: Promise<{ url: string | Promise<string> }>,
    { signal, toError }: WorkerOptions<Expected>,
  ): Promise<WorkerClient<Api, Expected>> {
    try {
      const url = await (await script).url;
      signal.throwIfAborted();
      return new WorkerClient(startWorker(url), { signal, toError });
    } catch (cause) {
      signal.throwIfAborted();
      throw toError({ kind: 'not-loaded', cause });
    }
  }

  private constructor(worker: Worker, { signal, toError }: WorkerOptions<Expected>) {
    this.#worker = worker;
    this.#toError = toError;
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    worker.onmessageerror = (event) => this.#end(toError({ kind: 'crashed', cause: event }));
    worker.onerror = (event: Event) => {
      // An error that is left unhandled would be reported as the page's own.
      event.preventDefault();
      this.#end(toError({ kind: event instanceof ErrorEvent ? 'crashed' : 'not-loaded', cause: event }));
    };
    signal.addEventListener('abort', () => this.#end(signal.reason), { once: true });
  }

  /**
   * A `Uint8Array` among the arguments is moved to the worker, with its whole buffer.
   * A function stays in the page, and the worker may call it until it answers: use one for progress.
   */
  async call<Name extends keyof Api & string>(
    method: Name,
    ...args: Parameters<MethodOf<Api, Name>>
  ): Promise<Awaited<ReturnType<MethodOf<Api, Name>>>> {
    if (this.#ended) throw this.#ended.error;
    const values: unknown[] = args;
    const call: Call = {
      id: this.#nextId++,
      method,
      args: values.map((value) => (typeof value === 'function' ? undefined : value)),
      callbacks: values.flatMap((value, index) => (typeof value === 'function' ? index : [])),
    };
    const buffers = values.flatMap((value) => (value instanceof Uint8Array ? value.buffer : []));
    this.#worker.postMessage(call, buffers);
    return new Promise<never>((resolve, reject) => this.#pending.set(call.id, { args, resolve, reject }));
  }

  #receive(reply: Reply): void {
    const call = this.#pending.get(reply.id);
    // A library in the worker may post messages of its own, as pdf.js does.
    if (!call) return;
    if (reply.type === 'callback') {
      Reflect.apply(call.args[reply.index] as Method, undefined, reply.args);
      return;
    }
    this.#pending.delete(reply.id);
    if (reply.type === 'result') call.resolve(reply.value as never);
    else call.reject(this.#toError({ kind: 'threw', cause: reply.description, expected: reply.fields as Expected }));
  }

  #end(error: unknown): void {
    this.#worker.terminate();
    this.#ended ??= { error };
    for (const { reject } of this.#pending.values()) reject(error);
    this.#pending.clear();
  }
}
