import type { Message } from '../../chat/messages.js';
import type { VersionList } from '../../chat/versions.js';
import { sameJson } from './json.js';
import { isFull, messagesOf, toTail, type PageContent, type ParsedPage, type Tail } from './pages.js';
import { encodeVersions, type EncodedVersions } from './stored-versions.js';

interface Plan {
  tail: Tail;
  versions?: EncodedVersions;
  commit: (revision: number) => void;
}

/** New messages get a page of their own, which is cheap to write. This many are merged, to be cheap to read. */
const MAX_SMALL_PAGES = 16;

/** What this tab knows to be in the database, from which it works out the least that must be written. */
export class StoredTranscript {
  readonly messages: Message[] = [];
  revision = 0;
  versions?: VersionList;
  #pages: { start: number; full: boolean }[] = [];
  /** The session's array, as of when it last began with all of `messages`. pi only appends to it or replaces it. */
  #verified?: readonly Message[];

  /** How many messages are unchanged in `live`, after its first `offset`. */
  sharedWith(live: readonly Message[], offset: number, thorough: boolean): number {
    const { length } = this.messages;
    if (!thorough && live === this.#verified && live[offset + length - 1] === this.messages[length - 1]) return length;
    this.#verified = undefined;
    for (const [index, stored] of this.messages.entries()) {
      const message = live[offset + index];
      if (!message || !sameJson(stored, message)) return index;
      // It may be a copy or a reactive proxy, which need not be compared in full again.
      this.messages[index] = message;
    }
    this.#verified = live;
    return length;
  }

  hasVersions(list: VersionList): boolean {
    return this.versions ? list === this.versions : list.all.length === 0;
  }

  /** What to write when `live` differs after `shared` messages, and how to record that it has been written. */
  plan(live: readonly Message[], offset: number, shared: number, list: VersionList): Plan {
    const start = this.#firstToWrite(shared);
    const messages = live.slice(offset + start);
    const tail = toTail(messages, start);
    // Versions are stored as differences from the transcript, so a cut to that calls for them anew.
    const stale = shared < this.messages.length || !this.hasVersions(list);
    const commit = (revision: number) => {
      this.#replace(start, messages, tail.pages, revision);
      this.versions = list;
    };
    return { tail, versions: stale ? encodeVersions(list, live) : undefined, commit };
  }

  /** Takes in the pages written since `this.revision`. Messages that are as they were keep their identity. */
  load(pages: ParsedPage[], { revision, messageCount }: { revision: number; messageCount: number }): void {
    const start = pages[0]?.start ?? messageCount;
    const loaded = messagesOf(pages);
    const known = this.messages.slice(start);
    const changedAt = known.findIndex((message, index) => !sameJson(message, loaded[index]));
    const kept = changedAt < 0 ? known.length : changedAt;
    this.#replace(start, known.slice(0, kept).concat(loaded.slice(kept)), pages, revision);
  }

  #firstToWrite(shared: number): number {
    const pages = this.#pages;
    if (shared < this.messages.length) return pages.findLast(({ start }) => start <= shared)?.start ?? 0;
    const small = pages.slice(pages.findLastIndex(({ full }) => full) + 1);
    return small.length < MAX_SMALL_PAGES ? shared : (small[0]?.start ?? shared);
  }

  #replace(start: number, messages: Message[], pages: PageContent[], revision: number): void {
    this.messages.length = start;
    for (const message of messages) this.messages.push(message);
    this.#pages.length = this.#pages.findLastIndex((page) => page.start < start) + 1;
    for (const page of pages) this.#pages.push({ start: page.start, full: isFull(page) });
    this.revision = revision;
  }
}
