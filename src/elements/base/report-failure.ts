import type { Chat } from '../../chat/chat.js';

/** If `work` that nobody awaits fails, as loading code does after a lost connection, the chat shows why. */
export function reportFailure(chat: Chat | undefined, work: Promise<unknown>): void {
  work.catch((error: unknown) => {
    if (chat) chat.conversation.problem = error;
    else reportError(error);
  });
}
