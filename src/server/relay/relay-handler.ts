import { createHash } from 'node:crypto';
import { requireCount } from '../../shared/checks.js';
import { checkedReply, type ReplyRequest } from '../../agents/pi/checked-stream.js';
import { failure, PAGE_OPTIONS, pickPageOptions, type RelayModel, type Reply } from '../../agents/relay/protocol.js';
import { readJson } from '../http/body.js';
import { endpoint, routeOf, type EndpointOptions, type Handler } from '../http/endpoint.js';
import { HttpError } from '../http/error.js';
import { eventResponse } from '../http/event-response.js';
import { validate } from '../http/validate.js';
import { replyFailure } from '../reply-failure.js';
import { contextFor, type RelayContext } from './relay-context.js';
import { relayEvents, type ProviderEvent } from './relay-events.js';
import { withoutKeys } from './without-keys.js';

type Awaitable<Value> = Value | Promise<Value>;

export interface RelayHandlerOptions<Model extends RelayModel = RelayModel> extends EndpointOptions {
  /**
   * The pi models that may be used; any other gets a 403. A request only names one: its base URL and all else come from
   * here. Give the element the same `models`.
   */
  models: readonly Model[] | ((scope: string) => Awaitable<readonly Model[]>);
  /** pi's `streamSimple`, or any function that an `Agent` accepts as `streamFn`. Wrap it for quotas or logging. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- these parameters differ between the two pi packages.
  streamFn: (model: Model, context: any, options: any) => Awaitable<AsyncIterable<ProviderEvent>>;
  /** Gives the key. Without it, or when it gives none, pi looks for the provider's environment variable. */
  getApiKey?: (provider: string, scope: string) => Awaitable<string | undefined>;
  /**
   * The largest request body, which holds the whole chat with its images.
   * @default 32 MiB
   */
  maxRequestBytes?: number;
}

interface RelayRequest {
  model: RelayModel;
  context: RelayContext;
  options?: { maxTokens?: number; sessionId?: string };
}

const NAME = { type: 'string', maxLength: 500 };
const REQUEST = {
  type: 'object',
  properties: {
    model: { type: 'object', properties: { provider: NAME, id: NAME }, required: ['provider', 'id'] },
    context: {
      type: 'object',
      properties: { systemPrompt: { type: 'string' }, messages: { type: 'array' }, tools: { type: 'array' } },
      required: ['messages'],
    },
    options: { type: 'object', properties: PAGE_OPTIONS },
  },
  required: ['model', 'context'],
};

/**
 * Serves `POST …/api/stream` for `relayStream` or pi's `streamProxy`, so that provider keys stay on the server.
 *
 * The page chooses the system prompt, the messages, `temperature`, `maxTokens` up to the model's, `reasoning`,
 * `thinkingBudgets`, `cacheRetention` and `sessionId`. Keys are removed from the provider's errors. The page and the
 * server may use different pi packages.
 */
export function relayHandler<Model extends RelayModel>(options: RelayHandlerOptions<Model>): Handler {
  const { models, streamFn, getApiKey, maxRequestBytes = 32 * 2 ** 20, onError = console.error } = options;
  if (typeof streamFn !== 'function') throw new TypeError('streamFn is required: pass pi’s streamSimple');
  if (typeof models !== 'function' && !Array.isArray(models))
    throw new TypeError('models must list the allowed models');
  requireCount('maxRequestBytes', maxRequestBytes, 1);

  return endpoint(options, ['POST'], async (request, scope) => {
    if (routeOf(request) !== 'stream') throw new HttpError(404, 'No such route. Use api/stream.');
    const body = await readJson(request, maxRequestBytes);
    validate(body, REQUEST, 'request');
    const { model: wanted, context, options: chosen } = body as RelayRequest;

    const allowed: readonly Model[] = typeof models === 'function' ? await models(scope) : models;
    const model = allowed.find(({ provider, id }) => provider === wanted.provider && id === wanted.id);
    if (!model) throw new HttpError(403, `The model ${wanted.provider}/${wanted.id} is not allowed here.`);
    const apiKey = await getApiKey?.(model.provider, scope);

    return eventResponse(request, async function* (signal) {
      try {
        const streamOptions = { ...permitted(chosen, model, scope), apiKey, signal };
        const asked: object = { stream: streamFn, model, context: contextFor(model, context), options: streamOptions };
        // The page and the relay each declare only the fields of pi's objects that they read.
        const events = checkedReply(asked as ReplyRequest) as AsyncGenerator<ProviderEvent, Reply>;
        for await (const raw of relayEvents(events)) {
          const event = withoutKeys(raw, model, apiKey);
          const hasFailed = event.type === 'error' && event.reason === 'error' && !signal.aborted;
          if (hasFailed) onError(replyFailure(model, event));
          yield event;
        }
      } catch (error) {
        if (!signal.aborted) onError(error);
        yield failure('The relay could not ask the model. The cause is in the server’s log.');
      }
    });
  });
}

function permitted(chosen: RelayRequest['options'] = {}, model: RelayModel, scope: string): object {
  const { maxTokens, sessionId } = chosen;
  return {
    ...pickPageOptions(chosen),
    maxTokens: maxTokens && Math.min(maxTokens, model.maxTokens ?? Infinity),
    // pi keeps provider connections and caches by session id, which must not be shared between scopes.
    sessionId:
      sessionId &&
      createHash('sha256')
        .update(JSON.stringify([scope, sessionId]))
        .digest('hex'),
  };
}
