import type { Model } from '../chat/model.js';
import { isLocal } from './address.js';

/** An OpenAI-compatible server that the user has added. */
export interface Endpoint {
  /** Also the `provider` of its models, so that its key, and no other, goes to this address. */
  baseUrl: string;
  name: string;
  /** In tokens, as the user gave it: for the models whose window the server does not report. */
  contextWindow?: number;
  models: { id: string; contextWindow?: number; images?: boolean; reasoning?: boolean }[];
}

const FREE = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
/** Ollama's and LM Studio's default. Ollama drops the start of a longer chat, and says nothing. */
const LOCAL_CONTEXT_WINDOW = 4096;
const HOSTED_CONTEXT_WINDOW = 128_000;
const MAX_TOKENS = 8192;

export const isEndpointModel = ({ provider, baseUrl }: Model): boolean => provider === baseUrl;

/** The context window of a model for which the server reports none. */
export const assumedWindow = ({ baseUrl, contextWindow }: Endpoint): number =>
  contextWindow ?? (isLocal(baseUrl) ? LOCAL_CONTEXT_WINDOW : HOSTED_CONTEXT_WINDOW);

/** An endpoint's models as pi wants them, asking only for what every compatible server understands. */
export const modelsOf = (endpoint: Endpoint): Model[] =>
  endpoint.models.map(({ id, contextWindow = assumedWindow(endpoint), images = true, reasoning = false }) => {
    const maxTokens = Math.min(MAX_TOKENS, Math.floor(contextWindow / 4));
    return {
      id,
      name: id,
      api: 'openai-completions',
      provider: endpoint.baseUrl,
      baseUrl: endpoint.baseUrl,
      reasoning,
      input: images ? ['text', 'image'] : ['text'],
      cost: FREE,
      contextWindow,
      maxTokens,
      // pi 1.x keeps 4,096 tokens of any window spare, and then asks a small one for a reply of one token.
      samplingParams: { max_tokens: maxTokens },
      compat: { supportsStore: false, supportsDeveloperRole: false, maxTokensField: 'max_tokens' },
    };
  });
