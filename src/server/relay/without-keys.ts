import type { RelayEvent, RelayModel } from '../../agents/relay/protocol.js';

const SECRET_NAME = /key|token|secret|password|authorization/i;
/** Anything shorter is a setting, and could be an ordinary word of the message. */
const MIN_SECRET_LENGTH = 12;

/** Some providers quote the key that they refuse. pi may have taken it from the environment or the model's headers. */
export function withoutKeys(event: RelayEvent, model: RelayModel, apiKey?: string): RelayEvent {
  if (event.type !== 'error' || !event.errorMessage) return event;
  const secrets = [...Object.entries(process.env), ...Object.entries(model.headers ?? {})]
    .filter(([name]) => SECRET_NAME.test(name))
    .map(([, value]) => value?.replace(/^(Bearer|Basic) /i, '').trim() ?? '')
    .filter((value) => value.length >= MIN_SECRET_LENGTH);
  let { errorMessage } = event;
  for (const key of apiKey ? [apiKey, ...secrets] : secrets) errorMessage = errorMessage.replaceAll(key, '[key]');
  return { ...event, errorMessage };
}
