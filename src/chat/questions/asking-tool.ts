import type { CallPlace } from '../approvals.js';
import type { Conversation } from '../conversation.js';

export const ASK = Symbol.for('agent-interface.ask');
export const ANSWER = Symbol.for('agent-interface.answer');

/**
 * A tool that needs a person's answer before it runs. A driver awaits `[ASK]` where it would ask for approval, and
 * puts what that gives under `[ANSWER]` in the arguments for `execute`. A model cannot write a symbol.
 */
export interface AskingTool {
  [ASK]?: (conversation: Conversation, place: CallPlace, signal?: AbortSignal) => Promise<unknown>;
}

/** Waits for what a call needs from a person. A question is its own approval, since asking changes nothing. */
export async function clear(
  place: CallPlace,
  tool: AskingTool | undefined,
  conversation: Conversation,
  signal?: AbortSignal,
): Promise<{ approved: boolean; answer?: unknown }> {
  if (tool?.[ASK]) return { approved: true, answer: await tool[ASK](conversation, place, signal) };
  return { approved: await conversation.approvals.ask(place, signal) };
}
