import type { Call, Reply } from './messages.js';

const reply = (message: Reply) => postMessage(message);

/**
 * In a worker, answers a `WorkerClient`'s calls with the methods of `api`.
 * An error of the class `Expected` reaches the page with its fields, and any other only as text.
 */
export function serve(api: object, Expected: abstract new (...args: never[]) => Error): void {
  async function answer({ id, method, args, callbacks }: Call): Promise<void> {
    for (const index of callbacks) {
      args[index] = (...values: unknown[]) => reply({ type: 'callback', id, index, args: values });
    }
    try {
      const value: unknown = await Reflect.apply(Reflect.get(api, method) as () => unknown, api, args);
      reply({ type: 'result', id, value });
    } catch (error) {
      const fields = error instanceof Expected ? Object.fromEntries(Object.entries(error)) : undefined;
      reply({ type: 'error', id, description: String(error), fields });
    }
  }

  addEventListener('message', ({ data }: MessageEvent<Call>) => void answer(data));
}
