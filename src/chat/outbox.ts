import type { Chat } from './chat.js';
import { EMPTY_DRAFT, isEmpty, joinDrafts, toMessage, type Draft } from './draft.js';
import { isAssistant, isBrokenOff, isUser } from './messages.js';
import { MessageQueue, type QueuedMessage } from './queue.js';
import { requireSendable } from './send-error.js';

/** Decides whether a request may go out. `draft` is absent when an earlier message is answered again. */
export type Gate = (draft?: Draft) => Promise<boolean>;

/** Everything on its way from the user to the agent: the draft, the queue, sending and stopping. */
export class Outbox {
  readonly queue: MessageQueue;
  /** Whether the draft may outlast a swap or a reload. */
  keepsDraft = true;
  readonly #chat: Chat;
  #draft = EMPTY_DRAFT;
  #atGate?: { stopped: boolean };
  #draining = false;

  constructor(chat: Chat) {
    this.#chat = chat;
    this.queue = new MessageQueue(chat.session, () => chat.emit('status'));
  }

  get draft(): Draft {
    return this.#draft;
  }

  set draft(draft: Draft) {
    this.#draft = draft;
    this.#chat.emit('draft');
  }

  /** Resolves when the run has ended. During a run it does nothing, unless it may `queue`. */
  async send(draft: Draft, gate: Gate, { queue = false } = {}): Promise<void> {
    const typed = draft.text === this.#draft.text;
    if (isEmpty(draft) || !(await this.#pass(gate, draft, queue))) return;
    if (typed) this.#takeFromDraft(draft);
    this.#chat.emit('sent');
    if (!this.#chat.running) return this.#prompt(draft);
    this.queue.add(draft);
    void this.#drain();
  }

  /** Replaces the user message at `index`, and all after it. Resolves to whether it went out. */
  async resend(index: number, draft: Draft, gate: Gate): Promise<boolean> {
    const original = this.#chat.session.state.messages[index];
    if (isEmpty(draft) || !(await this.#pass(gate, draft))) return false;
    if (this.#chat.session.state.messages[index] !== original) return false;
    this.#chat.rewind(index);
    this.#chat.emit('sent');
    this.#prompt(draft).catch(() => undefined);
    return true;
  }

  /** Asks again from where the run broke off, keeping the tool results it already has. */
  retry(gate: Gate): Promise<void> {
    return this.#continueAfter(gate, () => this.#chat.session.state.messages.findLastIndex((m) => !isAssistant(m)));
  }

  /** Answers the user message before `index` anew. */
  regenerate(index: number, gate: Gate): Promise<void> {
    return this.#continueAfter(gate, () => this.#chat.session.state.messages.slice(0, index).findLastIndex(isUser));
  }

  stop(): void {
    if (this.#atGate) this.#atGate.stopped = true;
    this.recall(...this.queue.items);
    this.#chat.session.clearAllQueues();
    this.#chat.session.abort();
  }

  /** Moves queued messages back into the editor. */
  recall(...items: QueuedMessage[]): void {
    const drafts = this.queue.remove(...items);
    if (drafts.length > 0) this.draft = joinDrafts(...drafts, this.#draft);
  }

  async #pass(gate: Gate, draft?: Draft, duringRun = false): Promise<boolean> {
    const blocked = () => this.#chat.running && !duringRun;
    if (blocked() || this.#atGate) return false;
    const wait = (this.#atGate = { stopped: false });
    try {
      return await this.#reporting(async () => {
        requireSendable(this.#chat.session.state.model, draft);
        return (await gate(draft)) && !blocked() && !wait.stopped;
      });
    } finally {
      this.#atGate = undefined;
    }
  }

  /** Leaves whatever was typed or attached while the send waited. */
  #takeFromDraft(sent: Draft): void {
    const { text, attachments } = this.#draft;
    this.draft = {
      text: text.startsWith(sent.text) ? text.slice(sent.text.length) : text,
      attachments: attachments.filter((attachment) => !sent.attachments.includes(attachment)),
    };
  }

  async #prompt(draft: Draft): Promise<void> {
    const { session } = this.#chat;
    const message = toMessage(draft);
    try {
      await this.#reporting(() => {
        // The model may have changed while this waited in the queue.
        requireSendable(session.state.model, draft);
        return session.prompt(message);
      });
    } catch (error) {
      if (!session.state.messages.includes(message)) this.draft = joinDrafts(draft, this.#draft);
      throw error;
    }
  }

  async #continueAfter(gate: Gate, findLastKept: () => number): Promise<void> {
    if (!(await this.#pass(gate))) return;
    const lastKept = findLastKept();
    if (lastKept < 0) return;
    this.#chat.rewind(lastKept + 1);
    this.#chat.emit('sent');
    await this.#reporting(() => this.#chat.session.continue());
  }

  /** Needs no view, so a queue goes on after its session has been swapped away. */
  async #drain(): Promise<void> {
    if (this.#draining) return;
    this.#draining = true;
    const { session } = this.#chat;
    try {
      for (;;) {
        while (this.#chat.running) await session.waitForIdle();
        const [next] = this.queue.items;
        if (!next || isBrokenOff(session.state.messages.findLast(isAssistant))) break;
        this.queue.remove(next);
        await this.#prompt(next.draft);
      }
    } catch {
      // It shows as the chat's problem.
    }
    this.recall(...this.queue.items);
    this.#draining = false;
  }

  async #reporting<Result>(action: () => Promise<Result>): Promise<Result> {
    this.#chat.problem = undefined;
    try {
      return await action();
    } catch (error) {
      this.#chat.problem = error;
      throw error;
    }
  }
}
