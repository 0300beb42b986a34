import type { ArtifactStore } from '../../artifacts/store/store.js';

export const DAY_MS = 24 * 60 * 60 * 1000;
/** How long a write waits for the sweep that follows it. */
const PATIENCE_MS = 100;

export interface RetentionOptions {
  /** How long an artifact is served. 7 by default; `Infinity` keeps it for good. */
  retentionDays?: number;
  /** Gets the error of a sweep that followed a write, which itself stands. `console.error` by default. */
  onError?: (error: unknown) => void;
}

export interface SweptStore extends ArtifactStore {
  /** Removes expired artifacts, and what crashed writes left over a day ago, in every scope. Writes call it too. */
  sweep(): Promise<void>;
}

export function retentionMs({ retentionDays = 7 }: RetentionOptions): number {
  if (typeof retentionDays === 'number' && retentionDays > 0) return retentionDays * DAY_MS;
  throw new RangeError('retentionDays must be above 0; Infinity keeps artifacts for good');
}

export const isOlder = (time: Date, ms: number): boolean => Date.now() - time.getTime() > ms;

/**
 * Makes the function that a store calls after each write. A sweep of a large store goes on in the background and is
 * followed by a rest a hundred times as long, so that the cost of a write does not grow with the store.
 */
export function sweepAfterWrite(sweep: () => Promise<void>, { onError = console.error }: RetentionOptions, restMs = 0) {
  let dueAt = 0;
  return async (): Promise<void> => {
    const start = performance.now();
    if (start < dueAt) return;
    dueAt = Infinity;
    await new Promise<void>((resolve) => {
      const patience = setTimeout(resolve, PATIENCE_MS);
      void sweep()
        .catch(onError)
        .finally(() => {
          const took = performance.now() - start;
          dueAt = start + Math.max(restMs, took > PATIENCE_MS ? 100 * took : 0);
          clearTimeout(patience);
          resolve();
        });
    });
  };
}

/** Runs `remove` on every item, so that one that cannot be removed does not shield the rest. */
export async function sweepEach<T>(items: AsyncIterable<T> | Iterable<T>, remove: (item: T) => Promise<void>) {
  const errors: unknown[] = [];
  for await (const item of items) await remove(item).catch((error: unknown) => errors.push(error));
  if (errors.length > 0) throw new AggregateError(errors.slice(0, 10), 'Some old artifacts could not be removed');
}
