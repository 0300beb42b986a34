import { parse as parseDisposition } from 'content-disposition';
import { isRedirect, signedIn, urlOf, type Endpoint } from '../../shared/endpoint.js';
import { toColumnTypes } from '../../tables/types/column-type.js';
import { quoteInexactNumbers, toTable } from '../json-table.js';
import { isWebPage } from '../media-type.js';
import { isCount, isCrc32 } from '../reference.js';
import { bodyOf } from './response-body.js';
import { resumableBody } from './resume.js';
import { unlessSilent } from './silence.js';
import {
  ArtifactError,
  type ArtifactDownload,
  type ArtifactFailure,
  type ArtifactPage,
  type DownloadRequest,
  type PageRequest,
} from './source.js';
import { isRecord } from '../../shared/checks.js';

const FAILURES: Partial<Record<number, ArtifactFailure>> = {
  401: 'signed-out',
  403: 'signed-out',
  404: 'gone',
  410: 'gone',
};

/** For a `catch`: throws the signal's reason if that is what went wrong, and otherwise an `ArtifactError`. */
const failAs = (reason: ArtifactFailure, message: string, signal?: AbortSignal) => (cause: unknown) => {
  signal?.throwIfAborted();
  throw new ArtifactError(reason, message, { cause });
};

interface Asking {
  signal?: AbortSignal;
  headers?: Record<string, string>;
  /** Whether a web page in answer is the file. Any other is a login page, or an app's answer to an unknown path. */
  isTheFile?: (headers: Headers) => boolean;
}

function refusalOf(response: Response, asking: Asking): ArtifactError | undefined {
  const { status, headers } = response;
  if (isRedirect(response)) {
    return new ArtifactError('redirect', 'The artifact server redirected. Following it could leak the auth headers.');
  }
  const hasContent = status === 200 || (status === 206 && asking.headers?.range !== undefined);
  if (!hasContent) return new ArtifactError(FAILURES[status] ?? 'server', `The artifact server answered ${status}.`);
  if (isWebPage(headers.get('content-type') ?? '') && !asking.isTheFile?.(headers)) {
    return new ArtifactError('server', 'The artifact server answered with a web page. Check baseUrl.');
  }
  return undefined;
}

async function get(endpoint: Endpoint, url: string, asking: Asking): Promise<Response> {
  const { signal, headers = {} } = asking;
  const init = await signedIn(endpoint).catch(failAs('signed-out', 'The auth headers are unavailable.', signal));
  for (const [name, value] of Object.entries(headers)) init.headers.set(name, value);
  const unreachable = failAs('network', 'The artifact server cannot be reached.', signal);
  signal?.throwIfAborted();
  const connection = new AbortController();
  const hangUp = () => connection.abort(signal?.reason);
  signal?.addEventListener('abort', hangUp);
  const response = await unlessSilent(fetch(url, { ...init, signal: connection.signal }), hangUp).catch(unreachable);
  const refusal = refusalOf(response, asking);
  if (!refusal) return response;
  response.body?.cancel().catch(() => undefined);
  throw refusal;
}

function parsePage(json: string, limit: number): ArtifactPage {
  const page: unknown = JSON.parse(quoteInexactNumbers(json));
  if (!isRecord(page) || !Array.isArray(page.rows)) throw new TypeError('`rows` is not an array.');
  const columnTypes = toColumnTypes(page.columnTypes);
  return {
    ...toTable(page.columns, page.rows.slice(0, limit)),
    ...(columnTypes && { columnTypes }),
    ...(page.truncated === true && { truncated: true }),
    ...(typeof page.formulaGuard === 'boolean' && { formulaGuard: page.formulaGuard }),
    totalRows: isCount(page.totalRows) ? page.totalRows : undefined,
    // A backend that does not echo the offset has ignored it.
    offset: isCount(page.offset) ? page.offset : 0,
  };
}

async function textOf(response: Response): Promise<string> {
  try {
    // Chromium's developer tools show a response that is itself read as a stream as cancelled, and without its body.
    const { body } = await bodyOf(response.clone());
    return await new Response(body).text();
  } finally {
    response.body?.cancel().catch(() => undefined);
  }
}

export async function preview(
  endpoint: Endpoint,
  id: string,
  { limit, offset, signal }: PageRequest,
): Promise<ArtifactPage> {
  const query = { id, limit: String(limit), ...(offset ? { offset: String(offset) } : {}) };
  const response = await get(endpoint, urlOf(endpoint, '/preview', query), { signal });
  const json = await textOf(response).catch(failAs('network', 'The preview broke off.', signal));
  try {
    return parsePage(json, limit);
  } catch (cause) {
    throw new ArtifactError('server', 'The preview is not JSON of the form {columns, rows}.', { cause });
  }
}

const toCount = (header: string | null) => (header && isCount(Number(header)) ? Number(header) : undefined);

/** A plain `filename` holds only ASCII. One with raw bytes, escapes or `?` is what a server made of another name. */
function announcedName(headers: Headers): string | undefined {
  const disposition = headers.get('content-disposition') ?? '';
  const name = parseDisposition(disposition).parameters.filename;
  const isGarbled = !/filename\*/i.test(disposition) && /[^ -~]|%[\da-f]{2}|\?/i.test(name ?? '');
  return isGarbled ? undefined : name;
}

export async function download(
  endpoint: Endpoint,
  id: string,
  { signal, sizeBytes, crc32, mediaType }: DownloadRequest,
): Promise<ArtifactDownload> {
  const url = urlOf(endpoint, '/download', { id });
  // A login page is never an attachment, and would not pass for a page of a known size or checksum.
  const isKnownPage = isWebPage(mediaType ?? '') && (sizeBytes ?? crc32) !== undefined;
  const isTheFile = (sent: Headers) => isKnownPage || /^\s*attachment/i.test(sent.get('content-disposition') ?? '');
  const request = (headers?: Record<string, string>) => get(endpoint, url, { signal, headers, isTheFile });
  const response = await request();
  const { headers } = response;
  const { body, wasEncoded } = await bodyOf(response);
  const expected = {
    sizeBytes: toCount(headers.get('x-artifact-size')) ?? sizeBytes,
    minBytes: wasEncoded ? undefined : toCount(headers.get('content-length')),
    crc32: [crc32, headers.get('x-artifact-crc32')].find(isCrc32),
  };
  return {
    fileName: announcedName(headers),
    mediaType: mediaType ?? headers.get('content-type') ?? undefined,
    sizeBytes: expected.sizeBytes ?? expected.minBytes,
    body: resumableBody(body, { request, etag: headers.get('etag'), expected, signal }),
    checked: true,
  };
}
