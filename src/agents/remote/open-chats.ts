import { isEmpty } from '../../chat/draft.js';
import type { Endpoint } from '../../shared/endpoint.js';
import { WeakCollection } from '../../shared/weak-collection.js';
import { conversationOf, remoteSession, type RemoteSession, type Session } from '../session.js';
import { RemoteConversation } from './conversation.js';
import type { OpenedChat } from './protocol.js';
import { keepDraft } from './tab-draft.js';

/** Typing is stored after a pause, since each write has all of the draft. */
const SAVE_DELAY_MS = 300;

/** One session for each chat that the page has open, so that going back to a chat finds it as it was left. */
export class OpenChats {
  readonly #endpoint: Endpoint;
  readonly #sessions = new WeakCollection<RemoteSession>();
  /** These stay in memory even if nothing shows them. */
  readonly #withDraft = new Set<RemoteSession>();

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  sessionFor(opened: OpenedChat): RemoteSession {
    const { id } = opened.summary;
    const known = this.#withId(id);
    if (known) return known;
    const conversation = new RemoteConversation(this.#endpoint, opened);
    const session = remoteSession(conversation, { id });
    this.#sessions.add(session);
    this.#watchDraft(session, conversation);
    return session;
  }

  /** By its conversation, because a framework may have wrapped the session in a proxy. */
  idOf(session: Session): string | undefined {
    const conversation = conversationOf(session);
    if (!(conversation instanceof RemoteConversation) || conversation.replica.isGone) return undefined;
    return this.#sessions.items.find((known) => conversationOf(known) === conversation)?.id;
  }

  /** For a chat that the user has deleted. */
  forget(id: string): void {
    const session = this.#withId(id);
    if (!session) return;
    const { outbox } = conversationOf(session);
    outbox.keepsDraft = false;
    outbox.clear();
    this.#sessions.delete(session);
  }

  #withId(id: string): RemoteSession | undefined {
    return this.#sessions.items.find((session) => session.id === id);
  }

  #watchDraft(session: RemoteSession, conversation: RemoteConversation): void {
    const { outbox } = conversation;
    const storeDraft = keepDraft(conversation, session.id);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const save = () => {
      clearTimeout(timer);
      timer = undefined;
      removeEventListener('pagehide', save);
      storeDraft();
    };
    conversation.listen(({ type }) => {
      if (type !== 'draft') return;
      if (outbox.keepsDraft && (!isEmpty(outbox.draft) || outbox.undecided.length > 0)) this.#withDraft.add(session);
      else this.#withDraft.delete(session);
      if (typeof document === 'undefined') return;
      timer ??= setTimeout(save, SAVE_DELAY_MS);
      addEventListener('pagehide', save);
    });
  }
}
