import type { ArtifactReference } from '../reference.js';
import { ArtifactError, type ArtifactSource, type Bytes } from './source.js';

/** A file that is in no store, since the page makes it when asked. It is shown and saved as an artifact is. */
export interface MadeFile extends ArtifactReference {
  source: ArtifactSource;
}

export const isMade = (artifact: ArtifactReference): artifact is MadeFile => 'source' in artifact;

export const madeFile = (reference: ArtifactReference, make: (signal?: AbortSignal) => Promise<Bytes>): MadeFile => ({
  ...reference,
  source: {
    preview: () => Promise.reject(new ArtifactError('server', 'The file is not a table.')),
    download: async (_id, request) => ({ body: await make(request?.signal), checked: true }),
  },
});
