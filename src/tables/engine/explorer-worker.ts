import { WorkerClient } from '../../shared/worker/client.js';
import type { Explorer } from './explorer.js';
import { ExplorerError } from './protocol.js';

/** An `Explorer` in a worker. */
export type ExplorerWorker = Pick<WorkerClient<Explorer, ExplorerError>, 'call'>;

export const startExplorerWorker = (signal: AbortSignal): Promise<ExplorerWorker> =>
  WorkerClient.start<Explorer, ExplorerError>(import('./worker.js?standalone'), {
    signal,
    toError: ({ expected, cause }) => new ExplorerError(expected?.reason ?? 'worker', expected?.row, { cause }),
  });
