import { guard } from 'lit/directives/guard.js';
import type { Chat } from '../../chat/chat.js';
import { reportFailure } from './report-failure.js';

/**
 * In a template: loads the module that defines the elements beside it, when they are first shown.
 * A template that needs a module's exports asks `env.loaded` instead.
 */
export const lazily = (chat: Chat | undefined, load: () => Promise<unknown>): unknown =>
  guard([], () => reportFailure(chat, load()));
