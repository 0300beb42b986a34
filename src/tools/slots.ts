import { ToolError } from './tool-error.js';

interface Waiter {
  scope: string;
  admit(): void;
}

/**
 * Shares a number of slots between scopes. A scope gets another only while it holds fewer than are free, so one alone
 * gets half, and room stays for whoever comes next. A freed slot goes to the waiting scope that holds the fewest.
 */
export class Slots {
  #free: number;
  readonly #maxWaitMs: number;
  readonly #held = new Map<string, number>();
  readonly #waiting = new Set<Waiter>();

  constructor(count: number, maxWaitMs: number) {
    this.#free = count;
    this.#maxWaitMs = maxWaitMs;
  }

  /** Resolves to the function that gives the slot back. */
  async take(scope: string, signal: AbortSignal): Promise<() => void> {
    signal.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      const leave = (error?: Error) => {
        this.#waiting.delete(waiter);
        clearTimeout(timer);
        signal.removeEventListener('abort', onAbort);
        if (error) reject(error);
        else resolve();
      };
      const waiter = { scope, admit: leave };
      const onAbort = () => leave(signal.reason as Error);
      const giveUp = () => leave(new ToolError('The database is busy with other queries. Try again shortly.'));
      const timer = setTimeout(giveUp, this.#maxWaitMs);
      signal.addEventListener('abort', onAbort);
      this.#waiting.add(waiter);
      this.#admit();
    });
    return () => {
      this.#count(scope, -1);
      this.#admit();
    };
  }

  #admit(): void {
    for (let waiter = this.#next(); waiter; waiter = this.#next()) {
      this.#count(waiter.scope, 1);
      waiter.admit();
    }
  }

  #next(): Waiter | undefined {
    let next: Waiter | undefined;
    let fewest = this.#free;
    for (const waiter of this.#waiting) {
      const held = this.#held.get(waiter.scope) ?? 0;
      if (held >= fewest) continue;
      next = waiter;
      fewest = held;
    }
    return next;
  }

  #count(scope: string, change: number): void {
    const held = (this.#held.get(scope) ?? 0) + change;
    if (held > 0) this.#held.set(scope, held);
    else this.#held.delete(scope);
    this.#free -= change;
  }
}
