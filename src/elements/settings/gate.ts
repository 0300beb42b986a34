import type { Gate } from '../../chat/outbox.js';
import { SendError } from '../../chat/send-error.js';
import type { AgentElement } from '../base/element.js';
import type { Environment } from '../base/environment.js';

/** Lets the host, or else the built-in dialog, get a key from the user. */
export async function requestKey(env: Environment, provider: string): Promise<boolean> {
  const { onApiKeyRequired } = env.options;
  if (onApiKeyRequired) return onApiKeyRequired(provider);
  return (await import('./key-dialog.js')).askForKey(env, provider);
}

/** What a request must pass: a key, the host's `onBeforeSend`, and its session still being on show after each wait. */
export function gateOf(host: AgentElement): Gate {
  const { chat } = host.env;
  const swapped = () => host.env.chat !== chat;
  return async (draft) => {
    if (!chat) return false;
    // pi's faux provider takes any key or none, so only a host that handles keys itself is asked.
    const keyless = /^faux\b/.test(chat.session.state.model.api) && !host.env.options.onApiKeyRequired;
    const lacksKey = !keyless && (await chat.connection.lacksKey());
    if (swapped()) return false;
    if (lacksKey && !(await requestKey(host.env, chat.session.state.model.provider))) {
      chat.problem = new SendError('no-key');
      return false;
    }
    return !swapped() && (await host.env.options.onBeforeSend?.(draft)) !== false && !swapped();
  };
}
