import type { AssistantMessage, Message, Subagent, ToolCall, ToolResultMessage } from '../../chat/messages.js';
import { ThinkingClock } from '../../chat/thinking-clock.js';
import { interruptedResult, toolResultOf } from '../../chat/tool-calls.js';
import { isRecord } from '../../shared/checks.js';
import { randomId } from '../../shared/random-id.js';
import { fromContent } from './content.js';
import { envelopeOf, type WithOrigin } from './origin.js';
import { textIn, type AguiEvent, type AguiMessage } from './protocol.js';
import { ReplyReader, type ReplyBlock } from './reader.js';

function resultOf(call: ToolCall, event: AguiEvent): WithOrigin<ToolResultMessage> {
  const { blocks, kept } = fromContent(event.content);
  const error = textIn(event.error);
  if (error && !blocks.some((block) => block.type === 'text' && block.text.includes(error)))
    blocks.push({ type: 'text', text: error });
  const content = blocks.filter((block) => block.type !== 'text' || block.text);
  const agui = { ...envelopeOf(event), ...kept, id: textIn(event.messageId) ?? randomId() };
  return { ...toolResultOf(call, { content }, Boolean(error)), agui };
}

/** A message of the user, the system or the developer. */
function promptOf({ id, role, content, ...envelope }: AguiMessage): Message {
  const { blocks, kept } = fromContent(content);
  const agui = { ...envelopeOf(envelope), ...kept, id, role };
  const message = { role: role === 'user' ? role : 'system', content: blocks, timestamp: Date.now(), agui };
  return message;
}

/** The events that would have streamed a message of the agent. */
function* eventsOf({ id, role, content, toolCalls, ...rest }: AguiMessage): Generator<AguiEvent> {
  if (role === 'tool') yield { ...rest, type: 'TOOL_CALL_RESULT', messageId: id, content };
  if (role !== 'assistant' && role !== 'reasoning') return;
  const delta = fromContent(content)
    .blocks.flatMap((block) => (block.type === 'text' ? block.text : []))
    .join('');
  if (delta || rest.encryptedValue || rest.metadata) {
    const type = role === 'reasoning' ? 'REASONING_MESSAGE' : 'TEXT_MESSAGE';
    yield { ...rest, type: `${type}_START`, messageId: id, delta };
    yield { type: `${type}_END`, messageId: id };
  }
  for (const { id: toolCallId, function: written, ...envelope } of toolCalls ?? []) {
    const call = { toolCallId, toolCallName: written.name, parentMessageId: id, subagentRunId: rest.subagentRunId };
    yield { ...envelope, ...call, type: 'TOOL_CALL_START', delta: written.arguments };
    yield { type: 'TOOL_CALL_END', toolCallId };
  }
}

/**
 * Turns AG-UI's events and messages into pi's messages. In AG-UI a result may come at any time, while in pi it follows
 * the reply that asked for it. So a reply stays open, and keeps the results, until all of its calls have one.
 */
export class Assembler {
  /** The calls of the open reply that have no result. */
  readonly unanswered = new Map<string, ToolCall>();
  /** The results that wait for the open reply to end. */
  results: ToolResultMessage[] = [];
  readonly #subagents = new Map<string, Subagent>();
  readonly #emit: (messages: Message[]) => void;
  #reader = new ReplyReader(this.#subagents);
  #clock = new ThinkingClock();
  #blocksSeen = 0;
  #resultsTaken = 0;

  /** `awaited` are calls of earlier replies whose results are yet to come. */
  constructor(
    emit: (messages: Message[]) => void,
    readonly awaited = new Map<string, ToolCall>(),
  ) {
    this.#emit = emit;
  }

  /** The open reply, if it has begun. */
  get reply(): AssistantMessage | undefined {
    return this.#reader.blocks.length > 0 ? this.#reader.reply : undefined;
  }

  get isWriting(): boolean {
    return this.#reader.isWriting;
  }

  /** Whether a call of the open reply has all of its arguments. */
  isWhole(callId: string): boolean {
    return this.#reader.callWith(callId)?.isWhole ?? false;
  }

  /** Since this was last asked: the calls that have become whole and have no result, and the results that have come. */
  takeNews(): { due: ToolCall[]; results: ToolResultMessage[] } {
    const ended = this.#reader.endedCalls.splice(0).filter((id) => this.isWhole(id));
    const results = this.results.slice(this.#resultsTaken);
    this.#resultsTaken = this.results.length;
    return { due: ended.flatMap((id) => this.unanswered.get(id) ?? []), results };
  }

  /** Returns whether the event was about the messages. */
  read(event: AguiEvent): boolean {
    const isResult = event.type === 'TOOL_CALL_RESULT';
    // Some servers announce a call again when they go on with it.
    if (!isResult && this.awaited.has(event.toolCallId as string)) return false;
    if (!this.#reader.read(event) && !isResult) return false;
    for (const block of this.#reader.blocks.slice(this.#blocksSeen)) {
      if (block.type === 'toolCall') this.unanswered.set(block.id, block);
    }
    this.#blocksSeen = this.#reader.blocks.length;
    this.#clock.notice({ content: this.#reader.blocks });
    if (isResult) this.#answer(event);
    if (this.results.length > 0 && this.unanswered.size === 0 && !this.isWriting) this.close({ stopReason: 'toolUse' });
    return true;
  }

  /** Takes in whole messages, as of a history or a snapshot. */
  replay(messages: readonly AguiMessage[]): void {
    for (const message of messages) {
      if (['user', 'system', 'developer'].includes(message.role)) {
        this.close();
        this.#emit([promptOf(message)]);
      } else {
        for (const event of eventsOf(message)) this.read(event);
      }
    }
  }

  /** Adds a block that the server did not stream. */
  add(block: ReplyBlock): void {
    this.#reader.blocks.push(block);
  }

  /** Ends the open reply, and hands it over with the results that it has. */
  close(fields: Partial<AssistantMessage> = {}): void {
    this.#reader.end();
    this.#clock.finish({ content: this.#reader.blocks });
    const { reply, results } = this;
    const asides = this.#reader.asides.flatMap(({ text, agui }) =>
      agui?.role ? promptOf({ ...agui, role: agui.role, content: text }) : [],
    );
    const stopReason = this.unanswered.size + results.length > 0 ? 'toolUse' : 'stop';
    const ended = reply ? [{ ...reply, stopReason, timestamp: this.#clock.startedAt ?? Date.now(), ...fields }] : [];
    this.discard();
    if (asides.length + ended.length > 0) this.#emit([...asides, ...ended, ...results]);
  }

  /** Ends the reply of a run that failed or was stopped. What its tools did, or may have done, stays on record. */
  breakOff(fields: Partial<AssistantMessage>): void {
    const calls = [...this.unanswered.values()];
    if (this.results.length > 0 || calls.some(({ id }) => this.isWhole(id))) {
      for (const call of calls)
        this.results.push(interruptedResult(call, this.isWhole(call.id) ? 'running' : 'waiting'));
      this.close();
    }
    if (!this.reply) this.add({ type: 'text', text: '' });
    this.close(fields);
  }

  /** Forgets the open reply. */
  discard(): void {
    this.#reader = new ReplyReader(this.#subagents);
    this.#clock = new ThinkingClock();
    this.#blocksSeen = 0;
    this.#resultsTaken = 0;
    this.unanswered.clear();
    this.results = [];
  }

  /** A result for a call that is unknown or has one already is ignored. */
  #answer(event: AguiEvent): void {
    const id = String(event.toolCallId);
    const call = this.unanswered.get(id) ?? this.awaited.get(id);
    if (!call) return;
    if (this.unanswered.delete(id)) {
      this.results.push(resultOf(call, event));
    } else {
      this.awaited.delete(id);
      this.#emit([resultOf(call, event)]);
    }
  }
}

const ROLES = ['user', 'assistant', 'tool', 'reasoning', 'system', 'developer', 'activity'];

/** A host's stored AG-UI messages as pi's. One that would be lost is refused. */
export function fromHistory(history: readonly AguiMessage[]): Message[] {
  const unknown = history.findIndex((message) => !isRecord(message) || !ROLES.includes(message.role));
  if (unknown >= 0) throw new TypeError(`messages[${unknown}] needs one of the roles ${ROLES.join(', ')}.`);
  const messages: Message[] = [];
  const assembler = new Assembler((ended) => messages.push(...ended));
  // A database may well give numbers for ids.
  assembler.replay(
    history.map((message) => ({ ...message, id: String((message.id as string | number | undefined) ?? randomId()) })),
  );
  assembler.close();
  return messages;
}
