import { HttpError } from './error.js';

/**
 * The pieces of a request's body, which must be of this type. It stops reading as soon as they pass `maxBytes`.
 * A page on another site can post a form with the user's cookies, but needs a preflight for any type but a form's.
 */
export function bodyOf(request: Request, type: 'application/json' | 'application/octet-stream', maxBytes: number) {
  const [givenType] = (request.headers.get('content-type') ?? '').split(';');
  if (givenType?.trim().toLowerCase() !== type) throw new HttpError(415, `The request body must be ${type}.`);
  const tooLarge = () => new HttpError(413, `The request body is over ${maxBytes} bytes.`);
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge();

  async function* chunks() {
    let size = 0;
    // Cancelling would close the connection before the refusal is sent.
    for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
      size += chunk.length;
      if (size > maxBytes) throw tooLarge();
      yield chunk;
    }
  }
  return chunks();
}

/** The bytes of a JSON request body. */
export async function readJsonBytes(request: Request, maxBytes: number): Promise<Buffer<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of bodyOf(request, 'application/json', maxBytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

export async function readJson(request: Request, maxBytes: number): Promise<unknown> {
  const bytes = await readJsonBytes(request, maxBytes);
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch {
    throw new HttpError(400, 'The request body is not valid JSON.');
  }
}
