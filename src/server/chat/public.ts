// What a page may know of a chat. The prompt, the keys and the provider's address stay on the server.
import type { ChatState } from '../../agents/remote/protocol.js';
import type { Entry } from '../../chat/entry-tree.js';
import type { Model } from '../../chat/model.js';
import type { StoredState } from './store/records.js';

export function publicModel({ id, provider, api, name, reasoning, input, contextWindow, maxTokens }: Model): Model {
  return { id, provider, api, name, reasoning, input, contextWindow, maxTokens };
}

export function publicState(state: StoredState): ChatState {
  const { status, leafId, progress, compacting, model, thinkingLevel, problem } = state;
  return { status, leafId, progress, compacting, model, thinkingLevel, problem };
}

/** From its stored JSON. pi 1.x puts changes to the prompt and the tools among the messages. */
export function publicEntry(json: string): Entry {
  const entry = JSON.parse(json) as Entry;
  return entry.message.role === 'system' ? { ...entry, message: { role: 'system' } } : entry;
}
