import type { AssistantMessage } from '../../chat/messages.js';
import type { Session } from './session.js';
import type { StreamEvent } from './stream.js';

type Block = AssistantMessage['content'][number];

/**
 * Hears of each piece that is added to the reply being written, until the returned function is called.
 * The block itself may have run ahead of the piece, and a block that has just begun comes with an empty one.
 */
export function onReplyDelta(session: Session, listener: (delta: string, index: number, block: Block) => void) {
  return session.subscribe((event: { type: string; assistantMessageEvent?: StreamEvent }) => {
    if (!event.assistantMessageEvent) return;
    const { type, partial, contentIndex = 0, delta = '' } = event.assistantMessageEvent;
    const block = partial?.content[contentIndex];
    if (block && (delta || type === 'toolcall_start')) listener(delta, contentIndex, block);
  });
}
