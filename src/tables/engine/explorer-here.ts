import { Pacer } from '../csv/pacer.js';
import { Explorer } from './explorer.js';
import type { ExplorerWorker } from './explorer-worker.js';

/** An `Explorer` on this thread, for where there are no web workers. It lets other work run between its calls. */
export function startExplorerHere(signal: AbortSignal): ExplorerWorker {
  const explorer = new Explorer();
  const pacer = new Pacer(() => undefined);
  let last: Promise<unknown> = Promise.resolve();
  return {
    call(method, ...args) {
      // In the order of the calls, as a worker answers. After one has failed, so do the rest.
      last = last.then(async (): Promise<unknown> => {
        if (pacer.due) await pacer.pause(signal);
        return Reflect.apply(Reflect.get(explorer, method) as () => unknown, explorer, args);
      });
      return last as never;
    },
  };
}
