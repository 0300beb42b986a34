import { noUsage } from '../../chat/messages.js';
import { StreamedArguments } from '../streamed-arguments.js';
import {
  type RelayBlockEvent,
  type RelayEndEvent,
  type RelayEvent,
  type RelayModel,
  type Reply,
  type ReplyBlock,
} from './protocol.js';

/** Builds an assistant message from the relay's events, and turns each into the event that an `Agent` expects. */
export class ReplyBuilder {
  readonly reply: Reply;
  readonly #arguments = new Map<ReplyBlock, StreamedArguments>();

  constructor({ api, provider, id }: RelayModel) {
    const origin = { role: 'assistant', api, provider, model: id, timestamp: Date.now() };
    this.reply = { ...origin, content: [], stopReason: 'stop', usage: noUsage() };
  }

  apply(event: RelayEvent): object {
    if ('reason' in event) return this.#end(event);
    return { ...event, ...('contentIndex' in event && this.#write(event)), partial: this.reply };
  }

  #end({ type, reason, content = this.reply.content, ...rest }: RelayEndEvent): object {
    Object.assign(this.reply, rest, { content, stopReason: reason });
    return { type, reason, [type === 'done' ? 'message' : 'error']: this.reply };
  }

  /** Returns the fields that pi's event has and the relay's lacks. */
  #write(event: RelayBlockEvent): object | undefined {
    const block = (this.reply.content[event.contentIndex] ??= blockStartedBy(event));
    switch (event.type) {
      case 'text_delta':
        block.text = (block.text ?? '') + event.delta;
        return;
      case 'thinking_delta':
        block.thinking = (block.thinking ?? '') + event.delta;
        return;
      case 'toolcall_delta':
        this.#appendArguments(block, event.delta);
        return;
      case 'text_end':
        block.textSignature = event.contentSignature;
        return { content: block.text };
      case 'thinking_end':
        block.thinkingSignature = event.contentSignature;
        return { content: block.thinking };
      case 'toolcall_end':
        return { toolCall: Object.assign(block, event.toolCall ?? this.#finalArguments(block)) };
    }
  }

  #appendArguments(block: ReplyBlock, delta: string): void {
    const written = this.#arguments.get(block) ?? new StreamedArguments();
    this.#arguments.set(block, written);
    block.arguments = written.append(delta);
  }

  /** A server written for pi 0.73 does not repeat the call when it ends. */
  #finalArguments(block: ReplyBlock): Partial<ReplyBlock> {
    return { arguments: this.#arguments.get(block)?.whole() ?? {} };
  }
}

function blockStartedBy(event: RelayBlockEvent): ReplyBlock {
  if (event.type === 'text_start') return { type: 'text', text: '' };
  if (event.type === 'thinking_start') return { type: 'thinking', thinking: '' };
  if (event.type === 'toolcall_start') return { type: 'toolCall', id: event.id, name: event.toolName, arguments: {} };
  throw new Error(`The relay sent ${event.type} for a block that it had not started.`);
}
