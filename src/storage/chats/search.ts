import type { Entry } from '../../chat/entry-tree.js';
import { isAssistant, isUser, textOf, type Message } from '../../chat/messages.js';
import type { Database } from '../database.js';
import { parsePage } from './pages.js';
import type { Page } from '../schema.js';

const PAGES_PER_READ = 50;

/** The ids of the chats in which the user or the model wrote `query`, in any case. */
export async function searchMessages(database: Database, query: string, signal?: AbortSignal): Promise<Set<string>> {
  const wanted = query.toLowerCase();
  const inJson = JSON.stringify(wanted).slice(1, -1);
  const mentions = (page: Page) =>
    page.json.toLowerCase().includes(inJson) &&
    // A page from schema 1 holds bare messages.
    parsePage<Entry | Message>(page)
      .map((item) => ('role' in item ? item : item.message))
      .some((message) => (isUser(message) || isAssistant(message)) && textOf(message).toLowerCase().includes(wanted));

  const found = new Set<string>();
  // In several reads, so that neither memory nor a waiting write depends on how much is stored.
  for (let after: IDBKeyRange | undefined; ;) {
    const pages = await database.read(['pages'], (tx) => tx.objectStore('pages').getAll(after, PAGES_PER_READ));
    signal?.throwIfAborted();
    for (const page of pages) if (!found.has(page.chat) && mentions(page)) found.add(page.chat);
    const last = pages.at(-1);
    if (!last) return found;
    after = IDBKeyRange.lowerBound([last.chat, found.has(last.chat) ? Infinity : last.start], true);
  }
}
