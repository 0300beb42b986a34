import { Chat } from '../../chat/chat.js';
import type { Model, Session } from '../../chat/session.js';
import { readChatFile, toChatFile, type ChatFile } from './chat-file.js';
import { ChatRecords, newChatId, notFound, type ChatChange } from './chat-records.js';
import type { Database } from '../database.js';
import { applyExtras } from './extras.js';
import type { Keys } from '../settings/keys.js';
import { messagesOf, parsePage, toTail, toTitle } from './pages.js';
import { redactJson, redactTitle } from './redact.js';
import { Savers } from './savers.js';
import type { SavedChat } from './saver.js';
import type { ChatSummary } from '../schema.js';
import { searchMessages } from './search.js';

export interface RestoreOptions {
  /** The models that the host offers. With these, a chat never goes back to another, but for a user's endpoint. */
  models?: readonly Model[];
}

/** Saved chats. */
export class Chats {
  readonly #database: Database;
  readonly #keys: Keys;
  readonly #records: ChatRecords;
  readonly #savers: Savers;

  /** @internal */
  constructor(database: Database, keys: Keys) {
    this.#keys = keys;
    this.#database = database;
    this.#records = new ChatRecords(database);
    this.#savers = new Savers(this.#records);
  }

  /** Saves the session from now on. It is listed once it has a message or a draft. Calling again changes nothing. */
  persist(session: Session): SavedChat {
    const chat = Chat.of(session);
    return this.#savers.of(chat) ?? this.#savers.start(chat);
  }

  /**
   * Resolves to a persistent session with the chat's messages, earlier versions, model and draft.
   * If this page still has one for that chat, running perhaps, it is returned and `createSession` is not called.
   */
  async restore<Made extends Session>(
    id: string,
    createSession: () => Made | Promise<Made>,
    { models }: RestoreOptions = {},
  ): Promise<Made> {
    const open = () => this.#savers.withId(id)?.chat.session as Made | undefined;
    this.#records.listen();
    const session = open() ?? (await createSession());
    const record = open() ? undefined : await this.#records.read(id);
    const existing = open();
    if (existing) return existing;
    if (!record) throw notFound(id);

    const chat = Chat.of(session);
    if (chat.running) throw new Error('A chat cannot be restored into a session that is running.');
    this.#savers.of(chat)?.stop();
    chat.versions.clear();
    applyExtras(chat, record.extras, models);
    this.#savers.start(chat, record);
    return session;
  }

  /** The id under which this storage saves the session, if it does. */
  idOf(session: Session): string | undefined {
    return this.#savers.of(Chat.of(session))?.id;
  }

  /** Most recently changed first. */
  async list(): Promise<ChatSummary[]> {
    const chats = await this.#database.read(['chats'], (tx) => tx.objectStore('chats').getAll());
    return chats.sort((a, b) => b.updatedAt - a.updatedAt);
  }

  /** The ids of the chats in which the user or the model wrote `query`, in any case. */
  search(query: string, { signal }: { signal?: AbortSignal } = {}): Promise<Set<string>> {
    return searchMessages(this.#database, query, signal);
  }

  /** Hears of each change in this tab or another, until the returned function is called. */
  subscribe(listener: (change: ChatChange) => void): () => void {
    this.#records.listen();
    return this.#records.on('change', listener);
  }

  rename(id: string, title: string): Promise<void> {
    return this.#records.rename(id, toTitle(title));
  }

  /** Also stops the chat's run, and deletes the files that no other chat refers to. */
  async delete(id: string): Promise<void> {
    await this.#records.delete(id);
    this.#savers.withId(id)?.discard();
  }

  /** Any key that a provider's error or a paste has put into the chat is blanked out. */
  async export(id: string): Promise<ChatFile> {
    const record = await this.#records.read(id);
    if (!record) throw notFound(id);
    const keys = await this.#keys.all();
    // An export is how a user rescues a chat that storage has no room for.
    const pages = this.#savers.withId(id)?.unsavedPages() ?? record.pages;
    const messages = messagesOf(pages.map(({ start, json }) => parsePage({ start, json: redactJson(json, keys) })));
    return toChatFile(redactTitle(record.summary.title, keys), record.summary.createdAt, messages);
  }

  /** Adds the chat in a JSON file under a new id, and resolves to that. Rejects with an `ImportError`. */
  async import(file: Blob): Promise<string> {
    const { messages, title, ...dates } = await readChatFile(file);
    const id = newChatId();
    await this.#records.write({
      id,
      revision: 0,
      tail: toTail(messages),
      initial: { title: toTitle(title), ...dates },
    });
    return id;
  }

  /** @internal */
  close(): void {
    this.#savers.stopAll();
    this.#records.close();
  }
}
