import { FileCheck, type Expected } from '../integrity.js';
import { bodyOf } from './response-body.js';
import { ArtifactError, failureOf, type Bytes } from './source.js';

interface Resumption {
  /** Asks for the same file again, with these headers added. */
  request: (headers: Record<string, string>) => Promise<Response>;
  /** Of the first response. Without one, the download cannot resume. */
  etag: string | null;
  expected: Expected;
  signal?: AbortSignal;
}

/** The wait before each attempt to resume. Any progress starts the list again. */
const WAITS_MS = [0, 500, 2000];
/** So many of the last bytes are asked for again, to show that the new body continues the old one. */
const OVERLAP_BYTES = 256;

/** Compression weakens a file's tag. Ranges are of the plain file, whose tag is the strong one. */
const strong = (etag: string | null) => etag?.replace(/^W\//, '');

/** A download that goes on with a range request where it breaks off, falls silent or ends short. */
class ResumingSource {
  readonly #options: Resumption;
  readonly #check: FileCheck;
  #reader: ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>>;
  /** The last bytes passed on. */
  #tail: number[] = [];
  /** What the current body has yet to repeat of them. */
  #overlap: number[] = [];
  #attempts = 0;
  #cancelled = false;

  constructor(first: Bytes, options: Resumption) {
    this.#options = options;
    this.#check = new FileCheck({ ...options.expected });
    this.#reader = first.getReader();
  }

  async pull(controller: ReadableStreamDefaultController<Uint8Array<ArrayBuffer>>): Promise<void> {
    try {
      const chunk = await this.#next();
      if (chunk) {
        this.#check.add(chunk);
        this.#tail = [...this.#tail, ...chunk.subarray(-OVERLAP_BYTES)].slice(-OVERLAP_BYTES);
        this.#attempts = 0;
        controller.enqueue(chunk);
      } else {
        this.#check.end();
        controller.close();
      }
    } catch (error) {
      this.cancel();
      throw error;
    }
  }

  cancel(): void {
    this.#cancelled = true;
    this.#reader.cancel().catch(() => undefined);
  }

  /** The next bytes of the file, or `undefined` at its end. */
  async #next(): Promise<Uint8Array<ArrayBuffer> | undefined> {
    for (;;) {
      const result = await this.#reader.read().catch(() => undefined);
      this.#options.signal?.throwIfAborted();
      const chunk = result?.value;
      if (chunk) {
        const repeated = this.#overlap.splice(0, chunk.length);
        if (repeated.some((byte, at) => chunk[at] !== byte)) throw this.#brokeOff();
        if (chunk.length > repeated.length) return chunk.subarray(repeated.length);
      } else if (result && !this.#check.isShort) {
        return undefined;
      } else {
        await this.#resume();
      }
    }
  }

  async #resume(): Promise<void> {
    const { request, signal } = this.#options;
    const etag = strong(this.#options.etag);
    const start = this.#check.received - this.#tail.length;
    while (etag && this.#attempts < WAITS_MS.length) {
      await new Promise((resolve) => setTimeout(resolve, WAITS_MS[this.#attempts++]));
      if (this.#cancelled) break;
      const response = await request({ range: `bytes=${start}-`, 'if-range': etag }).catch((error: unknown) => {
        signal?.throwIfAborted();
        if (['signed-out', 'gone', 'redirect'].includes(failureOf(error))) throw error;
      });
      if (!response) continue;
      this.#reader = (await bodyOf(response)).body.getReader();
      this.#overlap = [...this.#tail];
      if (this.#adoptsRange(response, start, etag)) return;
      break;
    }
    throw this.#brokeOff();
  }

  /** Whether a response says that it is this file from `start` on. If so, it also tells the file's size. */
  #adoptsRange({ status, headers }: Response, start: number, etag: string): boolean {
    const [, first, total] = /^bytes (\d+)-\d+\/(\d+)$/.exec(headers.get('content-range') ?? '') ?? [];
    const isSameTag = (strong(headers.get('etag')) ?? etag) === etag;
    if (this.#cancelled || status !== 206 || Number(first) !== start || !isSameTag) return false;
    const { expected } = this.#check;
    expected.sizeBytes ??= Number(total);
    return expected.sizeBytes === Number(total);
  }

  #brokeOff(): ArtifactError {
    return new ArtifactError('incomplete', `The download broke off after ${this.#check.received} bytes.`);
  }
}

/** The body of a download. It errors rather than end as anything but the expected file. */
export const resumableBody = (first: Bytes, options: Resumption): Bytes =>
  new ReadableStream(new ResumingSource(first, options));
