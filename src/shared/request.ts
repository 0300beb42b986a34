import { EventSourceParserStream } from 'eventsource-parser/stream';
import { isRedirect, signedIn, urlOf, type Endpoint } from './endpoint.js';

export type { Endpoint };

async function refusalOf(response: Response): Promise<string> {
  if (isRedirect(response)) return 'The server redirected. Following it could leak the auth headers.';
  const { status, statusText } = response;
  const body = (await response.json().catch(() => null)) as { error?: unknown } | null;
  return `The server answered ${status}: ${typeof body?.error === 'string' ? body.error : statusText}`;
}

/** Sends `body` as JSON, or gets `path` when there is none. Rejects with a sentence unless the answer is a success. */
export async function request(endpoint: Endpoint, path: string, body?: object, signal?: AbortSignal) {
  const init = { ...(await signedIn(endpoint)), signal, ...(body && { method: 'POST', body: JSON.stringify(body) }) };
  if (body) init.headers.set('content-type', 'application/json');
  const response = await fetch(urlOf(endpoint, path), init).catch((cause: unknown) => {
    signal?.throwIfAborted();
    throw new Error('The server cannot be reached.', { cause });
  });
  if (!response.ok) throw new Error(await refusalOf(response));
  return response;
}

export const brokeOff = (cause?: unknown) =>
  new Error('The connection to the server broke off before the answer was complete.', { cause });

/** The JSON of each server-sent event. */
export async function* eventsOf<Event>({ body }: Response): AsyncGenerator<Event> {
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      // Some servers keep a connection alive with empty events.
      if (next.value.data) yield JSON.parse(next.value.data) as Event;
    }
  } catch (cause) {
    throw brokeOff(cause);
  } finally {
    reader.cancel().catch(() => undefined);
  }
}
