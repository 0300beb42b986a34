import type { ByteRange } from '../../artifacts/store/store.js';
import { HttpError } from './error.js';

/** Whether `If-None-Match` says that the client has these bytes already. */
export function isCached(request: Request, etag: string): boolean {
  const tags = request.headers.get('if-none-match')?.split(',') ?? [];
  return tags.some((tag) => [etag, `W/${etag}`, '*'].includes(tag.trim()));
}

/** The one range asked for. Several ranges, a malformed one or a stale `If-Range` mean the whole file (RFC 9110). */
export function requestedRange({ method, headers }: Request, etag: string, size: number): ByteRange | undefined {
  if (method !== 'GET' || (headers.get('if-range') ?? etag) !== etag) return undefined;
  const [, first, last] = /^bytes=(\d*)-(\d*)$/i.exec(headers.get('range') ?? '') ?? [];
  if (!first && !last) return undefined;
  if (first && last && Number(last) < Number(first)) return undefined;

  const start = first ? Number(first) : Math.max(0, size - Number(last));
  const end = first && last ? Math.min(Number(last) + 1, size) : size;
  if (start >= end) throw new HttpError(416, 'The range is outside the file.', { 'content-range': `bytes */${size}` });
  return { start, end };
}
