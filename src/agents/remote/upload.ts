import type { ArtifactReference } from '../../artifacts/reference.js';
import type { UploadOptions, Uploads } from '../../chat/server-link.js';
import { signedIn, urlOf, type Endpoint } from '../../shared/endpoint.js';
import { call, send } from './api.js';
import { errorOf, ServerError } from './server-error.js';

const BYTES = 'application/octet-stream';
/** A smaller file is there before its progress could be read. */
const PROGRESS_FROM_BYTES = 256_000;

interface Uploaded {
  artifact: ArtifactReference;
}

export const uploadsTo = (endpoint: Endpoint, id: string, maxBytes: number): Uploads => ({
  maxBytes,
  async add(file, options) {
    const { fileName, mediaType, columnTypes, signal } = options;
    const query = { id, fileName, mediaType, ...(columnTypes && { columnTypes: 'first-row' }) };
    // In the body, since those of a wide table would not fit into an address.
    const body = columnTypes ? new Blob([`"${JSON.stringify(columnTypes).replaceAll('"', '""')}"\r\n`, file]) : file;
    const { artifact } =
      body.size < PROGRESS_FROM_BYTES || typeof XMLHttpRequest === 'undefined'
        ? await call<Uploaded>(endpoint, 'upload', { query, body, contentType: BYTES, signal })
        : await postWithProgress(endpoint, query, body, options);
    return artifact;
  },
});

/** `XMLHttpRequest` would follow a redirect and take the auth headers along, so `fetch` looks for one first. */
async function refuseRedirect(endpoint: Endpoint, signal?: AbortSignal): Promise<void> {
  await send(endpoint, 'upload', { signal }).catch((error: unknown) => {
    const wasAnswered = error instanceof ServerError && error.reason !== 'redirected' && error.reason !== 'unreachable';
    if (!wasAnswered) throw error;
  });
}

/** `fetch` does not tell how much of a body has gone out. */
async function postWithProgress(
  endpoint: Endpoint,
  query: Record<string, string>,
  file: Blob,
  { signal, onProgress }: UploadOptions,
): Promise<Uploaded> {
  await refuseRedirect(endpoint, signal);
  const { headers, credentials } = await signedIn(endpoint);
  signal?.throwIfAborted();
  const request = new XMLHttpRequest();
  request.open('POST', urlOf(endpoint, '/upload', query));
  request.withCredentials = credentials === 'include';
  headers.set('content-type', BYTES);
  headers.forEach((value, name) => request.setRequestHeader(name, value));
  request.upload.onprogress = ({ loaded }) => onProgress?.(loaded / file.size);
  const abort = () => request.abort();
  signal?.addEventListener('abort', abort);
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(file);
  });
  signal?.removeEventListener('abort', abort);
  signal?.throwIfAborted();

  if (request.status === 0) throw new ServerError('unreachable');
  const response = new Response(request.responseText, { status: request.status });
  if (!response.ok) throw await errorOf(response);
  return (await response.json()) as Uploaded;
}
