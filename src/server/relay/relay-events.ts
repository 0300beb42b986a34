import type { RelayEvent, Reply } from '../../agents/relay/protocol.js';

/** An event of pi's `AssistantMessageEventStream`. */
export interface ProviderEvent {
  type: string;
  contentIndex?: number;
  delta?: string;
  partial?: Reply;
  message?: Reply;
  error?: Reply;
}

/** Turns a provider's events into `streamProxy`'s, which leave out the reply so far. The last is always an ending. */
export async function* relayEvents(events: AsyncGenerator<ProviderEvent, Reply>): AsyncGenerator<RelayEvent> {
  const written = new Set<number>();
  let next;
  while (!(next = await events.next()).done) {
    const { type, contentIndex = 0, delta = '', partial } = next.value;
    const block = partial?.content[contentIndex];
    switch (type) {
      case 'start':
        yield { type };
        break;
      case 'text_start':
      case 'thinking_start':
        yield { type, contentIndex };
        break;
      case 'toolcall_start':
        yield { type, contentIndex, id: block?.id ?? '', toolName: block?.name ?? '' };
        break;
      case 'text_delta':
      case 'thinking_delta':
      case 'toolcall_delta':
        if (delta) written.add(contentIndex);
        yield { type, contentIndex, delta };
        break;
      case 'text_end':
      case 'thinking_end':
        yield { type, contentIndex, contentSignature: block?.textSignature ?? block?.thinkingSignature };
        break;
      case 'toolcall_end':
        // pi 0.73's client knows a call's arguments only from its deltas.
        if (!written.has(contentIndex)) {
          yield { type: 'toolcall_delta', contentIndex, delta: JSON.stringify(block?.arguments ?? {}) };
        }
        yield { type, contentIndex, toolCall: block };
        break;
    }
  }
  const { stopReason: reason, usage, errorMessage, providerThinkingLevel, content } = next.value;
  const type = reason === 'error' || reason === 'aborted' ? 'error' : 'done';
  yield { type, reason, usage, errorMessage, providerThinkingLevel, content };
}
