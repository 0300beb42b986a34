import type { Session } from '../../agents/session.js';
import type { Change, Conversation } from '../../chat/conversation.js';
import { textOf, type AssistantMessage } from '../../chat/messages.js';
import type { ProgressSnapshot } from '../../chat/progress.js';
import { randomId } from '../../shared/random-id.js';
import { toStorageError, type StorageError } from '../errors.js';
import { Backlog, draftOf, NO_DRAFT } from './backlog.js';
import { runOf, type ChatRecord, type ChatRecords, type ChatUpdate, type Notice } from './chat-records.js';
import { draftReferences, latestDraft } from './drafts.js';

/** A reply in progress is saved this often, and less often as it grows, since each save writes all of it. */
const REPLY_INTERVAL_MS = 500;
const CHARACTERS_PER_EXTRA_MS = 50;

/** A session that is being saved. */
export interface SavedChat {
  /** Changes when the session goes on as another chat: after a reset or a deletion. */
  readonly id: string;
  /** Saves whatever is unsaved, a host's own changes to `state` included. Resolves once that is committed. */
  flush(): Promise<void>;
  /** Stops saving, after one last write of what has happened so far. */
  stop(): void;
}

export interface SaverOwner {
  readonly records: ChatRecords;
  /** Says whether the session must stay in memory even if nothing shows it. */
  retain(saver: Saver, needed: boolean): void;
  remove(saver: Saver): void;
}

/** Appends a conversation's changes to its stored chat, and takes in what other tabs append. */
export class Saver implements SavedChat {
  /** Tells this saver's draft and notices from those of others. */
  readonly name = randomId(8);
  readonly #owner: SaverOwner;
  readonly #unsubscribe: () => void;
  #backlog: Backlog;
  /** The chat was deleted, so its entries are saved again only if another run begins. */
  #withheld = false;
  #wasIdle = true;
  #stopped = false;
  /** The conversation is changing by what was read, which needs no writing back. */
  #loading = false;
  #failure?: StorageError;
  #queue: Promise<unknown> = Promise.resolve();
  #nextSave?: Promise<void>;
  #replyTimer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly session: Session,
    readonly conversation: Conversation,
    owner: SaverOwner,
    record?: ChatRecord,
  ) {
    this.#owner = owner;
    this.#backlog = new Backlog(conversation, this.name, record?.summary.id);
    conversation.sync(true);
    this.#unsubscribe = conversation.subscribe((change) => this.#note(change));
    conversation.whenSaved = () => this.#scheduleSave().catch(() => undefined);
    if (record) this.#open(record);
    else this.#addAll();
    // Sealed, so that a framework leaves it out of its reactive proxies.
    Object.seal(this);
  }

  get id(): string {
    return this.#backlog.id;
  }

  /** Whether the last write failed, so that storage is behind. */
  get isBehind(): boolean {
    return this.#failure !== undefined;
  }

  flush(): Promise<void> {
    this.conversation.sync(true);
    return this.#scheduleSave();
  }

  stop(): void {
    if (this.#stopped) return;
    this.#stopped = true;
    // At once and not in turn, since the database may be about to close. Entries that are written twice are read once.
    const last = this.#backlog.plan()?.update;
    if (last) this.#owner.records.write(last).catch((error: unknown) => (this.conversation.problem = error));
    this.#unsubscribe();
    clearTimeout(this.#replyTimer);
    this.conversation.whenSaved = undefined;
    this.conversation.follow(undefined);
    this.#owner.records.presence.set(runOf(this.id), false);
    this.#owner.records.presence.set(draftReferences(this.name), false);
    this.#owner.remove(this);
  }

  /** Deletes the chat with its draft, and ends its run. */
  delete(): Promise<void> {
    return this.#enqueue(async () => {
      const { records } = this.#owner;
      await records.delete(this.id, this.name);
      records.presence.set(draftReferences(this.name), false);
      this.conversation.stop();
      this.#startAnew({ withheld: true });
      this.conversation.outbox.clear();
    });
  }

  /** What a page that is going away has yet to write. Its draft is in it in any case, to make that the latest. */
  lastUpdate(): ChatUpdate | undefined {
    const { update = { id: this.id, seen: this.#backlog.seen } } = this.#backlog.plan() ?? {};
    const { text } = draftOf(this.conversation);
    if (text && this.#backlog.storedDraft.owner === undefined)
      update.draft = { ...update.draft, owner: this.name, text };
    return (update.tree ?? update.run ?? update.draft ?? update.settings) ? update : undefined;
  }

  /** Hears of any chat, in any tab. */
  hear(notice: Notice): void {
    // A deletion may have made room.
    if (this.#failure && notice.type === 'change' && !notice.summary) this.#saveSoon({ quietly: true });
    if (notice.id !== this.id || notice.by === this.name) return;
    const { conversation } = this;
    if (notice.type === 'stop' && conversation.runsHere) conversation.stop();
    if (notice.type === 'answer' && conversation.runsHere) conversation.answer(notice.callId, notice.answer);
    if (notice.type === 'draft-taken' && notice.owner === this.name) {
      this.#backlog.storedDraft = { draft: NO_DRAFT };
      this.#saveSoon({ quietly: true });
    }
    if (notice.type !== 'change') return;
    if (notice.summary) this.#enqueue(() => this.#follow()).catch((error: unknown) => (conversation.problem = error));
    else this.#outliveDeletion();
  }

  #note(change: Change): void {
    if (this.#loading || change.type === 'output' || change.type === 'problem' || change.type === 'sent') return;
    if (change.type === 'remove' && change.all) {
      this.#restart();
      return;
    }
    if (this.#withheld && change.type === 'status' && this.conversation.runsHere && this.#wasIdle) this.#addAll();
    if (change.type === 'status') this.#wasIdle = !this.conversation.runsHere;
    if (!this.#withheld) this.#backlog.note(change);
    if (change.type === 'reply') this.#saveReplyLater();
    else this.#saveSoon({ quietly: change.type !== 'append' });
  }

  #addAll(): void {
    this.#withheld = false;
    this.#backlog.addEntries(this.conversation.tree.entries);
    this.#backlog.note({ type: 'status', number: 0 });
    this.#saveSoon();
  }

  /** The host has reset the session, which starts a new chat and must not wipe the old one. */
  #restart(): void {
    const old = this.#backlog;
    this.#startAnew({ withheld: false });
    const finish = async () => {
      const { tree, seen } = old.plan()?.update ?? { seen: old.seen };
      if (tree ?? seen?.activity)
        await this.#owner.records.write({ id: old.id, seen, tree: tree && { ...tree, path: [] }, run: {} });
    };
    this.#enqueue(finish).catch((error: unknown) => (this.conversation.problem = error));
    this.#saveSoon();
  }

  /** Another tab has deleted the chat. A run goes on as a new chat, and a draft is kept as one. */
  #outliveDeletion(): void {
    const goesOn = this.conversation.runsHere || this.#backlog.hasEntryChanges;
    this.conversation.follow(undefined);
    this.#startAnew({ withheld: true });
    if (goesOn) this.#addAll();
    else this.#saveSoon();
  }

  #startAnew({ withheld }: { withheld: boolean }): void {
    this.#owner.records.presence.set(runOf(this.id), false);
    this.#backlog = new Backlog(this.conversation, this.name);
    this.#withheld = withheld;
    this.#wasIdle = !this.conversation.runsHere;
  }

  #saveReplyLater(): void {
    if (this.#replyTimer !== undefined) return;
    const length = textOf(this.conversation.progress.reply?.message ?? {}).length;
    const save = () => this.#saveSoon({ quietly: true });
    this.#replyTimer = setTimeout(save, REPLY_INTERVAL_MS + length / CHARACTERS_PER_EXTRA_MS);
  }

  /** `quietly` leaves a failure unreported if the last write failed too, so that typing does not keep raising it. */
  #saveSoon({ quietly = false } = {}): void {
    const known = quietly && this.#failure !== undefined;
    this.#scheduleSave().catch((error: unknown) => {
      if (!known) this.conversation.problem = error;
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
      clearTimeout(this.#replyTimer);
      this.#nextSave = this.#replyTimer = undefined;
      try {
        await this.#save();
        if (this.#failure && this.conversation.problem === this.#failure) this.conversation.problem = undefined;
        this.#failure = undefined;
      } catch (error) {
        const failure = toStorageError(error, 'failed');
        // The same object, so that it is still recognised as the problem to clear.
        if (this.#failure?.reason !== failure.reason) this.#failure = failure;
        throw this.#failure;
      } finally {
        this.#owner.retain(this, !this.#stopped && (this.conversation.runsHere || this.isBehind));
      }
    }));
  }

  async #save(): Promise<void> {
    const backlog = this.#backlog;
    const plan = !this.#stopped && backlog.plan();
    if (!plan) return;
    const { records } = this.#owner;
    const { run, draft } = plan.update;
    if (run?.activity) records.presence.set(runOf(backlog.id), true);
    if (draft?.attachments) records.presence.set(draftReferences(this.name), draft.attachments.length > 0);
    const result = await records.write(plan.update);
    // Only now, or another tab would take the run for interrupted.
    if (run && !run.activity) records.presence.set(runOf(backlog.id), false);
    if (result !== 'deleted') plan.commit(result);
    if (backlog !== this.#backlog) return;
    if (result === 'deleted') {
      this.#outliveDeletion();
      await this.#save();
    } else if (result !== 'blank' && result.missed) {
      await this.#follow();
    }
  }

  #open(record: ChatRecord): void {
    const { outbox } = this.conversation;
    this.#backlog.storedDraft = latestDraft(record.extras) ?? { draft: NO_DRAFT };
    const { undecided, ...draft } = this.#backlog.storedDraft.draft;
    Object.assign(outbox, { draft, undecided });
    this.#load(record);
  }

  async #follow(): Promise<void> {
    const backlog = this.#backlog;
    const record = await this.#owner.records.read(backlog.id, backlog.seen);
    if (record && backlog === this.#backlog && !this.#stopped) this.#load(record);
  }

  /** A session with changes of its own stays on its branch, and gets the others beside it. */
  #load({ summary, entries, leafId, complete, progress }: ChatRecord): void {
    const { conversation } = this;
    conversation.sync();
    const staysPut = conversation.runsHere || this.#backlog.hasEntryChanges;
    if (!staysPut || !complete) this.#backlog.seen = summary;
    this.#loading = true;
    try {
      conversation.load(entries, staysPut ? {} : { complete, leaf: { id: leafId } });
      if (staysPut) return;
      conversation.follow(summary.activity && this.#runElsewhere());
      conversation.progress.snapshot = progress && { ...progress, reply: summary.activity && progress.reply };
    } finally {
      this.#loading = false;
    }
    if (!summary.activity) this.#recover(progress);
  }

  /** Keeps the text of a reply whose tab went away. If it had none, the version that it was to replace comes back. */
  #recover({ reply }: Partial<ProgressSnapshot> = {}): void {
    const { conversation } = this;
    if (reply && textOf(reply.message) && !conversation.tree.get(reply.id)) {
      const message = { ...reply.message, stopReason: 'aborted', interrupted: true } as Partial<AssistantMessage>;
      // Under the reply's own id, so that tabs which do this at once agree.
      conversation.progress.reply = reply;
      conversation.insert([message as AssistantMessage]);
    }
    conversation.select(conversation.tree.leafId);
  }

  #runElsewhere() {
    const { records } = this.#owner;
    const notice = { id: this.id, by: this.name };
    return {
      stop: () => records.announce({ type: 'stop', ...notice }),
      answer: (callId: string, answer: unknown) => records.announce({ type: 'answer', ...notice, callId, answer }),
    };
  }
}
