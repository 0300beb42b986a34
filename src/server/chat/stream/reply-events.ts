import type { AguiEvent } from '../../../agents/agui/protocol.js';
import { blocksOf, type Message } from '../../../chat/messages.js';
import type { BlockHeader, ReplyPart } from '../store/records.js';

/** A block as one reader has been told of it. */
interface SentBlock {
  header: BlockHeader;
  text: string;
  /** Its id in AG-UI, while it is open. */
  openAs?: string;
}

/** Tells one reader of one reply, in AG-UI's events. A token costs the same however long the reply is. */
export class ReplyEvents {
  readonly #blocks = new Map<number, SentBlock>();
  #current?: SentBlock;
  #partsRead = 0;
  #texts = 0;
  #thoughts = 0;

  constructor(readonly id: string) {}

  /** The events for the parts that are new, with neighbouring tokens joined. */
  read(parts: readonly ReplyPart[]): AguiEvent[] {
    const events: AguiEvent[] = [];
    let delta = '';
    for (; this.#partsRead < parts.length; this.#partsRead++) {
      const part = parts[this.#partsRead] as ReplyPart;
      if (typeof part === 'string') {
        delta += part;
      } else {
        events.push(...this.#write(delta), ...this.#moveTo(part));
        delta = '';
      }
    }
    events.push(...this.#write(delta));
    return events;
  }

  /** Sends what the finished `message` has beyond the parts, and closes every block. */
  end(message?: Message): AguiEvent[] {
    const events: AguiEvent[] = [];
    for (const [index, block] of (message ? blocksOf(message) : []).entries()) {
      const sent = this.#blocks.get(index);
      if (block.type === 'toolCall') {
        const { type, id, name } = block;
        if (sent?.text) continue;
        events.push(...this.#moveTo({ index, type, id, name }), ...this.#write(JSON.stringify(block.arguments)));
      } else if (block.type === 'text' || block.type === 'thinking') {
        const whole = block.type === 'text' ? block.text : block.thinking;
        const rest = whole.startsWith(sent?.text ?? '') ? whole.slice(sent?.text.length) : '';
        if (rest) events.push(...this.#moveTo({ index, type: block.type }), ...this.#write(rest));
      }
    }
    return events.concat([...this.#blocks.values()].flatMap(close));
  }

  /** A tool call stays open to the end, because providers write several at once. */
  #moveTo(header: BlockHeader): AguiEvent[] {
    const block = this.#blocks.get(header.index) ?? { header, text: '' };
    const left = this.#current;
    this.#blocks.set(header.index, (this.#current = block));
    const closing = left && left !== block && left.header.type !== 'toolCall' ? close(left) : [];
    return block.openAs === undefined ? [...closing, ...this.#open(block)] : closing;
  }

  #open(block: SentBlock): AguiEvent[] {
    const { header } = block;
    if (header.type === 'toolCall') {
      const isTaken = !header.id || [...this.#blocks.values()].some(({ openAs }) => openAs === header.id);
      const toolCallId = (block.openAs = isTaken ? `${header.id}#${header.index}` : header.id);
      return [{ type: 'TOOL_CALL_START', toolCallId, toolCallName: header.name, parentMessageId: this.id }];
    }
    if (header.type === 'text') {
      const messageId = (block.openAs = this.#texts++ === 0 ? this.id : `${this.id}-text-${this.#texts}`);
      return [{ type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' }];
    }
    const messageId = (block.openAs = `${this.id}-reasoning-${++this.#thoughts}`);
    return [
      { type: 'REASONING_START', messageId },
      { type: 'REASONING_MESSAGE_START', messageId, role: 'reasoning' },
    ];
  }

  #write(delta: string): AguiEvent[] {
    const block = this.#current;
    if (!block || !delta) return [];
    block.text += delta;
    const { header, openAs } = block;
    if (header.type === 'toolCall') return [{ type: 'TOOL_CALL_ARGS', toolCallId: openAs, delta }];
    return [
      { type: header.type === 'text' ? 'TEXT_MESSAGE_CONTENT' : 'REASONING_MESSAGE_CONTENT', messageId: openAs, delta },
    ];
  }
}

function close(block: SentBlock): AguiEvent[] {
  const { header, openAs: id } = block;
  if (id === undefined) return [];
  block.openAs = undefined;
  if (header.type === 'toolCall') return [{ type: 'TOOL_CALL_END', toolCallId: id }];
  if (header.type === 'text') return [{ type: 'TEXT_MESSAGE_END', messageId: id }];
  return [
    { type: 'REASONING_MESSAGE_END', messageId: id },
    { type: 'REASONING_END', messageId: id },
  ];
}
