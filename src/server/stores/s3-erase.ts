import type { S3Client } from './s3-client.js';
import { isUnavailable } from './s3-error.js';
import { filtered, listVersions } from './s3-listing.js';

/** Deletes an object. In a versioned bucket that only hides it, so its versions are then deleted too. */
export async function erase(client: S3Client, key: string): Promise<void> {
  const response = await client.find('DELETE', key);
  await response?.arrayBuffer();
  if (response?.headers.get('x-amz-delete-marker') === 'true') await eraseVersions(client, key);
}

export async function eraseVersions(client: S3Client, key: string): Promise<void> {
  try {
    for (const { VersionId = 'null' } of await filtered(listVersions(client, key), ({ Key }) => Key === key)) {
      await client.call('DELETE', key, { query: { versionId: VersionId } });
    }
  } catch (cause) {
    if (!isUnavailable(cause)) throw cause;
    const needs = 's3:ListBucketVersions and s3:DeleteObjectVersion';
    throw new Error(`The bucket keeps the bytes of ${key} as an old version. Deleting them needs ${needs}.`, { cause });
  }
}

/** Frees the parts of an upload, unless it is over already. */
export async function abortUpload(client: S3Client, key: string, uploadId: string): Promise<void> {
  await (await client.find('DELETE', key, { query: { uploadId } }))?.arrayBuffer();
}
