import type { AssistantMessage, Subagent, TextBlock, ThinkingBlock, ToolCall } from '../../chat/messages.js';
import { isRecord } from '../../shared/checks.js';
import { randomId } from '../../shared/random-id.js';
import { StreamedArguments } from '../streamed-arguments.js';
import { envelopeOf, type WithOrigin } from './origin.js';
import { textIn, type AguiEvent, type AguiMessage } from './protocol.js';

export type ReplyBlock = WithOrigin<TextBlock | ThinkingBlock | ToolCall>;

type Kind = 'text' | 'reasoning' | 'call';
type Phase = 'START' | 'CONTENT' | 'END' | 'CHUNK';

/** A text, a piece of reasoning or a tool call, as its events arrive. */
interface Stream {
  kind: Kind;
  block: ReplyBlock;
  written?: StreamedArguments;
}

const STREAM_EVENTS = new Map<string, [Kind, Phase]>([
  ['TEXT_MESSAGE_START', ['text', 'START']],
  ['TEXT_MESSAGE_CONTENT', ['text', 'CONTENT']],
  ['TEXT_MESSAGE_END', ['text', 'END']],
  ['TEXT_MESSAGE_CHUNK', ['text', 'CHUNK']],
  ['REASONING_MESSAGE_START', ['reasoning', 'START']],
  ['REASONING_MESSAGE_CONTENT', ['reasoning', 'CONTENT']],
  ['REASONING_MESSAGE_END', ['reasoning', 'END']],
  ['REASONING_MESSAGE_CHUNK', ['reasoning', 'CHUNK']],
  ['TOOL_CALL_START', ['call', 'START']],
  ['TOOL_CALL_ARGS', ['call', 'CONTENT']],
  ['TOOL_CALL_END', ['call', 'END']],
  ['TOOL_CALL_CHUNK', ['call', 'CHUNK']],
]);

/**
 * Builds one reply, in pi's shape, from AG-UI's text, reasoning, tool call and sub-agent events.
 * A token costs the same however long the reply is. Where a reply ends is for the caller to say: it makes a new reader.
 */
export class ReplyReader {
  /** In the order they began. They grow in place. */
  readonly blocks: ReplyBlock[] = [];
  /** Texts that were streamed under another role than the assistant's, and so are no part of the reply. */
  readonly asides: WithOrigin<TextBlock>[] = [];
  /** The ids of the calls whose arguments have all arrived, until the caller takes them out. */
  readonly endedCalls: string[] = [];
  readonly #streams: Record<Kind, Map<string, Stream>> = { text: new Map(), reasoning: new Map(), call: new Map() };
  readonly #open = new Set<Stream>();
  /** What a chunk without an id goes on with, for the main agent and for each sub-agent. */
  readonly #chunked = new Map<string | undefined, Stream>();
  readonly #subagents: Map<string, Subagent>;
  /** The block that shows a sub-agent from its start, until its first words fill it. */
  readonly #placeholders = new Map<string, WithOrigin<ThinkingBlock>>();

  /** Sub-agents can outlast a reply, so the readers of one chat may share them. */
  constructor(subagents = new Map<string, Subagent>()) {
    this.#subagents = subagents;
  }

  /** The reply so far: a new object each time, around the same blocks. */
  get reply(): AssistantMessage {
    return { role: 'assistant', content: this.blocks };
  }

  /** Whether some block has begun and not ended. */
  get isWriting(): boolean {
    return this.#open.size > 0;
  }

  /** The latest call with this id, and whether all of its arguments have arrived. */
  callWith(id: string): { call: WithOrigin<ToolCall>; isWhole: boolean } | undefined {
    const stream = this.#streams.call.get(id);
    return stream?.block.type === 'toolCall' ? { call: stream.block, isWhole: !this.#open.has(stream) } : undefined;
  }

  /** Returns whether the event was about the reply. Any other is ignored. */
  read(event: AguiEvent): boolean {
    const known = STREAM_EVENTS.get(event.type);
    if (known) return this.#write(event, ...known);
    if (event.type === 'REASONING_ENCRYPTED_VALUE') return this.#seal(event);
    if (event.type === 'TOOL_CALL_RESULT') this.#endAnswered(event);
    return event.type.startsWith('SUBAGENT_') && this.#trackSubagent(event);
  }

  /** Ends whatever is still being written. */
  end(): void {
    for (const stream of this.#open) this.#close(stream);
  }

  #write(event: AguiEvent, kind: Kind, phase: Phase): boolean {
    const lane = textIn(event.subagentRunId);
    const id = textIn(kind === 'call' ? event.toolCallId : event.messageId);
    const chunked = this.#chunked.get(lane);
    let stream = id === undefined ? this.#continued(kind, lane) : this.#streams[kind].get(id);
    // A chunked block has no end of its own: it lasts until its agent goes on to another.
    const movesOn = id !== undefined || !stream;
    if (chunked && chunked !== stream && movesOn) this.#close(chunked);
    // Providers use a call's id again.
    if (stream && phase === 'START' && !this.#open.has(stream)) stream = undefined;
    if (!stream && (phase === 'END' || (kind === 'call' && !textIn(event.toolCallName)))) return false;

    stream ??= this.#begin(event, kind, id ?? randomId());
    this.#open.add(stream);
    if (phase === 'CHUNK') this.#chunked.set(stream.block.agui?.subagentRunId, stream);
    append(stream, textIn(event.delta) ?? '');
    const origin = stream.block.agui;
    if (origin && isRecord(event.metadata)) origin.metadata = { ...origin.metadata, ...event.metadata };
    if (phase === 'END') this.#close(stream);
    return true;
  }

  /** A chunk that names neither its block nor its agent may also go on with a sub-agent's. */
  #continued(kind: Kind, lane: string | undefined): Stream | undefined {
    const own = this.#chunked.get(lane);
    if (own?.kind === kind) return own;
    return lane === undefined ? [...this.#chunked.values()].find((stream) => stream.kind === kind) : undefined;
  }

  #begin(event: AguiEvent, kind: Kind, id: string): Stream {
    const block = kind === 'call' ? this.#beginCall(event, id) : this.#beginText(event, kind, id);
    const stream = { kind, block, written: kind === 'call' ? new StreamedArguments() : undefined };
    this.#streams[kind].set(id, stream);
    return stream;
  }

  #beginCall(event: AguiEvent, id: string): ReplyBlock {
    const agui = { ...envelopeOf(event), id: textIn(event.parentMessageId) ?? id };
    const call: ReplyBlock = { type: 'toolCall', id, name: String(event.toolCallName), arguments: {}, agui };
    if (agui.subagentRunId !== undefined) call.subagent = this.#subagentWith(agui.subagentRunId);
    this.blocks.push(call);
    return call;
  }

  #beginText(event: AguiEvent, kind: Kind, id: string): ReplyBlock {
    const role = (kind === 'reasoning' ? 'reasoning' : (textIn(event.role) ?? 'assistant')) as AguiMessage['role'];
    const agui = { ...envelopeOf(event), id, role };
    const { subagentRunId } = agui;
    if (subagentRunId !== undefined) {
      const block = this.#placeholders.get(subagentRunId) ?? this.#addSubagentBlock(subagentRunId);
      this.#placeholders.delete(subagentRunId);
      return Object.assign(block, { agui });
    }
    const block: ReplyBlock =
      kind === 'reasoning' ? { type: 'thinking', thinking: '', agui } : { type: 'text', text: '', agui };
    if (block.type === 'text' && role !== 'assistant') this.asides.push(block);
    else this.blocks.push(block);
    return block;
  }

  #close(stream: Stream): void {
    this.#open.delete(stream);
    for (const [lane, chunked] of this.#chunked) if (chunked === stream) this.#chunked.delete(lane);
    const { block, written } = stream;
    if (block.type !== 'toolCall' || !block.agui || !written) return;
    this.endedCalls.push(block.id);
    try {
      block.arguments = written.whole();
      delete block.agui.brokenArguments;
    } catch {
      block.agui.brokenArguments = written.json;
    }
  }

  #endAnswered({ toolCallId, subagentRunId }: AguiEvent): void {
    const ended = [this.#streams.call.get(String(toolCallId)), this.#chunked.get(textIn(subagentRunId))];
    for (const stream of ended) if (stream && this.#open.has(stream)) this.#close(stream);
  }

  #seal({ subtype, entityId, encryptedValue }: AguiEvent): boolean {
    const { call, reasoning, text } = this.#streams;
    const id = String(entityId);
    const origin = (subtype === 'tool-call' ? call.get(id) : (reasoning.get(id) ?? text.get(id)))?.block.agui;
    if (origin) origin.encryptedValue = textIn(encryptedValue);
    // A provider that hides its reasoning sends this alone.
    else if (subtype === 'message') this.#begin({ type: '', encryptedValue }, 'reasoning', id);
    return true;
  }

  #trackSubagent({ type, subagentRunId, name, description, outcome, message }: AguiEvent): boolean {
    if (typeof subagentRunId !== 'string') return false;
    const subagent = this.#subagentWith(subagentRunId);
    if (type === 'SUBAGENT_STARTED') {
      Object.assign(subagent, { name: textIn(name) ?? '', description: textIn(description), outcome: undefined });
      this.#placeholders.set(subagentRunId, this.#addSubagentBlock(subagentRunId));
      return true;
    }
    if (type === 'SUBAGENT_ERROR') Object.assign(subagent, { outcome: 'failed', error: textIn(message) });
    else if (type !== 'SUBAGENT_FINISHED') return false;
    else subagent.outcome = isRecord(outcome) && outcome.type === 'suspended' ? 'waiting' : 'done';
    const chunked = this.#chunked.get(subagentRunId);
    if (chunked) this.#close(chunked);
    return true;
  }

  /** Events may name a sub-agent that was never announced. */
  #subagentWith(id: string): Subagent {
    const subagent = this.#subagents.get(id) ?? { name: '', outcome: 'done' };
    this.#subagents.set(id, subagent);
    return subagent;
  }

  #addSubagentBlock(id: string): WithOrigin<ThinkingBlock> {
    const block: ThinkingBlock = { type: 'thinking', thinking: '', subagent: this.#subagentWith(id) };
    this.blocks.push(block);
    return block;
  }
}

function append({ block, written }: Stream, delta: string): void {
  if (block.type === 'text') block.text += delta;
  else if (block.type === 'thinking') block.thinking += delta;
  else if (written) block.arguments = written.append(delta);
}
