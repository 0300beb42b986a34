import { Checksum } from '../integrity.js';
import type { ArtifactReference } from '../reference.js';
import type { ArtifactContent, ArtifactKey, ArtifactStore } from './store.js';

/** Puts a file of any kind into a store. Resolves to the fields of its reference that come of storing it. */
export async function writeFile(
  store: ArtifactStore,
  key: ArtifactKey,
  { chunks, metadata, signal }: ArtifactContent,
): Promise<Pick<ArtifactReference, 'crc32'>> {
  const checksum = new Checksum();

  async function* measured() {
    for await (const chunk of chunks) {
      checksum.add(chunk);
      yield chunk;
    }
  }

  await store.write(key, { chunks: measured(), metadata: () => ({ ...metadata(), crc32: checksum.hex }), signal });
  return { crc32: checksum.hex };
}
