import { sameJson } from '../shared/json.js';
import type { Conversation } from './conversation.js';
import { toMessage, type Draft } from './draft.js';
import { isUser, type Message, type UserMessage } from './messages.js';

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
  #items: readonly QueuedMessage[] = [];
  readonly #conversation: Conversation;

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  get items(): readonly QueuedMessage[] {
    return this.#items;
  }

  /** Whether a message can go into the run in progress. */
  get canSteer(): boolean {
    return this.#conversation.capabilities.steer && this.#conversation.runsHere;
  }

  add(draft: Draft): void {
    this.setItems([...this.#items, { draft }]);
  }

  /** Sends it into the current run instead of after it. */
  steer(item: QueuedMessage): void {
    if (item.steering || !this.canSteer || !this.#items.includes(item)) return;
    item.steering = toMessage(item.draft);
    this.#conversation.driver.steer(item.steering);
    this.setItems(this.#items);
  }

  /** Takes messages out of the queue, and returns those that had not been delivered yet. */
  remove(...items: QueuedMessage[]): Draft[] {
    const { driver } = this.#conversation;
    this.#conversation.sync();
    const removed = this.#items.filter((item) => items.includes(item));
    if (removed.length > 0) this.setItems(this.#items.filter((item) => !removed.includes(item)));
    if (removed.some(({ steering }) => steering)) {
      driver.clearSteering();
      for (const { steering } of this.#items) if (steering) driver.steer(steering);
    }
    return removed.map(({ draft }) => draft);
  }

  /** Lets go of the steering messages that are among these new ones. */
  noteDelivered(messages: readonly Message[]): void {
    if (this.#items.length === 0) return;
    for (const message of messages.filter(isUser)) {
      const delivered = this.#items.find(({ steering }) => sameJson(message, steering));
      if (delivered) this.setItems(this.#items.filter((item) => item !== delivered));
    }
  }

  protected setItems(items: readonly QueuedMessage[]): void {
    this.#items = items;
    this.#conversation.notify({ type: 'queue' });
  }
}
