import { corsPolicy, isPreflight } from './cors.js';
import { HttpError } from './error.js';

/** Routes on the last segment of the path, so it can be mounted anywhere. */
export type Handler = (request: Request) => Promise<Response>;

/** Returns the caller's scope, or nothing for a 401. */
export type Authorize = (request: Request) => string | null | undefined | Promise<string | null | undefined>;

/**
 * What every handler takes.
 * @category Handler options
 */
export interface EndpointOptions {
  /**
   * Asked for each request. It gives the caller's scope, or nothing for a 401. A caller can read all that is in their
   * scope.
   */
  authorize: Authorize;
  /**
   * The exact origins of other pages that may call this, with cookies too. `*` is refused.
   * @default none
   */
  allowedOrigins?: readonly string[];
  /**
   * Gets each unexpected error, of which the caller learns nothing, and each reply that a provider failed.
   * @default `console.error`
   */
  onError?: (error: unknown) => void;
}

/** What every handler shares: CORS, the method check, `authorize`, errors as JSON and safe response headers. */
export function endpoint(
  { authorize, allowedOrigins = [], onError = console.error }: EndpointOptions,
  methods: readonly string[],
  respond: (request: Request, scope: string) => Response | Promise<Response>,
): Handler {
  if (typeof authorize !== 'function') {
    throw new TypeError('authorize is required: it returns the caller’s scope, or undefined for 401');
  }
  const addCors = corsPolicy(allowedOrigins, methods);

  async function answer(request: Request): Promise<Response> {
    if (isPreflight(request)) return new Response(null, { status: 204 });
    if (!methods.includes(request.method))
      throw new HttpError(405, 'Method not allowed.', { allow: methods.join(', ') });
    const scope = await authorize(request);
    if (!scope) throw new HttpError(401, 'Not signed in.');
    // `true` or an object, made into text, would put every caller in one scope.
    if (typeof scope !== 'string') throw new TypeError(`authorize must return a string, not a ${typeof scope}`);
    return respond(request, scope);
  }

  return async (request) => {
    const response = await answer(request).catch((error: unknown) => {
      if (error instanceof HttpError) return error.toResponse();
      if (!request.signal.aborted) onError(error);
      return new HttpError(500, 'The server failed.').toResponse();
    });
    response.headers.set('x-content-type-options', 'nosniff');
    if (!response.headers.has('cache-control')) response.headers.set('cache-control', 'private, no-store');
    addCors(request, response.headers);
    return response;
  };
}

/** The last segment of the path. Handlers route on it alone, so they can be mounted anywhere. */
export const routeOf = (request: Request): string => new URL(request.url).pathname.replace(/^.*\//, '');
