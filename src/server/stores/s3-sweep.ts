import { namedAt } from '../../artifacts/store/names.js';
import { DAY_MS } from '../../artifacts/store/store.js';
import { idOf, isOwnPath, META } from './paths.js';
import { isOlder, type Retention } from './retention.js';
import type { S3Client } from './s3-client.js';
import { abortUpload, erase, eraseVersions } from './s3-erase.js';
import { isUnavailable } from './s3-error.js';
import { filtered, listObjects, listUploads, listVersions, type ListedObject } from './s3-listing.js';
import { sweepEach } from './sweeps.js';

/** For a `catch`: does something else if the keys or the service do not allow the request. */
const orElse =
  <T>(other: () => T) =>
  (error: unknown): T => {
    if (isUnavailable(error)) return other();
    throw error;
  };

/** Deleting an object can cut off those who are reading it, so its bytes stay as if it had been written a day later. */
const withGrace = ({ LastModified }: ListedObject) => new Date(Date.parse(LastModified) + DAY_MS);

/** Removes expired artifacts, with all their versions. A listing of versions also finds those that are only hidden. */
export async function sweepExpired(client: S3Client, prefix: string, retention: Retention): Promise<void> {
  // Metadata is written before its object appears and removed after it goes. So an object without any is never ours.
  const isDue = (object: ListedObject) =>
    isOwnPath(object.Key.slice(prefix.length), META) && retention.hasExpired(withGrace(object));
  const due = await filtered(listVersions(client, prefix), isDue).catch(
    orElse(() => filtered(listObjects(client, prefix), isDue)),
  );

  await sweepEach(new Map(due.map((meta) => [meta.Key, meta])).values(), async (meta) => {
    const json = await (await client.find('GET', meta.Key))?.text();
    if (!retention.hasExpired(withGrace(meta), json)) return;
    const keys = [meta.Key.slice(0, -META.length), meta.Key];
    const isVersioned = meta.IsLatest === 'false' || (meta.VersionId || 'null') !== 'null';
    // Both are hidden even if their versions cannot be deleted, so that a lifecycle rule can take them.
    if (json !== undefined) for (const key of keys) await hideOrErase(client, key, isVersioned);
    if (isVersioned) for (const key of keys) await eraseVersions(client, key);
  });
}

const hideOrErase = (client: S3Client, key: string, isVersioned: boolean) =>
  isVersioned ? client.call('DELETE', key) : erase(client, key);

/** Aborts uploads that began over a day ago, which finds those that never had a lease. */
export async function sweepOldUploads(client: S3Client, prefix: string): Promise<void> {
  const uploadsUnder = (start: string) =>
    filtered(listUploads(client, start), ({ Key }) => Key.startsWith(prefix)).catch(orElse(() => []));
  const inFolder = await uploadsUnder(prefix);
  // MinIO lists the uploads of one key or of the whole bucket, and none for a folder.
  const uploads = inFolder.length > 0 || prefix === '' ? inFolder : await uploadsUnder('');

  await sweepEach(uploads, async ({ Key, UploadId }) => {
    // Not every service says when an upload began, but its name does.
    const isOld = isOwnPath(Key.slice(prefix.length)) && isOlder(namedAt(idOf(Key)), DAY_MS);
    if (isOld) await abortUpload(client, Key, UploadId);
  });
}
