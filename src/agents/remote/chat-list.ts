import { Emitter } from '../../shared/emitter.js';
import type { Endpoint } from '../../shared/endpoint.js';
import { call, send } from './api.js';
import { LiveStream } from './live-stream.js';
import type { ChatListing, ListChange } from './protocol.js';

/** The server's list of chats, and its changes. What changed while the page was not connected is announced late. */
export class ChatList {
  readonly #endpoint: Endpoint;
  readonly #emitter = new Emitter<{ change: [ListChange] }>();
  readonly #stream: LiveStream<ListChange>;
  /** Each chat as it was last listed or announced. */
  #known?: Map<string, ChatListing>;
  /** For each request under way: the chats that have changed since it began, of which its answer may be out of date. */
  readonly #overtaken = new Set<Set<string>>();

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
    this.#stream = new LiveStream({
      connect: async (signal) => {
        const changes = await send(endpoint, 'changes', { signal });
        await this.load(signal);
        this.#stream.noteProgress();
        return changes;
      },
      read: (change) => this.announce(change),
    });
  }

  /** Listeners hear of whatever is news in it. */
  async load(signal?: AbortSignal): Promise<ChatListing[]> {
    const overtaken = new Set<string>();
    this.#overtaken.add(overtaken);
    const { chats } = await call<{ chats: ChatListing[] }>(this.#endpoint, 'list', { signal }).finally(() =>
      this.#overtaken.delete(overtaken),
    );
    const listed = new Map(chats.map((chat) => [chat.id, chat]));
    this.#known ??= listed;
    for (const id of new Set([...this.#known.keys(), ...listed.keys()])) {
      const summary = listed.get(id);
      if (!overtaken.has(id) && summary?.revision !== this.#known.get(id)?.revision) this.announce({ id, summary });
    }
    return [...this.#known.values()].sort((a, b) => b.updatedAt - a.updatedAt);
  }

  subscribe(listener: (change: ListChange) => void): () => void {
    const stopListening = this.#emitter.on('change', listener);
    let release: (() => void) | undefined = this.#stream.hold();
    return () => {
      stopListening();
      release?.();
      release = undefined;
    };
  }

  announce({ id, summary }: ListChange): void {
    if (summary && summary.revision < (this.#known?.get(id)?.revision ?? 0)) return;
    if (summary) this.#known?.set(id, summary);
    else this.#known?.delete(id);
    for (const overtaken of this.#overtaken) overtaken.add(id);
    this.#emitter.emit('change', summary ? { id, summary } : { id });
  }
}
