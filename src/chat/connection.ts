import type { AssistantMessage } from './messages.js';
import type { Model, Session } from './session.js';

/** The part of the browser's storage that requests to a provider depend on. */
export interface ConnectionStorage {
  keys: { get(provider: string): Promise<string | undefined> };
  settings: { get(name: 'proxy.enabled' | 'proxy.url'): Promise<unknown> };
}

interface StreamOptions {
  apiKey?: string;
  fetch?: typeof fetch;
}
type StreamFunction = (model: Model, context: unknown, options?: StreamOptions) => unknown;

const DIRECT = Symbol.for('agent-interface.direct');

/**
 * Marks a stream function as one that calls providers straight from the browser, as pi's default does.
 * The element then asks for keys and applies the CORS proxy, which it does not do for a host's own function.
 */
export const directStream = <Stream extends (...args: never[]) => unknown>(stream: Stream): Stream =>
  Object.assign(((...args) => stream(...args)) as Stream, { [DIRECT]: true });

/** These providers refuse requests from a browser. */
const needsProxy = (provider: string, apiKey = '') =>
  provider === 'zai' || provider === 'openai-codex' || (provider === 'anthropic' && apiKey.startsWith('sk-ant-oat'));

/** Asks a fresh instance of pi's own class, under any subclass, since importing pi would bundle a second copy. */
function defaultStreamOf(session: Session): unknown {
  let base: object = session;
  while (Object.getPrototypeOf(base) !== Object.prototype) base = Object.getPrototypeOf(base) as object;
  return new (base.constructor as new () => Session)().streamFn;
}

/** A provider may quote the key in its error, from where it would reach the page, saved chats and exports. */
const withoutEchoedKey =
  (stream: StreamFunction): StreamFunction =>
  async (model, context, options) => {
    const events = (await stream(model, context, options)) as { result(): Promise<AssistantMessage> };
    const key = options?.apiKey ?? '';
    void events.result().then((reply) => {
      if (key.length >= 8) reply.errorMessage &&= reply.errorMessage.replaceAll(key, '[key]');
    });
    return events;
  };

/** Gives a session keys and a CORS proxy from storage, unless the host has seen to these itself. */
export class Connection {
  #storage?: () => Promise<ConnectionStorage>;
  #stream?: StreamFunction;
  #hostStream?: StreamFunction;
  readonly #session: Session;
  /** A host's own stream function may need no key, so unavailable storage counts as having none. */
  readonly #getApiKey = async (provider: string) =>
    this.#storage?.()
      .then(({ keys }) => keys.get(provider))
      .catch(() => undefined);

  constructor(session: Session) {
    this.#session = session;
  }

  /** A `storage` that the host chose stays in use until it chooses another. */
  install(storage: ConnectionStorage | undefined, loadDefault: () => Promise<ConnectionStorage>): void {
    const session = this.#session;
    this.#storage = storage ? () => Promise.resolve(storage) : (this.#storage ?? loadDefault);
    session.getApiKey ??= this.#getApiKey;

    const property = session.streamFunction ? 'streamFunction' : 'streamFn';
    const stream = session[property] as StreamFunction | undefined;
    if (!stream || stream === this.#stream || stream === this.#hostStream) return;
    if (DIRECT in stream || (property === 'streamFn' && stream === defaultStreamOf(session))) {
      session[property] = this.#stream = withoutEchoedKey(this.#proxied(stream, property === 'streamFunction'));
    } else {
      this.#hostStream = stream;
    }
  }

  /** Whether keys come from storage, so that the user can supply one. */
  get usesStoredKeys(): boolean {
    return this.#session.getApiKey === this.#getApiKey;
  }

  /** Whether requests go from the browser straight to providers, with stored keys. */
  get direct(): boolean {
    return (this.#session.streamFunction ?? this.#session.streamFn) === this.#stream && this.usesStoredKeys;
  }

  /** Whether a request would fail unless the user gives a key first. */
  async lacksKey(): Promise<boolean> {
    return this.direct && !(await this.#getApiKey(this.#session.state.model.provider));
  }

  #proxied(stream: StreamFunction, acceptsFetch: boolean): StreamFunction {
    return async (model, context, options) => {
      const proxy = needsProxy(model.provider, options?.apiKey) && (await this.#proxyUrl());
      if (!proxy) return stream(model, context, options);
      const through = (url: string) => `${proxy}/?url=${encodeURIComponent(url)}`;
      if (!acceptsFetch) return stream({ ...model, baseUrl: through(model.baseUrl ?? '') }, context, options);
      // pi 1.x would put the endpoint's path before the query of a rewritten base URL.
      const proxyFetch: typeof fetch = (input, init) =>
        fetch(input instanceof Request ? new Request(through(input.url), input) : through(String(input)), init);
      return stream(model, context, { ...options, fetch: proxyFetch });
    };
  }

  async #proxyUrl(): Promise<string | undefined> {
    const settings = (await this.#storage?.())?.settings;
    const url = (await settings?.get('proxy.enabled')) === true && (await settings?.get('proxy.url'));
    return typeof url === 'string' ? url.replace(/\/+$/, '') : undefined;
  }
}
