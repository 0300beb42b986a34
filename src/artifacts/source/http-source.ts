import type { Endpoint } from '../../shared/endpoint.js';
import { ArtifactError, type ArtifactSource } from './source.js';

export type HttpArtifactsOptions = Endpoint;

const loadClient = () =>
  import('./http-client.js').catch((cause: unknown) => {
    throw new ArtifactError('network', 'The code that reads artifacts could not be loaded.', { cause });
  });

/** Reads artifacts from `{baseUrl}/preview` and `{baseUrl}/download`, with the host's own auth headers. */
export function httpArtifacts(options: HttpArtifactsOptions): ArtifactSource {
  if (typeof options.baseUrl !== 'string') throw new TypeError('httpArtifacts needs a baseUrl, as a string.');
  return {
    preview: async (id, request) => (await loadClient()).preview(options, id, request),
    download: async (id, request = {}) => (await loadClient()).download(options, id, request),
  };
}
