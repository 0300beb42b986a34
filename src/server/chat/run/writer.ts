import { setImmediate as nextTask, setTimeout as sleep } from 'node:timers/promises';
import { OutageError } from '../store/database.js';
import type { Leases } from '../store/leases.js';
import type { ChatWrite, Written } from '../store/writes.js';
import { Batcher } from '../wakeup.js';

const SOON_MS = 50;
/** A crash loses about this much of a reply that was being written. */
const LATER_MS = 1000;
const RETRY_MS = 500;
/** A statement costs far more than a row, so a node with many runs rests between two and gets more into each. */
const REST_MS_PER_RUN = 0.25;
const MAX_REST_MS = 100;
const BATCH_CHATS = 250;
const BATCH_LENGTH = 8_000_000;

interface Plan {
  write: ChatWrite;
  /** Without a row, the lease was gone. */
  done(written: Written | undefined): void;
  failed(): void;
}

export interface Writable {
  plan(): Plan | undefined;
  end(): void;
}

/** Stores the changes of all of a node's chats, many to a statement and one statement at a time, until they are in. */
export class Writer {
  /** Whether the last write failed. */
  isFailing = false;
  readonly #leases: Leases;
  readonly #onError: (error: unknown) => void;
  readonly #countRuns: () => number;
  readonly #due = new Set<Writable>();
  readonly #soon = new Batcher<Writable>(
    () => SOON_MS,
    (chats) => this.writeNow(chats),
  );
  readonly #later = new Batcher<Writable>(
    () => LATER_MS,
    (chats) => this.writeNow(chats),
  );
  #isWriting = false;

  constructor(leases: Leases, onError: (error: unknown) => void, countRuns: () => number) {
    this.#countRuns = countRuns;
    this.#leases = leases;
    this.#onError = onError;
  }

  schedule(chat: Writable, when: 'now' | 'soon' | 'later'): void {
    if (when === 'now') this.writeNow([chat]);
    else (when === 'soon' ? this.#soon : this.#later).add(chat);
  }

  writeNow(chats: Iterable<Writable>): void {
    for (const chat of chats) this.#due.add(chat);
    if (!this.#isWriting) void this.#writeAll();
  }

  async #writeAll(): Promise<void> {
    this.#isWriting = true;
    while (this.#due.size > 0) {
      // All that one task does to a chat is stored together.
      await nextTask();
      const batch = this.#takeBatch();
      if (batch.length > 0 && !(await this.#write(batch))) await sleep(RETRY_MS, undefined, { ref: false });
      const restMs = Math.min(this.#countRuns() * REST_MS_PER_RUN, MAX_REST_MS);
      if (restMs >= 1 && batch.length < BATCH_CHATS) await sleep(restMs);
    }
    this.#isWriting = false;
  }

  #takeBatch(): [Writable, Plan][] {
    const batch: [Writable, Plan][] = [];
    let length = 0;
    for (const chat of this.#due) {
      if (batch.length === BATCH_CHATS || length > BATCH_LENGTH) break;
      this.#due.delete(chat);
      try {
        const plan = chat.plan();
        if (plan) batch.push([chat, plan]);
        for (const { entry } of plan?.write.entries ?? []) length += entry.length;
      } catch (error) {
        this.#giveUp(chat, error);
      }
    }
    return batch;
  }

  /** Resolves to false if the database is out. */
  async #write(batch: [Writable, Plan][]): Promise<boolean> {
    let written;
    try {
      written = await this.#leases.write(batch.map(([, { write }]) => write));
    } catch (error) {
      return error instanceof OutageError ? this.#putBack(batch, error) : this.#writeApart(batch, error);
    }
    this.isFailing = false;
    for (const [, plan] of batch) plan.done(written.get(plan.write.chat.key));
    return true;
  }

  #putBack(batch: [Writable, Plan][], error: unknown): false {
    if (!this.isFailing) this.#onError(error);
    this.isFailing = true;
    for (const [chat, plan] of batch) {
      plan.failed();
      this.#due.add(chat);
    }
    return false;
  }

  /** One chat that the database refuses must not hold up the others. */
  async #writeApart(batch: [Writable, Plan][], error: unknown): Promise<boolean> {
    for (const item of batch) {
      if (batch.length === 1) this.#giveUp(item[0], error);
      else await this.#write([item]);
    }
    return !this.isFailing;
  }

  /** Its lease runs out, and the chat then shows as interrupted. */
  #giveUp(chat: Writable, error: unknown): void {
    this.#onError(error);
    chat.end();
  }
}
