import { isRecord } from '../shared/checks.js';
import type { Endpoint } from './endpoint.js';

const TIMEOUT_MS = 10_000;

export class DiscoveryError extends Error {
  override readonly name = 'DiscoveryError';

  constructor(readonly reason: 'unreachable' | 'refused' | 'no-list' | 'no-models') {
    super(`The endpoint’s models could not be listed: ${reason}.`);
  }
}

function toModel(entry: unknown): Endpoint['models'] {
  if (!isRecord(entry) || typeof entry.id !== 'string') return [];
  // OpenAI's format has no such field. These are vLLM's and OpenRouter's.
  const contextWindow = Number(entry.max_model_len ?? entry.context_length);
  return [{ id: entry.id, ...(contextWindow > 0 && { contextWindow }) }];
}

/** Asks an OpenAI-compatible server for its models. */
export async function discoverModels(baseUrl: string, key?: string): Promise<Endpoint['models']> {
  const response = await fetch(`${baseUrl}/models`, {
    headers: key ? { authorization: `Bearer ${key}` } : {},
    redirect: 'error',
    cache: 'no-store',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new DiscoveryError('unreachable');
  });
  if (response.status === 401 || response.status === 403) throw new DiscoveryError('refused');
  const body: unknown = response.ok && (await response.json().catch(() => undefined));
  // Ollama says `null` when it has none.
  const list = isRecord(body) && body.data === null ? [] : isRecord(body) && body.data;
  if (!Array.isArray(list)) throw new DiscoveryError('no-list');
  const models = list.flatMap(toModel);
  if (models.length === 0) throw new DiscoveryError('no-models');
  return models;
}
