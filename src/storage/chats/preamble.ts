import type { Message } from '../../chat/messages.js';

/**
 * How many `system` messages lead a transcript. In pi 1.x they hold the host's prompt and tools,
 * which belong to the session and not to the chat, so they are neither stored nor replaced.
 */
export function preambleLength(messages: readonly Message[]): number {
  const length = messages.findIndex(({ role }) => role !== 'system');
  return length < 0 ? messages.length : length;
}

export const withoutPreamble = (messages: readonly Message[]): Message[] => messages.slice(preambleLength(messages));
