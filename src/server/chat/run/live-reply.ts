import type { AssistantMessage, TextBlock, ThinkingBlock } from '../../../chat/messages.js';
import type { ReplyPart, ReplyPlace } from '../store/records.js';

type Block = AssistantMessage['content'][number];

/** The reply being written, as a list to which each token adds. Its readers keep their own places in it. */
export class LiveReply {
  readonly parts: ReplyPart[] = [];
  #blockIndex?: number;

  constructor(readonly place: ReplyPlace) {}

  add(delta: string, index: number, block: Block): void {
    if (index !== this.#blockIndex) {
      const { type } = block;
      this.parts.push(type === 'toolCall' ? { index, type, id: block.id, name: block.name } : { index, type });
      this.#blockIndex = index;
    }
    if (delta) this.parts.push(delta);
  }

  /** Takes in stored parts, which may overlap each other and those that are here. */
  addSlices(slices: readonly [start: number, parts: ReplyPart[]][]): void {
    for (const [start, parts] of slices) {
      if (start <= this.parts.length) for (const part of parts.slice(this.parts.length - start)) this.parts.push(part);
    }
  }

  /** Its text and reasoning so far. Half a tool call is of no use. */
  get prose(): (TextBlock | ThinkingBlock)[] {
    const blocks = new Map<number, { type: string; text: string }>();
    let block = { type: 'text', text: '' };
    for (const part of this.parts) {
      if (typeof part === 'string') block.text += part;
      else blocks.set(part.index, (block = blocks.get(part.index) ?? { type: part.type, text: '' }));
    }
    return [...blocks.values()]
      .filter(({ type }) => type !== 'toolCall')
      .map(({ type, text }) => (type === 'text' ? { type, text } : { type: 'thinking', thinking: text }));
  }
}
