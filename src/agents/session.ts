import { Conversation } from '../chat/conversation.js';
import { PiDriver } from './pi/driver.js';
import type { Session } from './pi/session.js';

export type { Session };

const CONVERSATION = Symbol.for('agent-interface.conversation');

/** The conversation of what a host assigns to `session`. It lives on the session, so every part finds the same one. */
export function conversationOf(session: Session & { [CONVERSATION]?: () => Conversation }): Conversation {
  const known = session[CONVERSATION]?.();
  if (known) return known;
  const conversation = new Conversation((owner) => new PiDriver(session, owner));
  // Behind a function, because a reactive session would wrap an object in a proxy.
  Object.defineProperty(session, CONVERSATION, { value: () => conversation });
  return conversation;
}
