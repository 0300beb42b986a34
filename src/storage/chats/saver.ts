import type { Chat } from '../../chat/chat.js';
import { isEmpty, toMessage } from '../../chat/draft.js';
import { newChatId, type ChatChange, type ChatRecord, type ChatRecords } from './chat-records.js';
import { StorageError, toStorageError } from '../errors.js';
import { changedExtras, extrasOf, type Extras } from './extras.js';
import { filesOf, toTail, type PageContent } from './pages.js';
import { preambleLength, withoutPreamble } from './preamble.js';
import type { ChatSummary } from '../schema.js';
import { StoredTranscript } from './stored-transcript.js';
import { decodeVersions } from './stored-versions.js';

/** A session that is being saved. */
export interface SavedChat {
  /** Changes when the session goes on as another chat: after a clash with another tab, a reset or a deletion. */
  readonly id: string;
  /** Saves whatever is unsaved, a host's own changes to `state` included. Resolves once that is committed. */
  flush(): Promise<void>;
  /** Stops saving. What is stored stays. */
  stop(): void;
}

export interface SaverOwner {
  readonly records: ChatRecords;
  /** Says whether the session must stay in memory even if nothing shows it. */
  retain(saver: Saver, needed: boolean): void;
  remove(saver: Saver): void;
}

/**
 * Keeps one session and its stored chat alike. Each write compares the two afresh, so one that failed
 * is made up by the next, and none depends on which events pi happened to send.
 */
export class Saver implements SavedChat {
  id = newChatId();
  readonly #owner: SaverOwner;
  readonly #stops: (() => void)[];
  #stored = new StoredTranscript();
  #extras: Partial<Extras> = {};
  #initial?: Partial<ChatSummary>;
  #state: 'saving' | 'deleted' | 'stopped' = 'saving';
  /** Earlier messages may have changed, and whether it was the user who changed them. */
  #rewrite?: { byUser: boolean };
  #failure?: StorageError;
  #queue: Promise<unknown> = Promise.resolve();
  #nextSave?: Promise<void>;

  constructor(
    readonly chat: Chat,
    owner: SaverOwner,
    record?: ChatRecord,
  ) {
    this.#owner = owner;
    if (record) {
      this.id = record.summary.id;
      this.#load(record);
      this.#extras = extrasOf(chat);
    }
    let { model, thinkingLevel } = chat.session.state;
    let hadQueue = chat.outbox.queue.items.length > 0;
    this.#stops = [
      chat.session.subscribe(({ type }) => this.#handle(type)),
      chat.on('draft', () => this.#saveSoon({ quietly: true })),
      chat.on('rewrite', () => {
        this.#rewrite = { byUser: chat.versions.count > 0 };
        this.#saveSoon();
      }),
      chat.on('status', () => {
        const { state } = chat.session;
        const hasQueue = chat.outbox.queue.items.length > 0;
        if (hadQueue || hasQueue || state.model !== model || state.thinkingLevel !== thinkingLevel) {
          this.#saveSoon({ quietly: true });
        }
        hadQueue = hasQueue;
        ({ model, thinkingLevel } = state);
      }),
    ];
    // Sealed, so that a framework leaves it out of its reactive proxies.
    Object.seal(this);
    if (!record) this.#saveSoon();
  }

  flush(): Promise<void> {
    this.#rewrite ??= { byUser: false };
    return this.#scheduleSave();
  }

  stop(): void {
    this.#state = 'stopped';
    this.#stops.forEach((stop) => stop());
    this.#owner.remove(this);
  }

  /** The chat has been deleted in this tab. Its run ends, and nothing is saved unless another begins. */
  discard(): void {
    this.#startAnew();
    this.#state = 'deleted';
    this.chat.outbox.stop();
  }

  /** The whole transcript, if the last write failed and storage is therefore behind. */
  unsavedPages(): PageContent[] | undefined {
    return this.#failure ? toTail(withoutPreamble(this.chat.session.state.messages)).pages : undefined;
  }

  /** Hears of a change to any chat, in any tab. */
  notice({ id, summary }: ChatChange): void {
    // A deletion may have made room.
    if (this.#failure && !summary) this.#saveSoon({ quietly: true });
    if (id !== this.id || (summary ? summary.revision <= this.#stored.revision : this.#stored.revision === 0)) return;
    this.#enqueue(() => this.#follow()).catch((error: unknown) => (this.chat.problem = error));
  }

  #handle(type: string): void {
    if (type === 'agent_start' && this.#state === 'deleted') this.#state = 'saving';
    if (type === 'agent_start' || type === 'message_end') this.#saveSoon();
    // When a hook throws, pi 0.73 adds a message and sends only this event.
    if (type === 'agent_end') void this.chat.session.waitForIdle().then(() => this.#saveSoon());
  }

  /** `quietly` leaves a failure unreported if the last write failed too, so that typing does not keep raising it. */
  #saveSoon({ quietly = false } = {}): void {
    const known = quietly && this.#failure !== undefined;
    this.#scheduleSave().catch((error: unknown) => {
      if (!known) this.chat.problem = error;
    });
  }

  #enqueue(task: () => Promise<void>): Promise<void> {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  /** However many changes come in during a write, one more write takes them all. */
  #scheduleSave(): Promise<void> {
    return (this.#nextSave ??= this.#enqueue(async () => {
      this.#nextSave = undefined;
      try {
        await this.#save();
        if (this.#failure && this.chat.problem === this.#failure) this.chat.problem = undefined;
        this.#failure = undefined;
      } catch (error) {
        const failure = toStorageError(error, 'failed');
        // The same object, so that it is still recognised as the problem to clear.
        if (this.#failure?.reason !== failure.reason) this.#failure = failure;
        throw this.#failure;
      } finally {
        this.#owner.retain(this, this.#state === 'saving' && (this.chat.running || this.#failure !== undefined));
      }
    }));
  }

  #compare() {
    const { messages } = this.chat.session.state;
    const offset = preambleLength(messages);
    const shared = this.#stored.sharedWith(messages, offset, this.#rewrite !== undefined);
    const added = messages.length - offset > shared;
    const removed = this.#stored.messages.length > shared;
    return { messages, offset, shared, added, removed };
  }

  async #save(): Promise<void> {
    if (this.#state !== 'saving') return;
    const rewrite = this.#rewrite;
    const { messages, offset, shared, added, removed } = this.#compare();
    // The host has reset the session, which starts a new chat and must not wipe the old one.
    if (removed && shared === 0 && !rewrite?.byUser) {
      this.chat.versions.clear();
      return this.#saveAnew();
    }

    // While a reply is being regenerated, the one it replaces stays stored.
    const postponed = removed && !added && this.chat.running;
    const { list } = this.chat.versions;
    const differs = added || removed || !this.#stored.hasVersions(list);
    const plan = differs && !postponed ? this.#stored.plan(messages, offset, shared, list) : undefined;
    const extras = extrasOf(this.chat);
    if (!plan && this.#stored.revision === 0 && isEmpty(extras)) return this.#unlist();

    const changed = changedExtras(extras, this.#extras);
    if (plan || changed.length > 0) {
      const result = await this.#owner.records.write({
        id: this.id,
        revision: this.#stored.revision,
        tail: plan?.tail,
        versions: plan?.versions,
        extras: changed,
        draftFiles: changed.some(({ name }) => name === 'attachments') ? filesOf([toMessage(extras)]) : undefined,
        initial: this.#initial,
      });
      if (result === 'changed') return this.#saveAsCopy();
      if (result === 'deleted') return plan && this.#saveAnew();
      plan?.commit(result.revision);
      this.#extras = extras;
    }
    if (this.#rewrite === rewrite && !postponed) this.#rewrite = undefined;
  }

  async #unlist(): Promise<void> {
    if (this.#extras.model === undefined || this.chat.running) return;
    await this.#owner.records.deleteIfBlank(this.id);
    this.#extras = {};
  }

  #startAnew(initial?: Partial<ChatSummary>): void {
    this.id = newChatId();
    this.#stored = new StoredTranscript();
    this.#extras = {};
    this.#initial = initial;
  }

  #saveAnew(initial?: Partial<ChatSummary>): Promise<void> {
    this.#startAnew(initial);
    return this.#save();
  }

  /** Merging two transcripts could part a tool call from its result, so each is kept whole. */
  async #saveAsCopy(): Promise<void> {
    await this.#saveAnew({ copiedFrom: this.id });
    this.chat.problem = new StorageError('copied', 'Another tab changed this chat, so this one is saved as a copy.');
  }

  /** Takes on what another tab wrote, unless this one has changes of its own. */
  async #follow(): Promise<void> {
    const { id } = this;
    const record = await this.#owner.records.read(id, this.#stored.revision);
    const { added, removed } = this.#compare();
    if (id !== this.id || this.#state !== 'saving' || this.chat.running || added || removed) return;
    if (record) {
      this.#load(record);
    } else {
      this.#startAnew();
      this.#state = 'deleted';
    }
  }

  #load({ pages, versions, summary }: ChatRecord): void {
    const { state } = this.chat.session;
    const preamble = state.messages.slice(0, preambleLength(state.messages));
    this.#stored.load(pages, summary);
    state.messages = preamble.concat(this.#stored.messages);
    this.chat.refresh();
    if (!versions) return;
    // After the refresh, which drops the versions of a transcript that it finds rewritten.
    this.#stored.versions = this.chat.versions.list = decodeVersions(versions, state.messages, preamble.length);
    this.chat.emit('status');
  }
}
