import { Explorer } from './explorer.js';
import { ExploreError, type Call, type Reply } from './protocol.js';

/** The page imports this module only to learn where its bundler has put it. */
export const url = import.meta.url;

function answer(explorer: Explorer, { id, method, args }: Call): Reply {
  try {
    return { id, result: Reflect.apply(Reflect.get(explorer, method) as () => unknown, explorer, args) };
  } catch (cause) {
    const { reason, row } = cause instanceof ExploreError ? cause : new ExploreError('worker');
    return { id, failure: { reason, row, cause: String(cause) } };
  }
}

if ('WorkerGlobalScope' in globalThis) {
  const explorer = new Explorer();
  onmessage = ({ data }: MessageEvent<Call>) => postMessage(answer(explorer, data));
}
