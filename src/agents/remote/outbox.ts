import { EMPTY_DRAFT, joinDrafts, toMessage, type Draft } from '../../chat/draft.js';
import { blocksOf, isUser, type Message } from '../../chat/messages.js';
import { Outbox } from '../../chat/outbox.js';
import { MessageQueue, type QueuedMessage } from '../../chat/queue.js';
import { sameJson } from '../../shared/json.js';
import { randomId } from '../../shared/random-id.js';
import type { RemoteConversation } from './conversation.js';
import type { QueuedSend } from './protocol.js';
import { isTransient } from './server-error.js';

interface ServerQueued extends QueuedMessage {
  readonly id: string;
}

/** Enough to tell, after a reload, whether a send arrived. */
export interface SendTrace {
  actionId: string;
  /** How many entries the chat had before it. */
  position: number;
}

interface Send extends SendTrace {
  draft: Draft;
  parentId?: string | null;
  /** The chat's stream has shown it, whatever became of the request. */
  hasArrived?: boolean;
}

/** The server's queue, which goes on without the page and is the same on every device. */
class RemoteQueue extends MessageQueue {
  readonly #conversation: RemoteConversation;

  constructor(conversation: RemoteConversation) {
    super(conversation);
    this.#conversation = conversation;
  }

  show(sends: readonly QueuedSend[]): void {
    const known = new Map((this.items as ServerQueued[]).map((item) => [item.id, item]));
    const toItem = ({ id, draft, steering }: QueuedSend) =>
      Object.assign(known.get(id) ?? { id, draft }, { steering: steering ? toMessage(draft) : undefined });
    this.setItems(sends.map(toItem));
  }

  override steer({ id }: ServerQueued): void {
    this.#conversation.reportFailure(this.#conversation.replica.actions.send({ type: 'steer', queuedId: id }));
  }

  /** Returns nothing, since only the server knows what has been delivered. `take` waits for its answer. */
  override remove(...items: ServerQueued[]): Draft[] {
    for (const { id } of items) this.#conversation.reportFailure(this.take(id));
    return [];
  }

  /** Resolves to whether it was this request that took the message out. */
  async take(queuedId: string): Promise<boolean> {
    const { removed = false } = await this.#conversation.replica.actions.send({ type: 'unqueue', queuedId });
    return removed;
  }
}

/** Hands messages to the server, so that each arrives once or else returns to the draft. */
export class RemoteOutbox extends Outbox {
  override readonly queue: RemoteQueue;
  readonly #conversation: RemoteConversation;
  readonly #inFlight = new Set<Send>();
  readonly #ownIds = new Set<string>();
  /** This page has queued a message in this run, or was opened on a queue, so what the server returns from the queue is its to take back. */
  #hasQueued = false;
  /** A send whose answer never came. It may have arrived, so sending it again must not run it twice. */
  #doubtful?: Send;

  constructor(conversation: RemoteConversation) {
    super(conversation);
    this.#conversation = conversation;
    this.queue = new RemoteQueue(conversation);
  }

  /** The draft, behind whatever the server has not acknowledged yet. */
  get unsent(): Draft {
    return joinDrafts(...[...this.#inFlight].map(({ draft }) => draft), this.draft);
  }

  /** Set if `unsent` is just one message, which the server may have after all. */
  get trace(): SendTrace | undefined {
    const send = this.#doubtful;
    if (!send || send.parentId !== undefined || !sameJson(joinDrafts(send.draft), this.unsent)) return undefined;
    return { actionId: send.actionId, position: send.position };
  }

  /** Takes up what was `unsent` before a reload. A message that did arrive leaves the draft again. */
  restore(draft: Draft, trace?: SendTrace): void {
    this.returnToDraft([draft]);
    if (!trace) return;
    const { tree, replica } = this.#conversation;
    const added = replica.history.length - trace.position;
    this.#doubtful = { ...trace, draft: this.draft };
    if ((this.queue.items as ServerQueued[]).some(({ id }) => id === trace.actionId)) this.#settleDoubt();
    if (added > 0) for (const { message } of tree.entries.slice(-added)) this.noteArrival(message);
  }

  /** Resolves once the server has the message, to answer now or to queue. */
  async post(draft: Draft, parentId?: string | null): Promise<void> {
    const earlier = this.#doubtful;
    const isRepeat = earlier && earlier.parentId === parentId && sameJson(earlier.draft, draft);
    const position = this.#conversation.replica.history.length;
    const send: Send = isRepeat ? earlier : { actionId: randomId(), position, draft, parentId };
    this.#doubtful = send;
    this.#ownIds.add(send.actionId);
    this.#inFlight.add(send);
    try {
      await this.#conversation.replica.start({ type: 'send', draft, parentId }, send.actionId);
      if (this.#doubtful === send) this.#doubtful = undefined;
    } catch (error) {
      if (!isTransient(error) && this.#doubtful === send) this.#doubtful = undefined;
      if (!send.hasArrived || !isTransient(error)) throw error;
    } finally {
      this.#inFlight.delete(send);
      this.#conversation.notify({ type: 'draft' });
    }
  }

  /** Shows the server's queue. What a stopped or failed run has left there goes back into the draft. */
  showQueue(sends: readonly QueuedSend[], { isOpening = false } = {}): void {
    this.#hasQueued ||= isOpening && sends.length > 0;
    this.queue.show(sends);
    if (sends.some(({ id }) => id === this.#doubtful?.actionId)) this.#settleDoubt();
    const returned = sends.filter((send) => send.returned);
    if (returned.length === 0 || !this.#hasQueued) return;
    this.#hasQueued = false;
    this.recall(...returned.map(({ id, draft }) => ({ id, draft })));
  }

  /** For when the chat is gone, and its queue with it. */
  reclaimQueue(): void {
    const own = (this.queue.items as ServerQueued[]).filter(({ id }) => this.#ownIds.has(id));
    this.queue.show([]);
    this.returnToDraft(own.map(({ draft }) => draft));
  }

  /** Hears of each new entry, since one may be the send that is in doubt. */
  noteArrival(message: Message): void {
    if (!this.#doubtful || !isUser(message)) return;
    if (sameJson(blocksOf(message), toMessage(this.#doubtful.draft).content)) this.#settleDoubt();
  }

  override recall(...items: ServerQueued[]): void {
    const take = async () => {
      const taken = await Promise.allSettled(items.map(({ id }) => this.queue.take(id)));
      const wasTaken = (index: number) => taken[index]?.status === 'fulfilled' && taken[index].value;
      this.returnToDraft(items.filter((_, index) => wasTaken(index)).map(({ draft }) => draft));
      const failure = taken.find((result) => result.status === 'rejected');
      if (failure) this.#conversation.problem = failure.reason;
    };
    void take();
  }

  protected override async prompt(draft: Draft, parentId?: string | null): Promise<void> {
    this.#hasQueued = false;
    await this.#postOrReturn(draft, parentId);
    await this.#conversation.whenIdle();
  }

  protected override enqueue(draft: Draft): void {
    this.#hasQueued = true;
    // A failure shows as the chat's problem.
    this.#postOrReturn(draft).catch(() => undefined);
  }

  async #postOrReturn(draft: Draft, parentId?: string | null): Promise<void> {
    try {
      await this.reporting(() => this.post(draft, parentId));
    } catch (error) {
      this.returnToDraft([draft]);
      throw error;
    }
  }

  /** The message did arrive. If it has returned to the draft and is untouched there, it goes, with its error. */
  #settleDoubt(): void {
    const send = this.#doubtful;
    this.#doubtful = undefined;
    if (!send) return;
    send.hasArrived = true;
    if (this.#inFlight.has(send)) return;
    if (sameJson(send.draft, this.draft)) this.draft = EMPTY_DRAFT;
    if (isTransient(this.#conversation.problem)) this.#conversation.problem = undefined;
  }
}
