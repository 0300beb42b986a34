import type { RelayEvent, RelayModel } from '../../agents/relay/protocol.js';
import { redact } from '../../shared/redact.js';
import { secretsFor } from '../secrets.js';

export function withoutKeys(event: RelayEvent, model: RelayModel, apiKey?: string): RelayEvent {
  if (event.type !== 'error' || !event.errorMessage) return event;
  return { ...event, errorMessage: redact(event.errorMessage, [apiKey, ...secretsFor(model)]) };
}
