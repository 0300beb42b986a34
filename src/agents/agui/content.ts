// The content of a user's message or a tool's result, between AG-UI's parts and pi's blocks.
import { blocksOf, textOf, type ImageBlock, type Message, type TextBlock } from '../../chat/messages.js';
import { isRecord } from '../../shared/checks.js';
import { originOf, type Origin } from './origin.js';
import { textIn, type AguiMessage, type ContentPart } from './protocol.js';

function blockOf({ type, text, source }: ContentPart): TextBlock | ImageBlock | undefined {
  if (type === 'text') return { type, text: textIn(text) ?? '' };
  if (type !== 'image' || source?.type !== 'data' || !source.mimeType) return undefined;
  return { type, data: source.value, mimeType: source.mimeType };
}

/** A part that cannot be shown is named, and never fetched. */
const mention = ({ type, source }: ContentPart): TextBlock => ({
  type: 'text',
  text: `[${type}]${source?.type === 'url' ? ` ${source.value}` : ''}`,
});

/** `kept` belongs in the message's origin. */
export function fromContent(content: unknown): { blocks: (TextBlock | ImageBlock)[]; kept?: Pick<Origin, 'content'> } {
  if (content === undefined || content === null) return { blocks: [] };
  const isParts = Array.isArray(content) && content.every((part) => isRecord(part) && typeof part.type === 'string');
  // A `run` function may well hand over a tool's result as the object that it is.
  if (!isParts) return { blocks: [{ type: 'text', text: textIn(content) ?? JSON.stringify(content) }] };
  const parts = content as ContentPart[];
  const blocks = parts.map((part) => blockOf(part) ?? mention(part));
  return parts.every(blockOf) ? { blocks } : { blocks, kept: { content: parts } };
}

/** Plain text where that loses nothing, since every back end reads it. */
export function toContent(message: Message): AguiMessage['content'] {
  const blocks = blocksOf(message);
  const kept = originOf(message)?.content;
  if (kept || !blocks.some(({ type }) => type === 'image')) return kept ?? textOf(message);
  return blocks.flatMap((block): ContentPart | [] => {
    if (block.type === 'text') return { type: 'text', text: block.text };
    if (block.type !== 'image') return [];
    return { type: 'image', source: { type: 'data', value: block.data, mimeType: block.mimeType } };
  });
}
