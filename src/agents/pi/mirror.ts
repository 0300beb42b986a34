import type { Conversation } from '../../chat/conversation.js';
import type { Entry } from '../../chat/entry-tree.js';
import { isToolResult, type Message, type ToolResultMessage } from '../../chat/messages.js';
import { asTranscript } from '../../chat/tool-calls.js';
import { isRecord } from '../../shared/checks.js';
import { sameJson } from '../../shared/json.js';
import { isReplay } from './replay.js';
import type { Session } from './session.js';

/** Something that is no message at all gets a role that nothing shows or sends. */
const asMessage = (value: unknown): Message =>
  isRecord(value) && typeof value.role === 'string' ? (value as unknown as Message) : { role: 'unknown' };

/**
 * Keeps `agent.state.messages` and the conversation's path alike, whichever of the two changes. They differ in three
 * ways: only the agent has a preamble, only the path has summaries, and the path has results in the order they ended.
 */
export class Mirror {
  readonly #session: Session;
  readonly #conversation: Conversation;
  /** The entry of each of the agent's messages after the preamble. */
  #entries: Entry[] = [];
  /** The agent's array as last read. pi only appends to an array or replaces it. */
  #lastArray?: readonly Message[];
  /** Results that are entries already, by call id. pi adds them to its array only when their whole batch has ended. */
  readonly #earlyResults = new Map<string, Entry>();

  constructor(session: Session, conversation: Conversation) {
    this.#session = session;
    this.#conversation = conversation;
  }

  /** The leading `system` messages. In pi 1.x they hold the host's prompt and tools, which are not the chat's. */
  get preamble(): Message[] {
    return this.#session.state.messages.slice(0, this.#preambleLength);
  }

  get #preambleLength(): number {
    const { messages } = this.#session.state;
    const length = messages.findIndex((message) => asMessage(message).role !== 'system');
    return length < 0 ? messages.length : length;
  }

  entryAt(index: number): Entry | undefined {
    return this.#entries[index - this.#preambleLength];
  }

  addEarlyResult(result: ToolResultMessage): void {
    const [entry] = this.#conversation.append([result]);
    if (entry) this.#earlyResults.set(result.toolCallId, entry);
  }

  /** From the agent to the path. Returns whether the host has replaced or removed messages. */
  read({ thorough = false, live = false }): boolean {
    const firstChanged = thorough || !this.#hasOnlyGrown() ? this.#findFirstChanged() : undefined;
    this.#lastArray = this.#session.state.messages;
    if (firstChanged !== undefined) this.#removeFrom(firstChanged);
    if (this.#lastArray.length > this.#readLength) this.#add(this.#takeUnread(), live);
    // The run ended in mid-batch, so pi never will add these.
    if (!this.#session.state.isStreaming && this.#earlyResults.size > 0) this.write();
    return firstChanged !== undefined;
  }

  /** From the path to the agent. */
  write(): void {
    this.#earlyResults.clear();
    this.#entries = asTranscript(this.#conversation.path);
    this.#session.state.messages = this.preamble.concat(this.#entries.map(({ message }) => message));
    this.#lastArray = this.#session.state.messages;
  }

  /** How much of the agent's array has been read. */
  get #readLength(): number {
    return this.#preambleLength + this.#entries.length;
  }

  /** A quick look, since this runs for every token: it is the same array, with the last entry still in its place. */
  #hasOnlyGrown(): boolean {
    const { messages } = this.#session.state;
    const last = this.#entries.at(-1);
    return messages === this.#lastArray && (!last || messages[this.#readLength - 1] === last.message);
  }

  /** The index of the first entry whose message is gone or different. An equal copy takes its original's place. */
  #findFirstChanged(): number | undefined {
    const messages = this.#session.state.messages.slice(this.#preambleLength);
    const changed = this.#entries.findIndex((entry, index) => {
      if (entry.message === messages[index]) return false;
      const message = asMessage(messages[index]);
      if (index >= messages.length || !sameJson(entry.message, message)) return true;
      entry.message = message;
      return false;
    });
    return changed < 0 ? undefined : changed;
  }

  #removeFrom(index: number): void {
    // Results are on the path in another order, so those of one batch go together.
    while (isToolResult(this.#entries[index]?.message) && isToolResult(this.#entries[index - 1]?.message)) index--;
    const removed = new Set(this.#entries.splice(index));
    this.#earlyResults.clear();
    const first = this.#conversation.path.find((entry) => removed.has(entry));
    this.#conversation.remove(index === 0 ? undefined : first);
  }

  /** The messages that have no entry yet. A replay gets none, and leaves the agent's array. */
  #takeUnread(): Message[] {
    const messages = this.#session.state.messages as Message[];
    const start = this.#readLength;
    const replayAt = messages.slice(start).findIndex(isReplay);
    if (replayAt >= 0) messages.splice(start + replayAt, 1);
    return messages.slice(start).map(asMessage);
  }

  #add(messages: readonly Message[], live: boolean): void {
    // Each counts as read before it is announced, since a listener may make the driver read again.
    const entries = this.#entries;
    const fresh: Message[] = [];
    const positions: number[] = [];
    for (const message of messages) {
      const early = this.#takeEarlyResult(message);
      entries.push(early ?? { id: '', message });
      if (early) continue;
      fresh.push(message);
      positions.push(entries.length - 1);
    }
    if (fresh.length === 0) return;
    const added = this.#conversation.append(fresh, { live });
    positions.forEach((position, index) => (entries[position] = added[index] as Entry));
  }

  /** The entry that this result already has, which holds pi's own copy of it from now on. */
  #takeEarlyResult(message: Message): Entry | undefined {
    if (!isToolResult(message)) return undefined;
    const entry = this.#earlyResults.get(message.toolCallId);
    if (!entry) return undefined;
    this.#earlyResults.delete(message.toolCallId);
    message.timestamp = (entry.message as ToolResultMessage).timestamp;
    entry.message = message;
    return entry;
  }
}
