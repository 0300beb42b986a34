import type { Conversation } from '../../chat/conversation.js';
import { toStorageError, type StorageError } from '../errors.js';

/** Runs a saver's reads and writes one at a time, and shows their failures as the conversation's problem. */
export class SaveQueue {
  readonly #conversation: Conversation;
  readonly #write: () => Promise<void>;
  readonly #afterSave: () => void;
  #last: Promise<unknown> = Promise.resolve();
  #nextSave?: Promise<void>;
  #failure?: StorageError;

  constructor(conversation: Conversation, { write, afterSave }: { write: () => Promise<void>; afterSave: () => void }) {
    this.#conversation = conversation;
    this.#write = write;
    this.#afterSave = afterSave;
  }

  /** Whether the last save failed. */
  get isBehind(): boolean {
    return this.#failure !== undefined;
  }

  run(task: () => Promise<void>): Promise<void> {
    const result = this.#last.then(task);
    this.#last = result.catch(() => undefined);
    return result;
  }

  /** For a task that nobody waits for. */
  runSoon(task: () => Promise<void>): void {
    this.run(task).catch((error: unknown) => (this.#conversation.problem = error));
  }

  /** However many changes come in during a save, one more takes them all. */
  save(): Promise<void> {
    return (this.#nextSave ??= this.run(async () => {
      this.#nextSave = undefined;
      await this.#attempt().finally(this.#afterSave);
    }));
  }

  /** `quietly` leaves a failure unreported if the last save failed too, so that typing does not keep raising it. */
  saveSoon({ quietly = false } = {}): void {
    const isKnown = quietly && this.isBehind;
    this.save().catch((error: unknown) => {
      if (!isKnown) this.#conversation.problem = error;
    });
  }

  async #attempt(): Promise<void> {
    try {
      await this.#write();
    } catch (error) {
      const failure = toStorageError(error, 'failed');
      // The same object, so that it is still recognised as the problem to clear.
      if (this.#failure?.reason !== failure.reason) this.#failure = failure;
      throw this.#failure;
    }
    if (this.#failure && this.#conversation.problem === this.#failure) this.#conversation.problem = undefined;
    this.#failure = undefined;
  }
}
