import type { QueuedSend } from '../../../agents/remote/protocol.js';
import type { Conversation } from '../../../chat/conversation.js';
import { isEmpty, type Draft } from '../../../chat/draft.js';
import type { QueuedMessage } from '../../../chat/queue.js';
import { randomId } from '../../../shared/random-id.js';
import { Refused } from '../refusal.js';

const MAX_QUEUED = 20;

const openGate = () => Promise.resolve(true);

/** A conversation's queue under ids that pages can name, with the messages that have fallen back out of it. */
export class HostedQueue {
  readonly #conversation: Conversation;
  readonly #ids = new WeakMap<Draft, string>();
  #returned: QueuedSend[];

  constructor(conversation: Conversation, stored: readonly QueuedSend[]) {
    this.#conversation = conversation;
    this.#returned = stored.filter(({ returned }) => returned);
  }

  get items(): QueuedSend[] {
    const waiting = this.#conversation.outbox.queue.items.map(({ draft, steering }) => ({
      id: this.#ids.get(draft) ?? '',
      draft,
      ...(steering && { steering: true }),
    }));
    return [...this.#returned, ...waiting];
  }

  /** For a conversation that is running. If the run ends first, the message goes out and starts the next. */
  async add({ id, draft, steering }: QueuedSend): Promise<void> {
    if (this.items.length >= MAX_QUEUED) {
      throw new Refused(429, `At most ${MAX_QUEUED} messages can wait in one chat.`, { reason: 'too-many' });
    }
    this.#ids.set(draft, id);
    await new Promise<void>((resolve, reject) => {
      // `send` itself resolves only at the end of a run that it starts.
      const stopListening = this.#conversation.subscribe(({ type }) => type === 'sent' && resolve());
      void this.#conversation.outbox.send(draft, openGate, { queue: true }).then(resolve, reject).then(stopListening);
    });
    if (steering) this.steer(id);
  }

  steer(id: string): void {
    const item = this.#find(id);
    if (item) this.#conversation.outbox.queue.steer(item);
  }

  /** Returns whether it was still there. */
  remove(id: string): boolean {
    const item = this.#find(id);
    if (item) return this.#conversation.outbox.queue.remove(item).length > 0;
    const { length } = this.#returned;
    this.#returned = this.#returned.filter((returned) => returned.id !== id);
    return this.#returned.length < length;
  }

  /** The server has no editor, so what Stop or a failure has put into the draft waits here for a page. */
  takeDraft(): void {
    const { outbox } = this.#conversation;
    if (isEmpty(outbox.draft)) return;
    this.#returned.push({ id: randomId(), draft: outbox.draft, returned: true });
    outbox.clear();
  }

  #find(id: string): QueuedMessage | undefined {
    return this.#conversation.outbox.queue.items.find(({ draft }) => this.#ids.get(draft) === id);
  }
}
