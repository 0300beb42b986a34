import type { Model } from '../../chat/session.js';
import type { Database } from '../database.js';
import type { Endpoint } from '../schema.js';

const FREE = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const DEFAULT_CONTEXT_WINDOW = 128_000;
const MAX_TOKENS = 8192;

export const isEndpointModel = ({ provider, baseUrl }: Model): boolean => provider === baseUrl;

/** An endpoint's models as pi wants them, asking only for what every compatible server understands. */
export const modelsOf = ({ baseUrl, models }: Endpoint): Model[] =>
  models.map(({ id, contextWindow = DEFAULT_CONTEXT_WINDOW, images = true, reasoning = false }) => ({
    id,
    name: id,
    api: 'openai-completions',
    provider: baseUrl,
    baseUrl,
    reasoning,
    input: images ? ['text', 'image'] : ['text'],
    cost: FREE,
    contextWindow,
    maxTokens: Math.min(MAX_TOKENS, Math.floor(contextWindow / 4)),
    compat: { supportsStore: false, supportsDeveloperRole: false, maxTokensField: 'max_tokens' },
  }));

/** The OpenAI-compatible servers that the user has added. */
export class Endpoints {
  readonly #database: Database;

  /** @internal */
  constructor(database: Database) {
    this.#database = database;
  }

  list(): Promise<Endpoint[]> {
    return this.#database.read(['endpoints'], (tx) => tx.objectStore('endpoints').getAll());
  }

  /** Replaces any endpoint with the same address. Its key, if it needs one, goes in `keys` under `baseUrl`. */
  async set(endpoint: Endpoint): Promise<void> {
    if (!/^https?:\/\//.test(endpoint.baseUrl)) throw new TypeError('baseUrl must begin with http:// or https://.');
    await this.#database.write(['endpoints'], (tx) => tx.objectStore('endpoints').put(endpoint));
  }

  /** Deletes its key too. */
  async delete(baseUrl: string): Promise<void> {
    await this.#database.write(['endpoints', 'keys'], (tx) =>
      Promise.all([tx.objectStore('endpoints').delete(baseUrl), tx.objectStore('keys').delete(baseUrl)]),
    );
  }
}
