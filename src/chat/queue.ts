import { toMessage, type Draft } from './draft.js';
import type { UserMessage } from './messages.js';
import type { Session } from './session.js';

export interface QueuedMessage {
  readonly draft: Draft;
  /** Set once it has been handed to the agent, which reads it after the current step. */
  steering?: UserMessage;
}

/**
 * Messages written during a run. They wait here and not in pi's follow-up queue,
 * which cannot be edited and which leaks into the next prompt after an abort.
 */
export class MessageQueue {
  #items: QueuedMessage[] = [];
  readonly #session: Session;
  readonly #changed: () => void;

  constructor(session: Session, changed: () => void) {
    this.#session = session;
    this.#changed = changed;
  }

  get items(): readonly QueuedMessage[] {
    const { messages } = this.#session.state;
    return (this.#items = this.#items.filter(({ steering }) => !steering || !messages.includes(steering)));
  }

  add(draft: Draft): void {
    this.#items.push({ draft });
    this.#changed();
  }

  /** Sends it into the current run instead of after it. */
  steer(item: QueuedMessage): void {
    if (item.steering || !this.items.includes(item)) return;
    this.#session.steer((item.steering = toMessage(item.draft)));
    this.#changed();
  }

  /** Takes messages out of the queue, and returns those that had not been delivered yet. */
  remove(...items: QueuedMessage[]): Draft[] {
    const removed = this.items.filter((item) => items.includes(item));
    this.#items = this.#items.filter((item) => !removed.includes(item));
    if (removed.some(({ steering }) => steering)) {
      // pi cannot take back one message, only all of them.
      this.#session.clearSteeringQueue();
      for (const { steering } of this.#items) if (steering) this.#session.steer(steering);
    }
    this.#changed();
    return removed.map(({ draft }) => draft);
  }
}
