const SLICE_MS = 10;
const REPORT_MS = 250;

/** Keeps a long loop from holding the thread: one that only awaits settled promises never lets timers or I/O run. */
export class Pacer {
  readonly #report: () => void;
  #resumedAt = performance.now();
  #reportedAt = this.#resumedAt;

  constructor(report: () => void) {
    this.#report = report;
  }

  get due(): boolean {
    return performance.now() - this.#resumedAt >= SLICE_MS;
  }

  async pause(signal?: AbortSignal): Promise<void> {
    await nextTask();
    signal?.throwIfAborted();
    this.#resumedAt = performance.now();
    if (this.#resumedAt - this.#reportedAt < REPORT_MS) return;
    this.#reportedAt = this.#resumedAt;
    this.#report();
  }
}

/** A message rather than a timer, which a background tab would hold for a second. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
