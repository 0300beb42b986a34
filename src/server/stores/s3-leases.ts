import { isOwnPath } from './paths.js';
import { CRASHED_MS, HEARTBEAT_MS, isOlder } from './retention.js';
import type { S3Client } from './s3-client.js';
import { abortUpload, erase } from './s3-erase.js';
import { filtered, listObjects } from './s3-listing.js';
import { sweepEach } from './sweeps.js';

/** No scope's folder starts with a dot. It cannot be `.uploads`, which SeaweedFS keeps for itself. */
const LEASES = '.leases/';

interface Lease {
  version: 1;
  uploadId: string;
  renewedAt: number;
}

/**
 * Tells live uploads from crashed ones, which S3 cannot. While an upload runs, its writer keeps renewing a small object
 * at `{prefix}.leases/{path}`.
 */
export class UploadLeases {
  readonly #folder: string;
  readonly #held = new Set<string>();

  constructor(
    private readonly client: S3Client,
    private readonly prefix: string,
    private readonly onError: (error: unknown) => void,
  ) {
    this.#folder = prefix + LEASES;
  }

  /** Keeps the upload of `path` from being swept. Resolves to the function that ends the lease. Neither rejects. */
  async hold(path: string, uploadId: string): Promise<() => Promise<void>> {
    const key = this.#folder + path;
    const renew = async () => {
      const lease: Lease = { version: 1, uploadId, renewedAt: Date.now() };
      await this.client.call('PUT', key, { body: JSON.stringify(lease) }).catch(this.onError);
    };
    this.#held.add(key);
    let renewal = renew();
    await renewal;
    const heartbeat = setInterval(() => void (renewal = renewal.then(renew)), HEARTBEAT_MS).unref();
    return async () => {
      clearInterval(heartbeat);
      this.#held.delete(key);
      await renewal;
      await erase(this.client, key).catch(this.onError);
    };
  }

  /** Aborts the uploads whose lease has run out. */
  async sweep(): Promise<void> {
    const stale = await filtered(
      listObjects(this.client, this.#folder),
      ({ Key, LastModified }) => !this.#held.has(Key) && isOlder(new Date(LastModified), CRASHED_MS),
    );
    await sweepEach(stale, async ({ Key }) => {
      const path = Key.slice(this.#folder.length);
      if (!isOwnPath(path)) return;
      const lease = (await (await this.client.find('GET', Key))?.json()) as Lease | undefined;
      // The writer's clock has to agree, since the service's may be minutes behind this one.
      if (!lease || !isOlder(new Date(lease.renewedAt), CRASHED_MS)) return;
      await abortUpload(this.client, this.prefix + path, lease.uploadId);
      await erase(this.client, Key);
    });
  }
}
