import type { Conversation } from '../../chat/conversation.js';
import type { Entry } from '../../chat/entry-tree.js';
import { isToolResult, type Message, type ToolResultMessage } from '../../chat/messages.js';
import { asTranscript } from '../../chat/tool-calls.js';
import { isRecord } from '../../shared/checks.js';
import { sameJson } from '../../shared/json.js';
import { isReplay } from './replay.js';
import type { Session } from './session.js';

/** Keeps `agent.state.messages` and the conversation's path alike, whichever of the two changes. */
export class Mirror {
  readonly #session: Session;
  readonly #conversation: Conversation;
  /** The entry of each of the agent's messages after the preamble. */
  #entries: Entry[] = [];
  /** The agent's array as last read. pi only appends to an array or replaces it. */
  #source?: readonly Message[];
  /** Results that are entries already, by call id. pi adds them to its array only when their whole batch has ended. */
  readonly #early = new Map<string, Entry>();

  constructor(session: Session, conversation: Conversation) {
    this.#session = session;
    this.#conversation = conversation;
  }

  /** The leading `system` messages. In pi 1.x they hold the host's prompt and tools, which are not the chat's. */
  get preamble(): Message[] {
    const { messages } = this.#session.state;
    const length = messages.findIndex((message) => !isRecord(message) || message.role !== 'system');
    return length < 0 ? [...messages] : messages.slice(0, length);
  }

  entryAt(index: number): Entry | undefined {
    return this.#entries[index - this.preamble.length];
  }

  addEarlyResult(result: ToolResultMessage): void {
    const [entry] = this.#conversation.append([result]);
    if (entry) this.#early.set(result.toolCallId, entry);
  }

  /** Takes in what pi or the host has done to the array. Returns whether the host replaced or removed messages. */
  read({ thorough = false, live = false }): boolean {
    const { messages, isStreaming } = this.#session.state;
    const offset = this.preamble.length;
    const known = this.#entries.length;
    const lastIsSame = known === 0 || messages[offset + known - 1] === this.#entries[known - 1]?.message;
    const onlyGrown = !thorough && messages === this.#source && lastIsSame;
    this.#source = messages;
    const unchanged = onlyGrown ? known : this.#countUnchanged(messages, offset);
    if (unchanged < known) this.#removeFrom(unchanged);

    if (isReplay(messages.at(-1)) || (!live && messages.length > offset + this.#entries.length)) this.#dropReplay();
    if (messages.length > offset + this.#entries.length) this.#add(messages.slice(offset + this.#entries.length), live);
    // The run ended in mid-batch, so pi never will add these.
    if (!isStreaming && this.#early.size > 0) this.write();
    return unchanged < known;
  }

  write(): void {
    this.#early.clear();
    this.#entries = asTranscript(this.#conversation.path);
    this.#session.state.messages = this.preamble.concat(this.#entries.map(({ message }) => message));
    this.#source = this.#session.state.messages;
  }

  /** An equal copy counts as unchanged, and its entry holds it from then on. */
  #countUnchanged(messages: readonly Message[], offset: number): number {
    for (const [index, entry] of this.#entries.entries()) {
      const message = asMessage(messages[offset + index]);
      if (offset + index >= messages.length || !sameJson(entry.message, message)) return index;
      entry.message = message;
    }
    return this.#entries.length;
  }

  #removeFrom(index: number): void {
    // Results are on the path in another order, so those of one batch go together.
    while (isToolResult(this.#entries[index]?.message) && isToolResult(this.#entries[index - 1]?.message)) index--;
    const removed = new Set(this.#entries.splice(index));
    this.#early.clear();
    const first = this.#conversation.path.find((entry) => removed.has(entry));
    this.#conversation.remove(index === 0 ? undefined : first);
  }

  #dropReplay(): void {
    const messages = this.#session.state.messages as Message[];
    const index = messages.findLastIndex(isReplay);
    if (index >= 0) messages.splice(index, 1);
  }

  #add(messages: readonly Message[], live: boolean): void {
    const found = messages.map(asMessage).map((message) => ({ message, entry: this.#takeEarlyResult(message) }));
    const fresh = found.filter(({ entry }) => !entry).map(({ message }) => message);
    // Counted first, since a listener may make the driver read again.
    const start = this.#entries.length;
    for (const { message, entry } of found) this.#entries.push(entry ?? { id: '', message });
    if (fresh.length === 0) return;
    const added = this.#conversation.append(fresh, { live }).values();
    found.forEach(({ entry }, index) => (this.#entries[start + index] = entry ?? (added.next().value as Entry)));
  }

  #takeEarlyResult(message: Message): Entry | undefined {
    if (!isToolResult(message)) return undefined;
    const entry = this.#early.get(message.toolCallId);
    if (!entry) return undefined;
    this.#early.delete(message.toolCallId);
    message.timestamp = (entry.message as ToolResultMessage).timestamp;
    entry.message = message;
    return entry;
  }
}

/** Something that is no message at all gets a role that nothing shows or sends. */
const asMessage = (value: unknown): Message =>
  isRecord(value) && typeof value.role === 'string' ? (value as unknown as Message) : { role: 'unknown' };
