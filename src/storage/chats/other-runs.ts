// Runs that belong to another tab, or to a page that has gone.
import type { Conversation, RunElsewhere } from '../../chat/conversation.js';
import type { Entry } from '../../chat/entry-tree.js';
import { hasCustomRole, textOf, toolCallsOf } from '../../chat/messages.js';
import type { AssistantMessage, Message, ToolCall } from '../../chat/messages.js';
import type { ProgressSnapshot } from '../../chat/progress.js';
import { interruptedResult, openCallsOf } from '../../chat/tool-calls.js';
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

/** What is worth keeping of a reply that was cut off. Behind AG-UI, its tools may have run before it was complete. */
function remainsOf({ id, message }: Entry, { callsOf, calls, results = [] }: ProgressSnapshot): Message[] {
  if (callsOf !== id || calls.length === 0) {
    return textOf(message) ? [{ ...message, stopReason: 'aborted', interrupted: true } as AssistantMessage] : [];
  }
  const states = new Map(calls);
  const arrived = new Map(results.map((result) => [result.toolCallId, result]));
  const resultOf = (call: ToolCall) =>
    arrived.get(call.id) ?? interruptedResult(call, states.get(call.id) ?? 'waiting');
  return [{ ...message, stopReason: 'toolUse' } as AssistantMessage, ...toolCallsOf(message).map(resultOf)];
}

/** Keeps what a reply had when its tab went away. If that is nothing, the version that it was to replace comes back. */
export function recoverReply(conversation: Conversation, saved: ProgressSnapshot | undefined): void {
  const { tree, progress } = conversation;
  if (saved?.reply?.parentId && tree.get(saved.reply.parentId)) {
    const { reply } = saved;
    // Tabs that do this at once agree on the id. It is not the reply's own, since the whole reply may yet be stored.
    const id = `${reply.id}-cut`;
    const remains = remainsOf(reply, saved);
    if (remains.length > 0 && !tree.get(reply.id) && !tree.get(id)) {
      if (!followsPath(reply, tree.path)) conversation.load([], { leaf: { id: reply.parentId } });
      progress.reply = { ...reply, id };
      conversation.insert(remains);
    }
  }
  conversation.select(tree.leafId);
}
