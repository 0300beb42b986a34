import type { Conversation } from '../../chat/conversation.js';
import { WeakCollection } from '../../shared/weak-collection.js';
import type { AgentStorage } from '../../storage/index.js';

/**
 * Remembers the conversations that an element has shown under one storage, which is to say for one user, and ends their
 * runs when it gets another. They would otherwise go on with the next user's key, headers and scope.
 */
export class StorageTenure {
  #storage?: AgentStorage;
  #conversations = new WeakCollection<Conversation>();

  /** Until the element has `settled`, a first storage is part of its set-up, in whatever order a framework assigns. */
  note(
    storage: AgentStorage | undefined,
    conversation: Conversation | undefined,
    { settled }: { settled: boolean },
  ): void {
    const previous = this.#storage;
    const ended = this.#conversations;
    this.#storage = storage;
    // By name, because a host may call `openStorage()` on every render.
    const nameOf = (each?: AgentStorage) => (each?.isShared ? undefined : each?.name);
    if (nameOf(storage) !== nameOf(previous) && (previous !== undefined || settled)) {
      this.#conversations = new WeakCollection();
      for (const each of ended.items) each.abandon();
    }
    if (!conversation) return;
    this.#conversations.add(conversation);
    storage?.adopt(conversation);
  }
}
