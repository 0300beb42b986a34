import { isTable } from '../../artifacts/media-type.js';
import type { ArtifactReference } from '../../artifacts/reference.js';
import { isMade } from '../../artifacts/source/made-file.js';
import type { ArtifactSource } from '../../artifacts/source/source.js';
import type { Environment } from './environment.js';

/** Where an artifact is previewed and downloaded from. */
export async function sourceOf(artifact: ArtifactReference, env: Environment): Promise<ArtifactSource> {
  if (isMade(artifact)) return artifact.source;
  const remote = env.options.artifactSource ?? env.chat?.conversation.server?.artifactSource;
  const source = (artifact.local ? undefined : remote) ?? (await env.loadStorage()).artifactSource;
  // A back end that names a media type need not serve previews.
  if (!artifact.mediaType || !isTable(artifact)) return source;
  return (await import('../../artifacts/source/file-page.js')).withFilePages(source, artifact);
}
