// Runs that belong to another tab, or to a page that has gone.
import type { Conversation, RunElsewhere } from '../../chat/conversation.js';
import type { Entry } from '../../chat/entry-tree.js';
import { hasCustomRole, textOf, type AssistantMessage } from '../../chat/messages.js';
import { openCallsOf } from '../../chat/tool-calls.js';
import type { ChatRecords, Notice } from './chat-records.js';

/** Providers reuse call ids, so an answer also names the reply that made the call. */
const askingReplyId = ({ path }: Conversation) => openCallsOf(path).reply?.id;

/** Lets this tab stop or answer the run of another. */
export function remoteControl(
  conversation: Conversation,
  records: ChatRecords,
  from: Pick<Notice, 'id' | 'by'>,
): RunElsewhere {
  return {
    stop: () => records.announce({ type: 'stop', ...from }),
    answer: (callId, answer) =>
      records.announce({ type: 'answer', ...from, replyId: askingReplyId(conversation), callId, answer }),
  };
}

/** The other end of `remoteControl`. */
export function obey(conversation: Conversation, notice: Notice): void {
  if (!conversation.runsHere) return;
  if (notice.type === 'stop') conversation.stop();
  if (notice.type === 'answer' && notice.replyId === askingReplyId(conversation)) {
    conversation.answer(notice.callId, notice.answer);
  }
}

/** Whether only a host's own notes have come since the entry that the reply answers. */
function followsPath({ parentId }: Entry, path: readonly Entry[]): boolean {
  return path.findLast(({ id, message }) => id === parentId || !hasCustomRole(message))?.id === parentId;
}

/** Keeps the text of a reply whose tab went away. If it had none, the version that it was to replace comes back. */
export function recoverReply(conversation: Conversation, reply: Entry | undefined): void {
  const { tree, progress } = conversation;
  if (reply?.parentId && tree.get(reply.parentId) && textOf(reply.message)) {
    // Tabs that do this at once agree on the id. It is not the reply's own, since the whole reply may yet be stored.
    const id = `${reply.id}-cut`;
    if (!tree.get(reply.id) && !tree.get(id)) {
      if (!followsPath(reply, tree.path)) conversation.load([], { leaf: { id: reply.parentId } });
      progress.reply = { ...reply, id };
      conversation.insert([{ ...reply.message, stopReason: 'aborted', interrupted: true } as AssistantMessage]);
    }
  }
  conversation.select(tree.leafId);
}
