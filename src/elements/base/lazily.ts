import { guard } from 'lit/directives/guard.js';
import type { Chat } from '../../chat/chat.js';
import { reportFailure } from './report-failure.js';

function loadUntilThere(chat: Chat | undefined, load: () => Promise<unknown>): void {
  const loading = load();
  reportFailure(chat, loading);
  loading.catch(() => addEventListener('online', () => loadUntilThere(chat, load), { once: true }));
}

/**
 * In a template: loads the module that defines the elements beside it, when they are first shown.
 * A template that needs a module's exports asks `env.loaded` instead.
 */
export const lazily = (chat: Chat | undefined, load: () => Promise<unknown>): unknown =>
  guard([], () => loadUntilThere(chat, load));
