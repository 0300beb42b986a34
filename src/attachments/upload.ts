// Puts attached files into the server's store, where the agent's tools can read them.
import type { ArtifactReference } from '../artifacts/reference.js';
import type { ArtifactStore } from '../artifacts/store/store.js';
import type { UploadOptions, Uploads } from '../chat/server-link.js';
import { Refusal, requireSize } from './refusal.js';

export interface UploadProgress {
  signal?: AbortSignal;
  /** From 0 to 1, once the file has been read. */
  onUpload?: (share: number) => void;
}

export async function upload(
  uploads: Uploads,
  file: Blob,
  description: Pick<UploadOptions, 'fileName' | 'mediaType' | 'columnTypes'>,
  { signal, onUpload }: UploadProgress,
): Promise<ArtifactReference> {
  requireSize(file, uploads.maxBytes);
  onUpload?.(0);
  try {
    return await uploads.add(file, { ...description, signal, onProgress: onUpload });
  } catch (cause) {
    throw new Refusal('not-uploaded', {}, { cause });
  }
}

/** A store for one table that is on its way to the server. It gives up as soon as the table is too large for that. */
export class StagedTable implements ArtifactStore {
  readonly #maxBytes: number;
  readonly #parts: Blob[] = [];

  constructor({ maxBytes }: Uploads) {
    this.#maxBytes = maxBytes;
  }

  get file(): Blob {
    return new Blob(this.#parts);
  }

  readonly write: ArtifactStore['write'] = async (_key, { chunks }) => {
    let size = 0;
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > this.#maxBytes) throw new Refusal('too-large', { bytes: this.#maxBytes });
      this.#parts.push(new Blob([chunk]));
    }
  };

  readonly metadata = () => Promise.resolve(undefined);
  readonly read = () => Promise.resolve(undefined);
}
