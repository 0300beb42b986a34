import { errorOf } from '../chat/messages.js';

/** An error can quote a whole page or prompt. What it has to say comes first. */
const LOGGED_LENGTH = 1000;

/** For `onError`, since a key or a quota that fails is the host's to mend. The reply must be free of keys. */
export const replyFailure = (model: { provider: string; id: string }, reply: { errorMessage?: unknown }): Error =>
  new Error(`The model ${model.provider}/${model.id} failed: ${errorOf(reply).slice(0, LOGGED_LENGTH)}`);
