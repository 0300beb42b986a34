import type { ReactiveControllerHost } from 'lit';
import type { ChatChange, ChatSummary } from '../../storage/index.js';
import type { ListedChats } from './library.js';

/** The summaries of a library's chats, kept current by its announcements and narrowed by a search. */
export class ChatIndex {
  /** Newest first. Absent until loaded. */
  all?: ChatSummary[];
  typed = '';
  searching = false;
  readonly #host: ReactiveControllerHost;
  readonly #chats: ListedChats;
  readonly #onError: (error: unknown) => void;
  readonly #unsubscribe: () => void;
  #mentions = new Set<string>();
  #search?: AbortController;

  constructor(host: ReactiveControllerHost, chats: ListedChats, onError: (error: unknown) => void) {
    this.#host = host;
    this.#chats = chats;
    this.#onError = onError;
    this.#unsubscribe = chats.subscribe((change) => this.#apply(change));
    this.#load();
  }

  get query(): string {
    return this.typed.trim();
  }

  /** Titles match at once, and messages when their search has ended. */
  get matches(): ChatSummary[] {
    const wanted = this.query.toLowerCase();
    const all = this.all ?? [];
    return wanted ? all.filter(({ id, title }) => this.#mentions.has(id) || title.toLowerCase().includes(wanted)) : all;
  }

  search(typed: string): void {
    this.#search?.abort();
    const { signal } = (this.#search = new AbortController());
    this.typed = typed;
    this.#found(new Set(), this.query !== '');
    if (!this.searching) return;
    this.#chats.search(this.query, { signal }).then(
      (ids) => this.#found(ids),
      (error: unknown) => {
        if (signal.aborted) return;
        this.#found(new Set());
        this.#onError(error);
      },
    );
  }

  dispose(): void {
    this.#search?.abort();
    this.#unsubscribe();
  }

  #found(ids: Set<string>, searching = false): void {
    this.#mentions = ids;
    this.searching = searching;
    this.#host.requestUpdate();
  }

  #load(): void {
    this.#chats.list().then((all) => {
      this.all = all;
      this.#host.requestUpdate();
    }, this.#onError);
  }

  #apply({ id, summary }: ChatChange): void {
    if (!this.all) {
      this.#load();
      return;
    }
    const others = this.all.filter((chat) => chat.id !== id);
    this.all = summary ? [summary, ...others].sort((a, b) => b.updatedAt - a.updatedAt) : others;
    this.#host.requestUpdate();
  }
}
