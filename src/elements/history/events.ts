import type { Session } from '../../agents/session.js';

/**
 * A chat was started or opened. Its session is already being saved.
 * Both fields are `undefined` for the moment between one user's storage and the first chat of the next.
 */
export class SessionChangeEvent extends Event {
  constructor(
    readonly session?: Session,
    readonly chatId?: string,
  ) {
    super('agent-session-change', { bubbles: true, composed: true });
  }
}

/** The user deleted a chat. */
export class SessionDeleteEvent extends Event {
  constructor(readonly chatId: string) {
    super('agent-session-delete', { bubbles: true, composed: true });
  }
}

declare global {
  interface HTMLElementEventMap {
    'agent-session-change': SessionChangeEvent;
    'agent-session-delete': SessionDeleteEvent;
  }
}
