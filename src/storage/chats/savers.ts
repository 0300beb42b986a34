import type { Chat } from '../../chat/chat.js';
import type { ChatRecord, ChatRecords } from './chat-records.js';
import { Saver, type SaverOwner } from './saver.js';

/** The sessions of this page that are being saved. An idle, saved one is freed once nothing else holds it. */
export class Savers implements SaverOwner {
  readonly #all = new Set<WeakRef<Saver>>();
  readonly #retained = new Set<Saver>();

  constructor(readonly records: ChatRecords) {
    records.on('change', (change) => this.#alive().forEach((saver) => saver.notice(change)));
  }

  start(chat: Chat, record?: ChatRecord): Saver {
    const saver = new Saver(chat, this, record);
    this.#all.add(new WeakRef(saver));
    return saver;
  }

  of(chat: Chat): Saver | undefined {
    return this.#alive().find((saver) => saver.chat === chat);
  }

  withId(id: string): Saver | undefined {
    return this.#alive().find((saver) => saver.id === id);
  }

  retain(saver: Saver, needed: boolean): void {
    this.#retained[needed ? 'add' : 'delete'](saver);
  }

  remove(saver: Saver): void {
    this.#retained.delete(saver);
    for (const reference of this.#all) if (reference.deref() === saver) this.#all.delete(reference);
  }

  stopAll(): void {
    this.#alive().forEach((saver) => saver.stop());
  }

  #alive(): Saver[] {
    for (const reference of this.#all) if (!reference.deref()) this.#all.delete(reference);
    return [...this.#all].flatMap((reference) => reference.deref() ?? []);
  }
}
