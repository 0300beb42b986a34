import { Emitter } from '../../shared/emitter.js';
import type { Database } from '../database.js';
import { StorageError } from '../errors.js';
import { deleteUnreferenced } from '../files/file-lifetime.js';
import type { ParsedPage, Tail } from './pages.js';
import { allPages, pagesSince } from './read-pages.js';
import { under, type ChatSummary, type StoreName, type Writing } from '../schema.js';
import type { EncodedVersions } from './stored-versions.js';

/** A chat was saved, renamed or, when there is no `summary`, deleted. */
export interface ChatChange {
  id: string;
  summary?: ChatSummary;
}

export interface ChatUpdate {
  id: string;
  /** The revision that the writer last saw. */
  revision: number;
  tail?: Tail;
  /** Only with a `tail`. */
  versions?: EncodedVersions;
  extras?: { name: string; json: string }[];
  draftFiles?: string[];
  /** Fields for the summary, should the chat be new. */
  initial?: Partial<ChatSummary>;
}

export interface ChatRecord {
  summary: ChatSummary;
  pages: ParsedPage[];
  versions?: string;
  extras: Record<string, unknown>;
}

const CONTENT: StoreName[] = ['chats', 'pages', 'versions', 'extras', 'references'];

/** `crypto.randomUUID` is missing on plain-http pages. */
export const newChatId = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(16).padStart(8, '0')).join('');

export const notFound = (id: string): StorageError => new StorageError('not-found', `There is no saved chat ${id}.`);

const refer = (tx: Writing, id: string, from: 'messages' | 'draft', files: string[]) =>
  files.map(async (file) => tx.objectStore('references').put({ file }, [id, from, file]));

const putDraftFiles = (tx: Writing, id: string, files: string[]) =>
  Promise.all([tx.objectStore('references').delete(under(id, 'draft')), ...refer(tx, id, 'draft', files)]);

/** References outlast an edit, because the earlier version can be brought back. */
const putTail = (tx: Writing, { id, revision }: ChatSummary, { start, pages, files }: Tail) =>
  Promise.all([
    tx.objectStore('pages').delete(IDBKeyRange.bound([id, start], [id, Infinity])),
    ...pages.map(async (page) => tx.objectStore('pages').put({ ...page, chat: id, revision }, [id, page.start])),
    ...refer(tx, id, 'messages', files),
  ]);

const putVersions = async (tx: Writing, { id, revision }: ChatSummary, { json, files }: EncodedVersions) =>
  Promise.all([
    tx.objectStore('versions').put(json, [id, revision]),
    tx.objectStore('versions').delete(IDBKeyRange.bound([id], [id, revision - 1])),
    ...refer(tx, id, 'messages', files),
  ]);

const putSummary = async (tx: Writing, summary: ChatSummary) => tx.objectStore('chats').put(summary);

/** The transactions on chats. Each that changes a summary is announced, here and in other tabs, once committed. */
export class ChatRecords extends Emitter<{ change: [ChatChange] }> {
  #channel?: BroadcastChannel;
  readonly #database: Database;

  constructor(database: Database) {
    super();
    this.#database = database;
  }

  /** Starts hearing from other tabs. */
  listen(): BroadcastChannel {
    if (!this.#channel) {
      this.#channel = new BroadcastChannel(`agent-interface:${this.#database.name}`);
      this.#channel.onmessage = ({ data }: MessageEvent<ChatChange>) => this.emit('change', data);
    }
    return this.#channel;
  }

  close(): void {
    this.#channel?.close();
    this.#channel = undefined;
  }

  /** With only the pages and versions written after `revision`. */
  read(id: string, revision = 0): Promise<ChatRecord | undefined> {
    return this.#database.read(['chats', 'pages', 'versions', 'extras'], async (tx) => {
      const reading = tx.objectStore('chats').get(id);
      const [summary, pages, versions, extras] = await Promise.all([
        reading,
        revision === 0 ? allPages(tx, id, reading) : pagesSince(tx, id, revision),
        tx.objectStore('versions').get(IDBKeyRange.bound([id, revision], [id, Infinity], true)),
        revision === 0 ? tx.objectStore('extras').getAll(under(id)) : [],
      ]);
      const entries = extras.map(({ name, json }) => [name, JSON.parse(json) as unknown] as const);
      return summary && { summary, pages, versions, extras: Object.fromEntries(entries) };
    });
  }

  /** Writes nothing if the chat has been deleted, or if messages would replace some that the writer has not seen. */
  async write(update: ChatUpdate): Promise<ChatSummary | 'deleted' | 'changed'> {
    const { id, revision, tail, versions, extras = [], draftFiles, initial } = update;
    const result = await this.#database.write(CONTENT, async (tx) => {
      const stored = await tx.objectStore('chats').get(id);
      if (!stored && revision > 0) return 'deleted';
      if (tail && stored && stored.revision !== revision) return 'changed';

      const now = Date.now();
      const summary = stored ?? {
        id,
        title: '',
        createdAt: now,
        updatedAt: now,
        messageCount: 0,
        revision,
        ...initial,
      };
      if (tail) {
        Object.assign(summary, { revision: revision + 1, updatedAt: now, messageCount: tail.messageCount });
        summary.title ||= tail.title;
      }
      const listed = tail !== undefined || !stored;
      await Promise.all([
        listed && putSummary(tx, summary),
        tail && putTail(tx, summary, tail),
        versions && putVersions(tx, summary, versions),
        draftFiles && putDraftFiles(tx, id, draftFiles),
        ...extras.map(async (extra) => tx.objectStore('extras').put(extra, [id, extra.name])),
      ]);
      return { summary, listed };
    });
    if (typeof result === 'string') return result;
    if (result.listed) this.#announce({ id, summary: result.summary });
    return result.summary;
  }

  async rename(id: string, title: string): Promise<void> {
    const summary = await this.#database.write(['chats'], async (tx) => {
      const stored = await tx.objectStore('chats').get(id);
      if (!stored) throw notFound(id);
      await putSummary(tx, Object.assign(stored, { title }));
      return stored;
    });
    this.#announce({ id, summary });
  }

  /** Deletes the chat with the files that no other refers to. */
  async delete(id: string): Promise<void> {
    await this.#database.write([...CONTENT, 'files', 'chunks'], async (tx) => {
      const [references] = await Promise.all([tx.objectStore('references').getAll(under(id)), erase(tx, id)]);
      await deleteUnreferenced(
        tx,
        references.map(({ file }) => file),
      );
    });
    this.#announce({ id });
  }

  /** Takes a chat off the list if it never had more than a draft. Its files may be on their way into a message. */
  async deleteIfBlank(id: string): Promise<void> {
    const blank = await this.#database.write(CONTENT, async (tx) => {
      const stored = await tx.objectStore('chats').get(id);
      return stored?.revision === 0 && erase(tx, id);
    });
    if (blank) this.#announce({ id });
  }

  #announce(change: ChatChange): void {
    this.listen().postMessage(change);
    this.emit('change', change);
  }
}

const erase = (tx: Writing, id: string) =>
  Promise.all([
    tx.objectStore('chats').delete(id),
    ...(['pages', 'versions', 'extras', 'references'] as const).map((name) => tx.objectStore(name).delete(under(id))),
  ]);
