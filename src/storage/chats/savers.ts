import { conversationOf, type Session } from '../../agents/session.js';
import { WeakCollection } from '../../shared/weak-collection.js';
import type { ChatRecord, ChatRecords } from './chat-records.js';
import { addToJournal, takeJournal } from './journal.js';
import { Saver, type SaverOwner } from './saver.js';

/** The sessions of this page that are being saved. An idle, saved one is freed once nothing else holds it. */
export class Savers implements SaverOwner {
  readonly #all = new WeakCollection<Saver>();
  readonly #retained = new Set<Saver>();
  readonly #storageName: string;
  #replayed?: Promise<void>;

  constructor(
    readonly records: ChatRecords,
    storageName: string,
  ) {
    this.#storageName = storageName;
    records.on('notice', (notice) => this.#all.items.forEach((saver) => saver.hear(notice)));
  }

  start(session: Session, record?: ChatRecord): Saver {
    const saver = new Saver(session, conversationOf(session), this, record);
    this.#all.add(saver);
    this.records.listen();
    addEventListener('pagehide', this.#onPageHide);
    addEventListener('pageshow', this.#onPageShow);
    return saver;
  }

  of(session: Session): Saver | undefined {
    const conversation = conversationOf(session);
    return this.#all.items.find((saver) => saver.conversation === conversation);
  }

  withId(id: string): Saver | undefined {
    return this.#all.items.find((saver) => saver.id === id);
  }

  retain(saver: Saver, needed: boolean): void {
    if (needed) this.#retained.add(saver);
    else this.#retained.delete(saver);
  }

  remove(saver: Saver): void {
    this.#retained.delete(saver);
    this.#all.delete(saver);
  }

  /** Makes the writes that this tab's previous page left. One that fails is noted again, for the next page. */
  replayJournal(): Promise<void> {
    const replay = async () => {
      for (const update of takeJournal(this.#storageName)) {
        await this.records.write(update).catch(() => addToJournal(this.#storageName, [update]));
      }
    };
    return (this.#replayed ??= replay());
  }

  /** Ends every run that is being saved, and the saving. */
  close(): void {
    for (const saver of this.#all.items) {
      saver.close();
      saver.conversation.abandon();
    }
    removeEventListener('pagehide', this.#onPageHide);
    removeEventListener('pageshow', this.#onPageShow);
  }

  readonly #onPageHide = () => {
    const updates = this.#all.items.flatMap((saver) => saver.lastUpdate ?? []);
    addToJournal(this.#storageName, updates);
  };

  /** The page is back from the browser's cache, and makes its own writes after all. */
  readonly #onPageShow = ({ persisted }: PageTransitionEvent) => {
    if (persisted) takeJournal(this.#storageName);
  };
}
