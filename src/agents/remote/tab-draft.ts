// In sessionStorage, so that a reload keeps a draft and no other device or tab overwrites it.
import { isEmpty, type Draft } from '../../chat/draft.js';
import type { RemoteConversation } from './conversation.js';
import type { SendTrace } from './outbox.js';

type StoredDraft = Draft & { trace?: SendTrace };

/** Restores the chat's draft, and returns a function that stores it. */
export function keepDraft({ outbox }: RemoteConversation, chatId: string): () => void {
  const key = `agent-interface:draft:1:${chatId}`;
  const store = (draft: StoredDraft) => sessionStorage.setItem(key, JSON.stringify(draft));

  function save(): void {
    const { unsent: draft, trace } = outbox;
    try {
      sessionStorage.removeItem(key);
      if (isEmpty(draft) || !outbox.keepsDraft) return;
      // The text goes first, so that it is kept even if there is no room for the files.
      store({ text: draft.text, attachments: [] });
      if (draft.attachments.length > 0 || trace) store({ ...draft, trace });
    } catch {
      // Where storage is blocked, a draft lasts as long as the page.
    }
  }

  try {
    const stored = sessionStorage.getItem(key);
    if (!stored) return save;
    const { trace, ...draft } = JSON.parse(stored) as StoredDraft;
    outbox.restore(draft, trace);
    if (trace) save();
  } catch {
    // As above.
  }
  return save;
}
