export type StorageFailure =
  /** The browser offers no IndexedDB here, or refuses it. */
  | 'unavailable'
  /** Another tab holds the database open across an upgrade. */
  | 'blocked'
  /** A later release of this library has upgraded the database. */
  | 'outdated'
  | 'quota'
  | 'failed'
  | 'not-found';

export class StorageError extends Error {
  override readonly name = 'StorageError';

  constructor(
    readonly reason: StorageFailure,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function toStorageError(cause: unknown, otherwise: 'unavailable' | 'failed'): StorageError {
  if (cause instanceof StorageError) return cause;
  const { name, message } = cause instanceof Error ? cause : new Error(String(cause));
  if (name === 'QuotaExceededError') return new StorageError('quota', 'The browser’s storage is full.', { cause });
  if (name === 'VersionError') {
    return new StorageError('outdated', 'A later release has upgraded the database: reload the page.', { cause });
  }
  return new StorageError(otherwise, `The browser’s storage could not be used: ${message}`, { cause });
}
