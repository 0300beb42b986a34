// OpenAI's list of models has no context windows, so each server tells them in its own way.
import { isRecord } from '../shared/checks.js';

/** An entry of `GET /v1/models`. */
type Listed = Record<string, unknown> & { id: string };

/** Gets JSON from another route of the same server, or posts a question to it. Undefined if there is no answer. */
export type Ask = (path: string, question?: object) => Promise<unknown>;

const field = (value: unknown, name: string) => (isRecord(value) ? value[name] : undefined);
const findIn = (list: unknown, name: string, id: string): unknown =>
  Array.isArray(list) ? list.find((entry) => field(entry, name) === id) : undefined;

/** A model's own `num_ctx`, or else the window that it is running with. */
async function askOllama(entries: Listed[], ask: Ask): Promise<unknown[]> {
  const running = field(await ask('/api/ps'), 'models');
  return Promise.all(
    entries.map(async ({ id }) => {
      const parameters = field(await ask('/api/show', { model: id }), 'parameters');
      return /^num_ctx\s+(\d+)/m.exec(String(parameters))?.[1] ?? field(findIn(running, 'name', id), 'context_length');
    }),
  );
}

async function askLmStudio(entries: Listed[], ask: Ask): Promise<unknown[]> {
  const models = field(await ask('/api/v0/models'), 'data');
  return entries.map(({ id }) => field(findIn(models, 'id', id), 'loaded_context_length'));
}

async function askLlamaCpp(entries: Listed[], ask: Ask): Promise<unknown[]> {
  const window = field(field(await ask('/props'), 'default_generation_settings'), 'n_ctx');
  return entries.map(() => window);
}

/** By the `owned_by` that each server gives its models. */
const SERVERS = { library: askOllama, organization_owner: askLmStudio, llamacpp: askLlamaCpp };

/** For each entry, the window that the server gives it. That is often far less than the model could take. */
export async function reportedWindows(entries: Listed[], ask: Ask): Promise<(number | undefined)[]> {
  const [, askServer] =
    Object.entries(SERVERS).find(([owner]) => entries.some((each) => each.owned_by === owner)) ?? [];
  const answers = await askServer?.(entries, ask);
  return entries.map((entry, index) => {
    // As vLLM, OpenRouter and Groq list it.
    const window = Number(answers?.[index] ?? entry.max_model_len ?? entry.context_length ?? entry.context_window);
    return window > 0 ? window : undefined;
  });
}
