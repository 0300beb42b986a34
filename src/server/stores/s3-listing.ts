import type { S3Client } from './s3-client.js';
import { S3Error } from './s3-error.js';

export interface ListedObject {
  Key: string;
  LastModified: string;
  Size?: string;
  /** Only in a listing of versions, where it is `null` for an object written without versioning. */
  VersionId?: string;
  IsLatest?: string;
}

interface ObjectList {
  ListBucketResult: { Contents?: ListedObject[]; NextContinuationToken?: string };
}

interface VersionList {
  /** Missing where a service ignores the request for versions. */
  ListVersionsResult?: {
    Version?: ListedObject[];
    DeleteMarker?: ListedObject[];
    IsTruncated: string;
    NextKeyMarker: string;
    NextVersionIdMarker?: string;
  };
}

interface UploadList {
  ListMultipartUploadsResult: {
    Upload?: { Key: string; UploadId: string }[];
    IsTruncated: string;
    NextKeyMarker: string;
    NextUploadIdMarker: string;
  };
}

export async function* listObjects(client: S3Client, prefix: string) {
  let token: string | undefined;
  do {
    const query = { 'list-type': '2', prefix, ...(token && { 'continuation-token': token }) };
    const { ListBucketResult: page }: ObjectList = await client.call('GET', '', { query });
    yield* page.Contents ?? [];
    token = page.NextContinuationToken;
  } while (token);
}

/** Every version and delete marker. */
export async function* listVersions(client: S3Client, prefix: string) {
  for (let markers = {}; ;) {
    const query = { versions: '', prefix, ...markers };
    const { ListVersionsResult: page }: VersionList = await client.call('GET', '', { query });
    if (page === undefined) throw new S3Error(501, 'NotImplemented', 'The service lists no versions');
    yield* page.Version ?? [];
    yield* page.DeleteMarker ?? [];
    if (page.IsTruncated !== 'true') return;
    const version = page.NextVersionIdMarker;
    markers = { 'key-marker': page.NextKeyMarker, ...(version && { 'version-id-marker': version }) };
  }
}

export async function* listUploads(client: S3Client, prefix: string) {
  for (let markers = {}; ;) {
    const query = { uploads: '', prefix, ...markers };
    const { ListMultipartUploadsResult: page }: UploadList = await client.call('GET', '', { query });
    yield* page.Upload ?? [];
    if (page.IsTruncated !== 'true') return;
    markers = { 'key-marker': page.NextKeyMarker, 'upload-id-marker': page.NextUploadIdMarker };
  }
}

/** The items of a listing that pass `test`. Deleting only afterwards keeps the listing's place valid. */
export async function filtered<T>(items: AsyncIterable<T>, test: (item: T) => boolean): Promise<T[]> {
  const kept: T[] = [];
  for await (const item of items) if (test(item)) kept.push(item);
  return kept;
}
