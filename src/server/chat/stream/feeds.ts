import { Emitter } from '../../../shared/emitter.js';
import { LiveReply } from '../run/live-reply.js';
import type { PostgresChats } from '../store/postgres-chats.js';
import type { ChatAddress, ChatHead, ChatName, Notice, StoredState } from '../store/records.js';
import { Batcher } from '../wakeup.js';

/** A write to a socket costs more than a token does, so tokens go out together: the more replies, the more at a time. */
const tokenDelayMs = (replies: number) => Math.min(Math.max(30, replies / 2), 250);

/** A chat as it is stored, and its reply as far as it is written. */
export interface ChatView {
  head: ChatHead;
  reply?: LiveReply;
  /** The newest entries as JSON, which saves reading them back. */
  latest?: { start: number; entries: readonly string[] };
}

/** The present state of a chat that has readers. It keeps nothing for each, so a slow one costs no memory. */
export interface Feed {
  readonly chat: ChatAddress;
  readonly readers: Set<() => void>;
  view?: ChatView;
  isDeleted?: boolean;
  reading?: 'once' | 'again';
}

/** Keeps the chats and lists that this node's readers follow up to date, whichever node changes them. */
export class Feeds {
  readonly #chats: PostgresChats;
  readonly #hostedView: (key: string) => ChatView | undefined;
  readonly #feeds = new Map<string, Feed>();
  /** By scope. */
  readonly #lists = new Emitter<Record<string, [id: string]>>();
  readonly #closing = new Emitter<{ close: [] }>();
  readonly #grown = new Batcher<Feed>(
    () => tokenDelayMs(this.#growing),
    (feeds) => {
      this.#growing = feeds.size;
      feeds.forEach(wakeReaders);
    },
  );
  #growing = 0;
  #isClosed = false;

  constructor(chats: PostgresChats, hostedView: (key: string) => ChatView | undefined) {
    this.#chats = chats;
    this.#hostedView = hostedView;
    chats.connection.on('notice', (notice) => this.#hear(notice));
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** Calls `wake` whenever the feed may have changed or this has closed, until `signal` aborts. */
  followChat(chat: ChatAddress, wake: () => void, signal: AbortSignal): Feed {
    const { key, scope, id } = chat;
    const feed = this.#feeds.get(key) ?? { chat: { key, scope, id }, readers: new Set() };
    this.#feeds.set(key, feed);
    feed.readers.add(wake);
    onAbort(signal, () => {
      feed.readers.delete(wake);
      if (feed.readers.size === 0) this.#feeds.delete(key);
    });
    void this.#refresh(feed);
    return feed;
  }

  /** Hears the id of each of the scope's chats that changes, and nothing when this has closed. */
  followList(scope: string, listener: (id?: string) => void, signal: AbortSignal): void {
    onAbort(signal, this.#lists.on(scope, listener));
    onAbort(signal, this.#closing.on('close', listener));
  }

  show(key: string, view: ChatView): void {
    const feed = this.#feeds.get(key);
    if (!feed || (feed.view && feed.view.head.revision > view.head.revision)) return;
    const isSame = feed.view?.head.revision === view.head.revision && feed.view.reply === view.reply;
    feed.view = view;
    if (!isSame) wakeReaders(feed);
  }

  replyGrew(key: string): void {
    const feed = this.#feeds.get(key);
    if (feed) this.#grown.add(feed);
  }

  listChanged({ scope, id }: ChatName): void {
    this.#lists.emit(scope, id);
  }

  /** Finds the changes whose notices did not arrive, as through a pooler that does not carry them. */
  async poll(): Promise<void> {
    const feeds = [...this.#feeds.values()].filter(({ chat }) => !this.#hostedView(chat.key));
    if (feeds.length === 0) return;
    const revisions = await this.#chats.catalogue.revisions(feeds.map(({ chat }) => chat.key));
    for (const feed of feeds) {
      const { chat, view } = feed;
      if (!view || view.reply || view.head.revision !== revisions.get(chat.key)) void this.#refresh(feed);
    }
  }

  close(): void {
    this.#isClosed = true;
    this.#feeds.forEach(wakeReaders);
    this.#closing.emit('close');
  }

  #hear(notice: Notice): void {
    const { type, key } = notice;
    if (type === 'action' || type === 'watched') return;
    if (type !== 'reply') this.listChanged(notice);
    const feed = this.#feeds.get(key);
    if (feed && type === 'deleted') noteDeletion(feed);
    else if (feed) void this.#refresh(feed);
  }

  /** One read at a time, however many notices come. One that fails is made up for by `poll`. */
  async #refresh(feed: Feed): Promise<void> {
    const hosted = this.#hostedView(feed.chat.key);
    if (hosted) {
      this.show(feed.chat.key, hosted);
      return;
    }
    const isReading = feed.reading !== undefined;
    feed.reading = 'again';
    if (isReading) return;
    while (feed.reading === 'again') {
      feed.reading = 'once';
      await this.#read(feed).catch(() => undefined);
    }
    feed.reading = undefined;
  }

  async #read(feed: Feed): Promise<void> {
    const { chat, view } = feed;
    const known = {
      revision: view?.head.revision,
      reply: view?.reply?.place.id,
      start: view?.reply?.parts.length ?? 0,
    };
    const changes = await this.#chats.catalogue.changesSince(chat.key, known);
    if (!changes) noteDeletion(feed);
    const head = changes?.head ?? view?.head;
    if (!changes || !head || this.#hostedView(chat.key)) return;

    const { reply: place } = JSON.parse(head.state) as StoredState;
    const isNewReply = place && place.id !== known.reply;
    const reply = isNewReply ? new LiveReply(place) : place && view?.reply;
    reply?.addSlices(changes.slices);
    this.show(chat.key, { head, reply });
    wakeReaders(feed);
    if (isNewReply) void this.#chats.connection.announce({ ...chat, type: 'watched' });
  }
}

function wakeReaders({ readers }: Feed): void {
  for (const wake of readers) wake();
}

function noteDeletion(feed: Feed): void {
  feed.isDeleted = true;
  wakeReaders(feed);
}

function onAbort(signal: AbortSignal, listener: () => void): void {
  if (signal.aborted) listener();
  else signal.addEventListener('abort', listener);
}
