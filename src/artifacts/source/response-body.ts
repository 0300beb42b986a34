import { mayBeCompressed } from '../media-type.js';
import { failOnSilence } from './silence.js';
import type { Bytes } from './source.js';

/** No UTF-8 text starts with these bytes. */
const GZIP_START = [0x1f, 0x8b];

interface ResponseBody {
  body: Bytes;
  /** Whether it came compressed, so that `Content-Length` counts other bytes. */
  wasEncoded: boolean;
}

/**
 * The plain bytes of a response. Some frameworks and proxies drop `Content-Encoding`, and the browser then leaves the
 * body compressed. Text shows that by its first bytes, while a file of another type may itself be gzip.
 */
export async function bodyOf({ body, headers }: Response): Promise<ResponseBody> {
  const sent = failOnSilence(body ?? new Blob().stream());
  const wasEncoded = (headers.get('content-encoding') ?? 'identity') !== 'identity';
  if (!mayBeCompressed(headers.get('content-type') ?? 'text/')) return { body: sent, wasEncoded };

  const [start, whole] = await peek(sent, GZIP_START.length);
  if (GZIP_START.some((byte, at) => start[at] !== byte)) return { body: whole, wasEncoded };
  return { body: whole.pipeThrough(new DecompressionStream('gzip')), wasEncoded: true };
}

/** The first `length` bytes, or as many as come, and a stream that still has all. A failure is left to that stream. */
async function peek(body: Bytes, length: number): Promise<[start: number[], whole: Bytes]> {
  const reader = body.getReader();
  const taken: Uint8Array<ArrayBuffer>[] = [];
  const start: number[] = [];
  while (start.length < length) {
    const chunk = (await reader.read().catch(() => undefined))?.value;
    if (!chunk) break;
    taken.push(chunk);
    start.push(...chunk.subarray(0, length));
  }
  const whole: Bytes = new ReadableStream({
    async pull(controller) {
      const chunk = taken.shift() ?? (await reader.read()).value;
      if (chunk) controller.enqueue(chunk);
      else controller.close();
    },
    cancel: () => reader.cancel(),
  });
  return [start, whole];
}
