import { WorkerClient } from '../../shared/worker/client.js';
import type { Explorer } from './explorer.js';
import { ExploreError } from './protocol.js';

/** An `Explorer` in a worker. */
export type ExplorerWorker = WorkerClient<Explorer, ExploreError>;

export const startExplorerWorker = (signal: AbortSignal): Promise<ExplorerWorker> =>
  WorkerClient.start<Explorer, ExploreError>(import('./worker.js?standalone'), {
    signal,
    toError: ({ expected, cause }) => new ExploreError(expected?.reason ?? 'worker', expected?.row, { cause }),
  });
