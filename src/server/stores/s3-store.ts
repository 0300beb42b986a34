import { namedAt } from '../../artifacts/store/names.js';
import type { ArtifactMetadata } from '../../artifacts/store/store.js';
import { isOwnPath, META, pathOf, pathToWrite } from './paths.js';
import {
  DAY_MS,
  isOlder,
  retentionMs,
  sweepAfterWrite,
  sweepEach,
  type RetentionOptions,
  type SweptStore,
} from './retention.js';
import { S3Client, type S3Connection } from './s3-client.js';
import { S3Upload } from './s3-upload.js';

/** Listing a bucket costs money. */
const SWEEP_REST_MS = DAY_MS / 24;

export interface S3StoreOptions extends S3Connection, RetentionOptions {
  /** The folder of the bucket that holds the artifacts. `agent-interface` by default. */
  prefix?: string;
}

interface ObjectList {
  ListBucketResult: { Contents?: { Key: string; LastModified: string }[]; NextContinuationToken?: string };
}

interface UploadList {
  ListMultipartUploadsResult: {
    Upload?: { Key: string; UploadId: string }[];
    IsTruncated: string;
    NextKeyMarker: string;
    NextUploadIdMarker: string;
  };
}

/** Keeps artifacts in any S3-compatible service, laid out below `prefix` as `fileStore` does below its root. */
export function s3Store(options: S3StoreOptions): SweptStore {
  const client = new S3Client(options);
  const folders = (options.prefix ?? 'agent-interface').split('/').filter(Boolean);
  if (folders.some((name) => name === '.' || name === '..'))
    throw new TypeError('prefix cannot have "." or ".." in it');
  const prefix = folders.map((name) => `${name}/`).join('');
  const retention = retentionMs(options);
  const tidy = sweepAfterWrite(sweep, options, SWEEP_REST_MS);

  // Metadata is written before its CSV object appears and removed after it goes. So one without any is never ours.
  async function remove(csv: string) {
    await client.call('DELETE', csv);
    await client.call('DELETE', csv + META);
  }

  async function sweep() {
    await sweepEach(listUploads(client, prefix), async ({ Key, UploadId }) => {
      // Not every service says when an upload began, but its name does.
      if (!isOwnPath(Key.slice(prefix.length)) || !isOlder(namedAt(Key.slice(0, -'.csv'.length)), DAY_MS)) return;
      await client.call('DELETE', Key, { query: { uploadId: UploadId } });
    });
    await sweepEach(listObjects(client, prefix), async ({ Key, LastModified }) => {
      // Deleting an object can cut off those who are reading it, so its bytes stay a day after it was last served.
      if (!isOwnPath(Key.slice(prefix.length), META) || !isOlder(new Date(LastModified), retention + DAY_MS)) return;
      await remove(Key.slice(0, -META.length));
    });
  }

  return {
    sweep,

    async write(key, { chunks, metadata, signal }) {
      const csv = prefix + pathToWrite(key);
      const upload = new S3Upload(client, csv, signal);
      let described = false;
      try {
        for await (const chunk of chunks) await upload.add(chunk);
        described = true;
        const headers = { 'content-type': 'application/json' };
        await client.call('PUT', csv + META, { headers, body: JSON.stringify(metadata()) });
        await upload.complete();
      } catch (error) {
        // What cannot be removed now is left to a sweep.
        await Promise.allSettled([upload.abort(), described && remove(csv)]);
        throw error;
      }
      await tidy();
    },

    async metadata(key) {
      const path = pathOf(key);
      if (!path) return undefined;
      const [csv, metadata] = await Promise.all([
        client.find('HEAD', prefix + path),
        client.find('GET', prefix + path + META).then(async (response) => {
          const json = (await response?.json()) as ArtifactMetadata | undefined;
          return isOlder(new Date(response?.headers.get('last-modified') ?? 0), retention) ? undefined : json;
        }),
      ]);
      return csv && metadata;
    },

    async read(key, { start, end }) {
      const path = pathOf(key);
      return path ? client.stream(prefix + path, { range: `bytes=${start}-${end - 1}` }) : undefined;
    },
  };
}

async function* listObjects(client: S3Client, prefix: string) {
  let token: string | undefined;
  do {
    const query = { 'list-type': '2', prefix, ...(token && { 'continuation-token': token }) };
    const { ListBucketResult: page }: ObjectList = await client.call('GET', '', { query });
    yield* page.Contents ?? [];
    token = page.NextContinuationToken;
  } while (token);
}

async function* listUploads(client: S3Client, prefix: string) {
  for (let markers = {}; ;) {
    const query = { uploads: '', prefix, ...markers };
    const { ListMultipartUploadsResult: page }: UploadList = await client.call('GET', '', { query });
    yield* page.Upload ?? [];
    if (page.IsTruncated !== 'true') return;
    markers = { 'key-marker': page.NextKeyMarker, 'upload-id-marker': page.NextUploadIdMarker };
  }
}
