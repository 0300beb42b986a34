import { create as contentDisposition } from 'content-disposition';
import { essenceOf, isMediaType, UNKNOWN_TYPE } from '../artifacts/media-type.js';
import type { FileMetadata } from '../artifacts/store/metadata.js';

/** A page may load these as its own code, and a browser then heeds neither `attachment` nor the file's policy. */
const CODE_TYPE = /script|^text\/(?:css|xsl)$|^application\/wasm$/;

/** Headers under which a browser saves a file, and never runs or renders it. */
export function downloadHeaders({
  fileName,
  mediaType,
  table,
}: FileMetadata): Record<string, string> & { 'content-type': string } {
  return {
    'content-type': table ? 'text/csv; charset=utf-8' : inertType(mediaType),
    'content-disposition': contentDisposition(fileName, { fallback: fileName.replace(/[^ -~]|["%?]/g, '_') }),
    'content-security-policy': "sandbox; default-src 'none'",
    // Some proxies rewrite pages and recompress images.
    ...(!table && { 'cache-control': 'private, no-store, no-transform' }),
  };
}

function inertType(mediaType: string): string {
  // A browser reads a comma as the start of another type.
  if (!isMediaType(mediaType) || mediaType.includes(',')) return UNKNOWN_TYPE;
  const essence = essenceOf(mediaType);
  if (!CODE_TYPE.test(essence)) return mediaType;
  return essence === 'application/wasm' ? UNKNOWN_TYPE : 'text/plain; charset=utf-8';
}
