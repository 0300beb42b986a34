import { TableImportError } from './choices.js';

/** Small enough to be parsed within a frame. */
export const PIECE_BYTES = 256 * 1024;
const SAMPLE_BYTES = 240;
/** Few enough that the first character in doubt still shows on a phone. */
const LEAD_BYTES = 16;
const LINE_FEED = 0x0a;

export interface ReadProgress {
  signal?: AbortSignal;
  /** Told the share of the work that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** The encoding that a file's byte order mark names, or else UTF-8. */
export async function markedEncoding(file: Blob): Promise<string> {
  const start = await file.slice(0, 2).arrayBuffer();
  const isMarked = (encoding: string) => new TextDecoder(encoding, { ignoreBOM: true }).decode(start) === '\uFEFF';
  return ['UTF-16LE', 'UTF-16BE'].find(isMarked) ?? 'UTF-8';
}

/** A few lines from where encodings begin to differ, by which a person can tell the right one. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  const first = bytes.includes(0)
    ? 0
    : Math.max(
        0,
        bytes.findIndex((byte) => byte >= 0x80),
      );
  const start = Math.max(bytes.lastIndexOf(LINE_FEED, first) + 1, first - LEAD_BYTES);
  return bytes.slice(first === 0 ? 0 : start, start + SAMPLE_BYTES);
}

/** A file's text, piece by piece, without its byte order mark. */
export async function* decode(
  file: Blob,
  { encoding: chosen, signal, onProgress }: ReadProgress & { encoding?: string },
): AsyncGenerator<string, void> {
  const encoding = chosen ?? (await markedEncoding(file));
  const decoder = new TextDecoder(encoding, { fatal: true });
  for (let start = 0; start < file.size; start += PIECE_BYTES) {
    const end = Math.min(start + PIECE_BYTES, file.size);
    const bytes = new Uint8Array(await file.slice(start, end).arrayBuffer());
    signal?.throwIfAborted();
    const mismatch = () => new TableImportError({ reason: 'encoding', encoding, sample: sampleOf(bytes) });
    let text;
    try {
      text = decoder.decode(bytes, { stream: end < file.size });
    } catch {
      throw mismatch();
    }
    // UTF-16 can pass for UTF-8, with a NUL beside each letter.
    if (text.includes('\0')) throw mismatch();
    yield text;
    onProgress?.(end / file.size);
  }
}
