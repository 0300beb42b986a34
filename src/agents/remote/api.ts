import { signedIn, urlOf, type Endpoint } from '../../shared/endpoint.js';
import { errorOf, ServerError } from './server-error.js';

export interface ApiRequest {
  query?: Record<string, string>;
  /** Makes it a POST. */
  body?: string | Blob;
  contentType?: string;
  signal?: AbortSignal;
}

/** Resolves to a successful response of one of the server's routes, and rejects with a `ServerError` otherwise. */
export async function send(endpoint: Endpoint, route: string, request: ApiRequest = {}): Promise<Response> {
  const { query, body, contentType = 'application/json', signal } = request;
  const init = { ...(await signedIn(endpoint)), method: body === undefined ? 'GET' : 'POST', body, signal };
  if (body !== undefined) init.headers.set('content-type', contentType);
  const response = await fetch(urlOf(endpoint, `/${route}`, query), init).catch(unreachable(signal));
  if (!response.ok) throw await errorOf(response);
  return response;
}

/** As `send`, for a route that answers with JSON. */
export async function call<Result>(endpoint: Endpoint, route: string, request: ApiRequest = {}): Promise<Result> {
  const response = await send(endpoint, route, request);
  const text = await response.text().catch(unreachable(request.signal));
  try {
    return JSON.parse(text) as Result;
  } catch (cause) {
    throw new ServerError('failed', { cause });
  }
}

/** A request that timed out counts as unreachable. One that was cancelled does not. */
const unreachable =
  (signal?: AbortSignal) =>
  (cause: unknown): never => {
    if (!(cause instanceof Error && cause.name === 'TimeoutError')) signal?.throwIfAborted();
    throw new ServerError('unreachable', { cause });
  };
