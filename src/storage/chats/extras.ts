import type { Chat } from '../../chat/chat.js';
import { EMPTY_DRAFT, joinDrafts, type Attachment } from '../../chat/draft.js';
import { isModelSet, type Model } from '../../chat/session.js';
import { isEndpointModel } from '../../models/endpoint.js';
import { toJson } from './json.js';

/** What a chat keeps besides its messages. Each is a record of its own, so that typing does not rewrite images. */
export interface Extras {
  model: Model;
  thinkingLevel: string | null;
  text: string;
  attachments: readonly Attachment[];
}

const MODEL_FIELDS =
  'id provider name api baseUrl reasoning thinkingLevelMap input cost contextWindow maxTokens samplingParams inputLimits compat';

/** Queued messages are stored as part of the draft: after a reload there is no run for them to wait for. */
export function extrasOf({ session: { state }, outbox }: Chat): Extras {
  const queued = outbox.queue.items.map(({ draft }) => draft);
  const { text, attachments } = outbox.keepsDraft ? joinDrafts(...queued, outbox.draft) : EMPTY_DRAFT;
  return { model: state.model, thinkingLevel: state.thinkingLevel ?? null, text, attachments };
}

/** Headers, and a URL's query or user, may be secret. A model with any is stored by name alone. */
function withoutSecrets(model: Model): Partial<Model> {
  const secret =
    Object.keys((model as { headers?: object }).headers ?? {}).length > 0 || /[?@]/.test(model.baseUrl ?? '');
  const fields = secret ? ['id', 'provider'] : MODEL_FIELDS.split(' ');
  return Object.fromEntries(Object.entries(model).filter(([field]) => fields.includes(field)));
}

const alike = (a: unknown, b: unknown) =>
  Array.isArray(a) && Array.isArray(b) ? a.length === b.length && a.every((item, index) => item === b[index]) : a === b;

export const changedExtras = (now: Extras, before: Partial<Extras>): { name: string; json: string }[] =>
  (Object.keys(now) as (keyof Extras)[])
    .filter((name) => !alike(now[name], before[name]))
    .map((name) => ({ name, json: toJson(name === 'model' ? withoutSecrets(now.model) : now[name]) }));

/** The host's own objects come first: they have the headers, and any address that has changed since. */
function resolveModel({ session }: Chat, stored: Model, offered?: readonly Model[]): Model | undefined {
  const own = [session.state.model, ...(offered ?? [])].find(
    ({ id, provider }) => id === stored.id && provider === stored.provider,
  );
  if (own || !stored.api || !isModelSet(stored)) return own;
  // A host's `getApiKey` must not be asked for a key to send to an address that the user typed.
  return (isEndpointModel(stored) ? session.getApiKey : offered) ? undefined : stored;
}

export function applyExtras(chat: Chat, extras: Partial<Extras>, offered?: readonly Model[]): void {
  const { model: stored, thinkingLevel, text = '', attachments = [] } = extras;
  const model = stored && resolveModel(chat, stored, offered);
  if (model) Object.assign(chat.session.state, { model }, thinkingLevel && { thinkingLevel });
  chat.outbox.draft = { text, attachments };
}
