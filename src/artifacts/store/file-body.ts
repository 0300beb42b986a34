// A file's content in any of its usual forms, as the blocks that a store takes.

import { chunksOf } from '../../shared/streams.js';
import { BLOCK_BYTES } from '../../tables/csv/layout.js';

type Piece = string | ArrayBuffer | ArrayBufferView;

/** Text is written as UTF-8. A Node stream is an async iterable. */
export type FileBody = Piece | Blob | ReadableStream<Piece> | AsyncIterable<Piece>;

const isPiece = (value: unknown): value is Piece =>
  typeof value === 'string' || value instanceof ArrayBuffer || ArrayBuffer.isView(value);

export const isFileBody = (value: unknown): value is FileBody =>
  isPiece(value) ||
  value instanceof Blob ||
  value instanceof ReadableStream ||
  Symbol.asyncIterator in (Object(value) as object);

/** The fewest bytes that a body can come to, as far as that is known without reading it. */
export function leastSizeOf(body: FileBody): number {
  if (typeof body === 'string') return body.length;
  if (body instanceof Blob) return body.size;
  return isPiece(body) ? body.byteLength : 0;
}

/** Blocks of one size. They are copies, since a store may keep them and a source may reuse its buffer. */
export async function* blocksOf(body: FileBody, signal?: AbortSignal): AsyncGenerator<Uint8Array<ArrayBuffer>, void> {
  let block = new Uint8Array(BLOCK_BYTES);
  let filled = 0;
  for await (const bytes of bytesOf(piecesOf(body, signal))) {
    for (let at = 0; at < bytes.length;) {
      const part = bytes.subarray(at, at + BLOCK_BYTES - filled);
      block.set(part, filled);
      filled += part.length;
      at += part.length;
      if (filled < BLOCK_BYTES) continue;
      yield block;
      block = new Uint8Array(BLOCK_BYTES);
      filled = 0;
    }
  }
  if (filled > 0) yield block.slice(0, filled);
}

function piecesOf(body: FileBody, signal?: AbortSignal): Iterable<Piece> | AsyncIterable<unknown> {
  if (isPiece(body)) return [body];
  if (body instanceof Blob) return chunksOf(body.stream());
  // Through a pipe, so that an abort cancels the stream even while it is stalled.
  return body instanceof ReadableStream ? chunksOf(body.pipeThrough(new TransformStream(), { signal })) : body;
}

async function* bytesOf(pieces: Iterable<Piece> | AsyncIterable<unknown>): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  // The first half of a character whose second half is in the next piece.
  let held = '';
  for await (const piece of pieces) {
    if (!isPiece(piece)) throw new TypeError('body must give text or bytes');
    if (typeof piece === 'string') {
      const text = held + piece;
      held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
      yield encoder.encode(text.slice(0, text.length - held.length));
    } else {
      yield ArrayBuffer.isView(piece)
        ? new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength)
        : new Uint8Array(piece);
    }
  }
  yield encoder.encode(held);
}
