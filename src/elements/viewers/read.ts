import type { ArtifactReference } from '../../artifacts/reference.js';
import { collect } from '../../artifacts/source/collect.js';
import { downloadWhole } from '../../artifacts/source/whole-download.js';
import { markedEncoding } from '../../tables/import/decode.js';
import type { Environment } from '../base/environment.js';
import { sourceOf } from '../base/source-of.js';
import { ViewerProblem } from './problem.js';

export interface FetchOptions {
  signal: AbortSignal;
  /** In bytes. A larger file is refused as soon as its size is known. */
  limit: number;
  onProgress?: (share: number) => void;
}

export function requireSize(sizeBytes: number | undefined, limit: number): void {
  if (sizeBytes !== undefined && sizeBytes > limit) throw new ViewerProblem('too-large', { limit });
}

/** An artifact's bytes, held to its size and checksum as a download is. */
export async function fetchBytes(artifact: ArtifactReference, env: Environment, options: FetchOptions): Promise<Blob> {
  const { limit, onProgress } = options;
  requireSize(artifact.sizeBytes, limit);
  const refusal = new AbortController();
  const signal = AbortSignal.any([options.signal, refusal.signal]);
  const { body, sizeBytes = 0 } = await downloadWhole(await sourceOf(artifact, env), artifact, signal);
  const follow = (received: number) => {
    if (Math.max(received, sizeBytes) > limit) refusal.abort(new ViewerProblem('too-large', { limit }));
    else if (sizeBytes) onProgress?.(received / sizeBytes);
  };
  const blob = await collect(body, { signal, onProgress: follow });
  signal.throwIfAborted();
  return blob;
}

/** Reads UTF-8, or the encoding that a byte order mark names. */
export const decoderFor = async (blob: Blob): Promise<TextDecoder> => new TextDecoder(await markedEncoding(blob));

export const readText = async (blob: Blob): Promise<string> =>
  (await decoderFor(blob)).decode(await blob.arrayBuffer());
