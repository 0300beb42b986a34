// How the tools read an artifact that is text.

import { mediaTypeOfName } from '../artifacts/extensions.js';
import { essenceOf, UNKNOWN_TYPE } from '../artifacts/media-type.js';
import type { ArtifactDownload, Bytes } from '../artifacts/source/source.js';
import { chunksOf } from '../shared/streams.js';
import { jsonLength } from './table-result-budget.js';
import { ToolError } from './tool-error.js';

/** The type that a download announces or, where that says nothing, the one that its name suggests. */
export function typeOfDownload({ mediaType = UNKNOWN_TYPE, fileName = '' }: ArtifactDownload): string {
  return essenceOf(mediaType) === UNKNOWN_TYPE ? (mediaTypeOfName(fileName) ?? UNKNOWN_TYPE) : mediaType;
}

/** The whole of a UTF-8 file, such that encoding it again gives the same bytes. */
export async function wholeText(body: Bytes, maxBytes: number): Promise<string> {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let sizeBytes = 0;
  for await (const part of chunksOf(body)) {
    sizeBytes += part.length;
    if (sizeBytes > maxBytes) throw new ToolError(`The file is over ${maxBytes / 1e6} MB, too large to edit.`);
    parts.push(part);
  }
  const bytes = await new Blob(parts).arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    throw new ToolError('The file is not UTF-8 text, so it cannot be edited.', { cause });
  }
}

/** The text from character `offset` on, as much as takes `budget` characters of JSON. It reads no further. */
export async function textPage(
  body: Bytes,
  offset: number,
  budget: number,
): Promise<{ nextOffset: number | null; text: string }> {
  let skipped = 0;
  let rest = '';
  for await (const piece of chunksOf(body.pipeThrough(new TextDecoderStream()))) {
    const toSkip = Math.min(piece.length, offset - skipped);
    skipped += toSkip;
    rest += piece.slice(toSkip);
    if (rest.length > budget) break;
  }

  let text = rest.slice(0, budget);
  while (jsonLength(text) > budget) text = text.slice(0, Math.floor(text.length * 0.9));
  if (text.length === rest.length) return { nextOffset: null, text };
  // Ends with a whole line if that gives up little, and never inside a character.
  const lineEnd = text.lastIndexOf('\n') + 1;
  text = lineEnd > text.length / 2 ? text.slice(0, lineEnd) : text.replace(/\p{Surrogate}$/u, '');
  return { nextOffset: offset + text.length, text };
}
