import { ArtifactError } from '../source/source.js';

export const MAX_FILE_BYTES = 10e9;

/** A write that had no room. Its message is for the model and the user, and names nothing of the server. */
export class StoreLimitError extends ArtifactError {
  /** Of the cause, such as `ENOSPC`. */
  readonly code?: string;

  constructor(
    readonly limit: 'file' | 'scope' | 'storage',
    message: string,
    cause?: Error & { code?: string },
  ) {
    super('no-space', message, cause && { cause });
    this.code = cause?.code;
  }
}

function sizeOf(bytes: number): string {
  if (bytes < 1e6) return `${bytes} bytes`;
  return bytes < 1e9 ? `${Math.round(bytes / 1e5) / 10} MB` : `${Math.round(bytes / 1e8) / 10} GB`;
}

export function requireFileFits(sizeBytes: number, maxBytes: number): void {
  if (sizeBytes <= maxBytes) return;
  const message = `The result is over the limit of ${sizeOf(maxBytes)} for one file, so nothing was saved.`;
  throw new StoreLimitError('file', `${message} Ask for less, or split it into several files.`);
}

export function scopeFull(maxBytes: number, retentionDays: number): StoreLimitError {
  const message = `With this result, the user’s files would pass their limit of ${sizeOf(maxBytes)}, so nothing was saved.`;
  const expiry = retentionDays < Infinity ? ` Older files make room as they expire, after ${retentionDays} days.` : '';
  return new StoreLimitError('scope', `${message} Ask for less, or have an administrator raise the limit.${expiry}`);
}

export function storageFull(cause: Error): StoreLimitError {
  const message =
    'The server’s storage is full, so nothing was saved. Ask for less, or have an administrator free space.';
  return new StoreLimitError('storage', message, cause);
}
