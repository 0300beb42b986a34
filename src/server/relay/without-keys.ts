import type { RelayEvent, RelayModel } from '../../agents/relay/protocol.js';
import { redact } from '../../shared/redact.js';

const SECRET_NAME = /key|token|secret|password|authorization/i;

/** Some providers quote the key that they refuse. pi may have taken it from the environment or the model's headers. */
export function withoutKeys(event: RelayEvent, model: RelayModel, apiKey?: string): RelayEvent {
  if (event.type !== 'error' || !event.errorMessage) return event;
  const secrets = [...Object.entries(process.env), ...Object.entries(model.headers ?? {})]
    .filter(([name]) => SECRET_NAME.test(name))
    .map(([, value]) => value?.replace(/^(Bearer|Basic) /i, '').trim() ?? '');
  return { ...event, errorMessage: redact(event.errorMessage, [apiKey, ...secrets]) };
}
