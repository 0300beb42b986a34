import { checked } from '../integrity.js';
import type { ArtifactReference } from '../reference.js';
import { failOnSilence } from './silence.js';
import type { ArtifactDownload, ArtifactSource } from './source.js';

/** Downloads from any source. The body errors rather than stay silent, or end as anything but the referenced file. */
export async function downloadWhole(
  source: ArtifactSource,
  { id, sizeBytes, crc32, mediaType }: ArtifactReference,
  signal?: AbortSignal,
): Promise<ArtifactDownload> {
  const file = await source.download(id, { signal, sizeBytes, crc32, mediaType });
  if (file.checked) return file;
  const body = checked(failOnSilence(file.body), { sizeBytes, minBytes: file.sizeBytes, crc32 });
  return { ...file, sizeBytes: sizeBytes ?? file.sizeBytes, body, checked: true };
}
