import type { S3Client } from './s3-client.js';
import { abortUpload } from './s3-erase.js';
import { S3Error } from './s3-error.js';

/** S3 takes 10,000 parts, which at this size is 78 GiB. Some services want all but the last to be equal. */
const PART_BYTES = 8 * 1024 * 1024;
const MAX_PARTS = 10_000;
const PARTS_IN_FLIGHT = 2;

/** One object on its way to S3: a plain PUT if it is small, and otherwise parts sent while the next one fills. */
export class S3Upload {
  readonly #failed = new AbortController();
  readonly #signal: AbortSignal;
  readonly #etags: Promise<string>[] = [];
  /** Buffers whose part has arrived. Reusing them keeps memory from waiting on the garbage collector. */
  readonly #spare: Buffer<ArrayBuffer>[] = [];
  #uploadId?: string;
  #part = Buffer.allocUnsafe(PART_BYTES);
  #filled = 0;

  constructor(
    private readonly client: S3Client,
    private readonly key: string,
    /** Awaited once the file has outgrown a plain PUT, before any part is sent. */
    private readonly onStart: (uploadId: string) => Promise<void>,
    signal?: AbortSignal,
  ) {
    this.#signal = AbortSignal.any([this.#failed.signal, ...(signal ? [signal] : [])]);
  }

  async add(chunk: Uint8Array): Promise<void> {
    this.#signal.throwIfAborted();
    for (let at = 0; at < chunk.length;) {
      if (this.#filled === PART_BYTES) await this.#sendPart();
      const piece = chunk.subarray(at, at + PART_BYTES - this.#filled);
      this.#part.set(piece, this.#filled);
      this.#filled += piece.length;
      at += piece.length;
    }
  }

  /** Whoever gets an object straight from the bucket gets nothing that a browser would run. */
  get #headers(): Record<string, string> {
    return { 'content-type': this.key.endsWith('.csv') ? 'text/csv; charset=utf-8' : 'application/octet-stream' };
  }

  /** Makes the object appear. */
  async complete(): Promise<void> {
    const signal = this.#signal;
    if (this.#uploadId === undefined) {
      await this.client.call('PUT', this.key, {
        headers: this.#headers,
        body: this.#part.subarray(0, this.#filled),
        signal,
      });
      return;
    }
    await this.#sendPart();
    const parts = (await Promise.all(this.#etags)).map(
      (etag, at) => `<Part><PartNumber>${at + 1}</PartNumber><ETag>${etag}</ETag></Part>`,
    );
    const body = `<CompleteMultipartUpload>${parts.join('')}</CompleteMultipartUpload>`;
    const request = { query: { uploadId: this.#uploadId }, body, signal, result: 'CompleteMultipartUploadResult' };
    try {
      await this.client.call('POST', this.key, request);
    } catch (error) {
      // An attempt whose answer was lost may have completed the upload, which the next then cannot find.
      const isUnknown = error instanceof S3Error && error.code === 'NoSuchUpload';
      if (!isUnknown || !(await this.client.find('HEAD', this.key))) throw error;
    }
  }

  /** Frees the parts sent so far. */
  async abort(): Promise<void> {
    this.#failed.abort();
    await Promise.allSettled(this.#etags);
    if (this.#uploadId) await abortUpload(this.client, this.key, this.#uploadId);
  }

  async #sendPart(): Promise<void> {
    if (this.#etags.length === MAX_PARTS) throw new RangeError('An artifact on S3 can be 78 GiB at most');
    const uploadId = (this.#uploadId ??= await this.#start());
    await this.#etags.at(-PARTS_IN_FLIGHT);

    const query = { partNumber: String(this.#etags.length + 1), uploadId };
    const part = this.#part;
    const etag = this.client
      .send('PUT', this.key, { query, body: part.subarray(0, this.#filled), signal: this.#signal })
      .then(async (response) => {
        await response.arrayBuffer();
        this.#spare.push(part);
        return response.headers.get('etag') ?? '';
      });
    // Stops the other parts, and makes the next `add` throw.
    etag.catch((error: unknown) => this.#failed.abort(error));
    this.#etags.push(etag);
    this.#part = this.#spare.pop() ?? Buffer.allocUnsafe(PART_BYTES);
    this.#filled = 0;
  }

  async #start(): Promise<string> {
    interface Started {
      InitiateMultipartUploadResult: { UploadId: string };
    }
    const started = await this.client.call<Started>('POST', this.key, {
      query: { uploads: '' },
      headers: this.#headers,
    });
    const { UploadId } = started.InitiateMultipartUploadResult;
    await this.onStart(UploadId);
    return UploadId;
  }
}
