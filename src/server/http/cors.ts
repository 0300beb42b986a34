const EXPOSED =
  'Accept-Ranges, Content-Disposition, Content-Encoding, Content-Range, ETag, X-Artifact-Size, X-Artifact-CRC32';

export const isPreflight = (request: Request): boolean =>
  request.method === 'OPTIONS' && request.headers.has('access-control-request-method');

/** Makes the function that adds CORS headers to a response. With no origins listed, it adds none. */
export function corsPolicy(origins: readonly string[], methods: readonly string[]) {
  for (const origin of origins) {
    if (!URL.canParse(origin) || new URL(origin).origin !== origin) {
      throw new TypeError(`allowedOrigins takes exact origins such as https://app.example.com; got "${origin}"`);
    }
  }

  return (request: Request, headers: Headers): void => {
    if (origins.length > 0) headers.append('vary', 'Origin');
    const origin = request.headers.get('origin');
    if (origin === null || !origins.includes(origin)) return;
    headers.set('access-control-allow-origin', origin);
    headers.set('access-control-allow-credentials', 'true');
    if (isPreflight(request)) {
      headers.set('access-control-allow-methods', methods.join(', '));
      headers.set('access-control-allow-headers', request.headers.get('access-control-request-headers') ?? '');
      headers.set('access-control-max-age', '600');
    } else {
      headers.set('access-control-expose-headers', EXPOSED);
    }
  };
}
