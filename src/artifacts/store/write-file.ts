import { Checksum } from '../integrity.js';
import type { ArtifactReference } from '../reference.js';
import { MAX_FILE_BYTES, requireFileFits, storageFull } from './limits.js';
import type { FileMetadata } from './metadata.js';
import { DAY_MS, type ArtifactKey, type ArtifactStore } from './store.js';
import { untilAborted } from './until-aborted.js';

interface NewFile {
  chunks: AsyncGenerator<Uint8Array<ArrayBuffer>, void>;
  /** Called once `chunks` has ended. */
  describe: () => Pick<FileMetadata, 'fileName' | 'mediaType' | 'table'>;
  signal?: AbortSignal;
}

/** Puts a file of any kind into a store. Resolves to the fields of its reference that come of storing it. */
export async function writeFile(
  store: ArtifactStore,
  key: ArtifactKey,
  { chunks, describe, signal }: NewFile,
): Promise<Pick<ArtifactReference, 'sizeBytes' | 'crc32' | 'expiresAt'>> {
  const { maxFileBytes = MAX_FILE_BYTES, retentionDays = Infinity } = store;
  const checksum = new Checksum();
  let sizeBytes = 0;
  // A store counts a file's age from its last byte or later, so the file lasts at least as long as the reference says.
  let lastByteAt = Date.now();

  async function* measured() {
    for await (const chunk of signal ? untilAborted(chunks, signal) : chunks) {
      sizeBytes += chunk.length;
      requireFileFits(sizeBytes, maxFileBytes);
      checksum.add(chunk);
      lastByteAt = Date.now();
      yield chunk;
    }
  }

  const metadata = (): FileMetadata => ({
    version: 2,
    scope: key.scope,
    sizeBytes,
    crc32: checksum.hex,
    ...describe(),
  });
  try {
    await store.write(key, { chunks: measured(), metadata, signal });
  } catch (error) {
    throw isDiskFull(error) ? storageFull(error) : error;
  }
  const expiresAt = toTimestamp(lastByteAt + retentionDays * DAY_MS);
  return { sizeBytes, crc32: checksum.hex, ...(expiresAt && { expiresAt }) };
}

const isDiskFull = (error: unknown): error is Error =>
  error instanceof Error && 'code' in error && (error.code === 'ENOSPC' || error.code === 'EDQUOT');

/** In whole seconds, or `undefined` for a time that never comes. */
function toTimestamp(ms: number): string | undefined {
  const date = new Date(ms);
  return date.getUTCFullYear() <= 9999 ? date.toISOString().replace(/\.\d+/, '') : undefined;
}
