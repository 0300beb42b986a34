import type { Database } from '../database.js';
import { under, type Writing } from '../schema.js';

export const deleteFile = (tx: Writing, id: string): Promise<unknown> =>
  Promise.all([tx.objectStore('files').delete(id), tx.objectStore('chunks').delete(under(id))]);

/** Deletes those of `ids` that no saved chat or draft refers to. */
export async function deleteUnreferenced(tx: Writing, ids: string[]): Promise<void> {
  const references = tx.objectStore('references').index('file');
  await Promise.all(ids.map(async (id) => (await references.getKey(id)) ?? deleteFile(tx, id)));
}

/** Deletes old files that nothing saved refers to, and what a closed tab left half written. */
export const sweep = (database: Database, maxAgeMs: number): Promise<void> =>
  database.write(['files', 'chunks', 'references'], async (tx) => {
    const old = IDBKeyRange.upperBound(Date.now() - maxAgeMs);
    await deleteUnreferenced(tx, await tx.objectStore('files').index('createdAt').getAllKeys(old));
  });
