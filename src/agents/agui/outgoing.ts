// A chat's entries as the messages of an AG-UI request.
import type { Entry } from '../../chat/entry-tree.js';
import { blocksOf, isAssistant, isBrokenOff, isToolResult, isUser, textOf } from '../../chat/messages.js';
import type { Block, Message, ToolCall, ToolResultMessage } from '../../chat/messages.js';
import { interruptedResult } from '../../chat/tool-calls.js';
import { toContent } from './content.js';
import { envelopeOf, originOf } from './origin.js';
import type { AguiMessage, AguiToolCall } from './protocol.js';

/** A message that goes out, followed by the results of its calls, which providers want directly behind it. */
interface Slot {
  message: AguiMessage;
  results: AguiMessage[];
}

function toToolCall(call: ToolCall): AguiToolCall {
  const { encryptedValue, metadata, brokenArguments } = originOf(call) ?? {};
  const written = { name: call.name, arguments: brokenArguments ?? JSON.stringify(call.arguments) };
  return { id: call.id, type: 'function', function: written, ...envelopeOf({ encryptedValue, metadata }) };
}

function toToolMessage(result: ToolResultMessage, fallbackId: string): AguiMessage {
  const origin = originOf(result) ?? { id: fallbackId };
  const fields = { id: origin.id, toolCallId: result.toolCallId, content: toContent(result) };
  return { role: 'tool', ...fields, ...envelopeOf(origin), ...(result.isError && { error: textOf(result) }) };
}

/** The origin may come from an imported file, which must not turn a user's words into instructions. */
function roleOf(message: Message): AguiMessage['role'] {
  if (isUser(message)) return 'user';
  return originOf(message)?.role === 'developer' ? 'developer' : 'system';
}

class Outgoing {
  readonly slots: Slot[] = [];
  /** The messages since the user's last one. A server may write one of them in several replies. */
  readonly #turn = new Map<string, Slot>();
  readonly #unanswered = new Map<string, { call: ToolCall; slot: Slot }>();

  add({ id, message }: Entry): void {
    const origin = originOf(message);
    if (isAssistant(message)) {
      // The calls of a reply that broke off may be half written.
      const blocks = blocksOf(message).filter(({ type }) => type !== 'toolCall' || !isBrokenOff(message));
      for (const block of blocks) this.#addBlock(block, id);
    } else if (isToolResult(message)) {
      this.#unanswered.get(message.toolCallId)?.slot.results.push(toToolMessage(message, id));
      this.#unanswered.delete(message.toolCallId);
    } else if (isUser(message) || (message.role === 'system' && origin)) {
      if (isUser(message)) this.endTurn();
      const fields = { id: origin?.id ?? id, role: roleOf(message), content: toContent(message) };
      this.slots.push({ message: { ...fields, ...envelopeOf(origin ?? {}) }, results: [] });
    }
  }

  /** A provider refuses a call without a result. */
  endTurn(): void {
    for (const { call, slot } of this.#unanswered.values())
      slot.results.push(toToolMessage(interruptedResult(call), `${slot.message.id}-${call.id}`));
    this.#unanswered.clear();
    this.#turn.clear();
  }

  #addBlock(block: Block, entryId: string): void {
    const origin = originOf(block);
    if (block.type === 'toolCall') {
      if (origin?.local) return;
      const slot = this.#slotFor('assistant', origin?.id ?? entryId);
      Object.assign(slot.message, envelopeOf({ subagentRunId: origin?.subagentRunId }));
      (slot.message.toolCalls ??= []).push(toToolCall(block));
      this.#unanswered.set(block.id, { call: block, slot });
      return;
    }
    if (block.type === 'image' || (block.type === 'thinking' && !origin)) return;
    const text = block.type === 'text' ? block.text : block.thinking;
    if (!text && !origin?.encryptedValue && !origin?.metadata) return;
    const { message } = this.#slotFor(origin?.role === 'reasoning' ? origin.role : 'assistant', origin?.id ?? entryId);
    Object.assign(message, envelopeOf(origin ?? {}), { content: ((message.content ?? '') as string) + text });
  }

  #slotFor(role: AguiMessage['role'], id: string): Slot {
    const key = `${role} ${id}`;
    let slot = this.#turn.get(key);
    if (!slot) {
      slot = { message: { id, role }, results: [] };
      this.#turn.set(key, slot);
      this.slots.push(slot);
    }
    return slot;
  }
}

/** With `leaveOpen`, the calls of the last turn may stay without a result, because the server is yet to give it. */
export function toAguiMessages(path: readonly Entry[], { leaveOpen = false } = {}): AguiMessage[] {
  const outgoing = new Outgoing();
  for (const entry of path) outgoing.add(entry);
  if (!leaveOpen) outgoing.endTurn();
  return outgoing.slots.flatMap(({ message, results }) => [message, ...results]);
}
