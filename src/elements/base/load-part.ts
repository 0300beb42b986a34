import { guard } from 'lit/directives/guard.js';
import type { Chat } from '../../chat/chat.js';

/** Reports a part that failed to load on first use, as after a lost connection or a new deployment. */
export function loadPart(chat: Chat | undefined, loading: Promise<unknown>): void {
  loading.catch((error: unknown) => {
    if (chat) chat.conversation.problem = error;
    else reportError(error);
  });
}

/** In a template: loads the module that defines the elements beside it, when they are first shown. */
export const lazily = (chat: Chat | undefined, load: () => Promise<unknown>): unknown =>
  guard([], () => loadPart(chat, load()));
