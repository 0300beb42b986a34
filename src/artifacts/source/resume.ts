import { ArtifactError, failureOf } from './source.js';

type Chunk = Uint8Array<ArrayBuffer>;

interface Resumption {
  /** Asks for the same file again, with these headers added. */
  request: (headers: Record<string, string>) => Promise<Response>;
  sizeBytes?: number;
  signal?: AbortSignal;
}

/** The wait before each attempt to resume. Any progress starts the list again. */
const WAITS_MS = [0, 500, 2000];

const readerOf = (response: Response) => (response.body ?? new Blob().stream()).getReader();

/** The body of a download. Where it breaks off or ends short, it goes on with a range request, or else errors. */
export function resumableBody(first: Response, { request, sizeBytes, signal }: Resumption): ReadableStream<Chunk> {
  // Compression weakens a file's tag. Ranges are of the plain file, whose tag is the strong one.
  const etag = first.headers.get('etag')?.replace(/^W\//, '');
  let reader = readerOf(first);
  let size = sizeBytes;
  let received = 0;
  let attempts = 0;
  let cancelled = false;

  /** Whether `reader` now continues where the last one stopped. */
  async function resume(): Promise<boolean> {
    while (etag && attempts < WAITS_MS.length) {
      await new Promise((resolve) => setTimeout(resolve, WAITS_MS[attempts++]));
      if (cancelled) return false;
      try {
        const response = await request({ range: `bytes=${received}-`, 'if-range': etag });
        const [, start, total] = /^bytes (\d+)-\d+\/(\d+)$/.exec(response.headers.get('content-range') ?? '') ?? [];
        const isSameFile = (response.headers.get('etag') ?? etag) === etag && (size ?? Number(total)) === Number(total);
        reader = readerOf(response);
        size = Number(total);
        return response.status === 206 && Number(start) === received && isSameFile;
      } catch (error) {
        signal?.throwIfAborted();
        if (['signed-out', 'gone', 'redirect'].includes(failureOf(error))) throw error;
      }
    }
    return false;
  }

  const release = () => reader.cancel().catch(() => undefined);

  return new ReadableStream<Chunk>({
    async pull(controller) {
      do {
        const result = await reader.read().catch(() => undefined);
        signal?.throwIfAborted();
        if (cancelled) break;
        if (result?.value) {
          received += result.value.length;
          attempts = 0;
          controller.enqueue(result.value);
          return;
        }
        if (result && received >= (size ?? 0)) {
          controller.close();
          return;
        }
      } while (await resume());
      await release();
      throw new ArtifactError('incomplete', `The download broke off after ${received} bytes.`);
    },
    cancel() {
      cancelled = true;
      return release();
    },
  });
}
