import type { StorageError } from '../../storage/errors.js';
import { sessionStrings } from '../../i18n/en/sessions.js';
import type { Locale } from '../../i18n/locale.js';

/** Checked by name, because the host's storage may come from another copy of the library. */
const isStorageError = (error: unknown): error is StorageError =>
  error instanceof Error && error.name === 'StorageError';

/** A sentence for the user about a failure of storage. */
export function describeStorageProblem(error: unknown, locale: Locale): string {
  if (isStorageError(error)) return locale.translate(sessionStrings, `storage.${error.reason}`);
  return error instanceof Error ? error.message : String(error);
}
