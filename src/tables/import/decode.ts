import { ImportError } from './choices.js';

/** Small enough to be parsed within a frame. */
export const PIECE_BYTES = 256 * 1024;

export interface ReadProgress {
  signal?: AbortSignal;
  /** Told the share of the work that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** A file's text, piece by piece, without a BOM and with every line ending as `\n`. */
export async function* decode(
  file: Blob,
  { encoding = 'UTF-8', signal, onProgress }: ReadProgress & { encoding?: string },
): AsyncGenerator<string, void> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const mismatch = () => new ImportError({ reason: 'encoding', encoding });
  let afterReturn = false;
  for (let start = 0; start < file.size; start += PIECE_BYTES) {
    const end = Math.min(start + PIECE_BYTES, file.size);
    const bytes = await file.slice(start, end).arrayBuffer();
    signal?.throwIfAborted();
    let text;
    try {
      text = decoder.decode(bytes, { stream: end < file.size });
    } catch {
      throw mismatch();
    }
    // UTF-16 can pass for UTF-8, with a NUL beside each letter.
    if (text.includes('\0')) throw mismatch();
    const piece = afterReturn && text.startsWith('\n') ? text.slice(1) : text;
    afterReturn = text.endsWith('\r');
    yield piece.replace(/\r\n?/g, '\n');
    onProgress?.(end / file.size);
  }
}
