import type { Model } from '../chat/session.js';

/** An OpenAI-compatible server that the user has added. */
export interface Endpoint {
  /** Also the `provider` of its models, so that its key, and no other, goes to this address. */
  baseUrl: string;
  name: string;
  models: { id: string; contextWindow?: number; images?: boolean; reasoning?: boolean }[];
}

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
