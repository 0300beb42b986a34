import { signedIn, type Endpoint } from '../../shared/endpoint.js';
import { eventsOf, request } from '../../shared/request.js';
import type { AguiEvent } from './protocol.js';
import type { AguiRun } from './run.js';

export interface AguiEndpoint extends Omit<Endpoint, 'baseUrl'> {
  /** Takes each run as a POST. Absolute or relative to the page. Headers go nowhere else. */
  url: string | URL;
}

/** AG-UI's standard transport: the input as JSON, answered with server-sent events. */
export function overHttp({ url, ...signIn }: AguiEndpoint): AguiRun {
  const baseUrl = String(url);
  const headers = async () => {
    const init = await signedIn({ baseUrl, ...signIn });
    init.headers.set('accept', 'text/event-stream');
    return init.headers;
  };
  // A base URL loses its last slash, without which many servers redirect.
  const path = /^[^?]*\/(\?|$)/.test(baseUrl) ? '/' : '';
  return async (input, signal) => {
    const response = await request({ baseUrl, ...signIn, headers }, path, input, signal);
    const type = response.headers.get('content-type') ?? '';
    if (!/html|json/.test(type)) return eventsOf<AguiEvent>(response);
    await response.body?.cancel();
    throw new Error(`The server answered with ${type}, not with AG-UI events. Check the URL.`);
  };
}
