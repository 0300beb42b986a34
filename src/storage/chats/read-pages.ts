import { parsePage, type ParsedPage } from './pages.js';
import { under, type ChatSummary, type Reading } from '../schema.js';

/** A chat is asked for this many positions at a time, so that one part is parsed while the next is being read. */
const SPAN = 500;

export async function allPages(
  tx: Reading,
  id: string,
  summary: Promise<ChatSummary | undefined>,
): Promise<ParsedPage[]> {
  const read = async (from: number) =>
    (await tx.objectStore('pages').getAll(IDBKeyRange.bound([id, from], [id, from + SPAN - 1]))).map(parsePage);
  const readRest = async () => {
    const length = Math.ceil(((await summary)?.messageCount ?? 0) / SPAN) - 1;
    return Promise.all(Array.from({ length }, (_, index) => read((index + 1) * SPAN)));
  };
  // Most chats fit in the first part, which need not wait for the count.
  return (await Promise.all([read(0), readRest()])).flat(2);
}

/** A write replaces every page from some position on, so those of later revisions are always the last ones. */
export async function pagesSince(tx: Reading, id: string, revision: number): Promise<ParsedPage[]> {
  const pages: ParsedPage[] = [];
  for await (const { value } of tx.objectStore('pages').iterate(under(id), 'prev')) {
    if (value.revision <= revision) break;
    pages.push(parsePage(value));
  }
  return pages.reverse();
}
