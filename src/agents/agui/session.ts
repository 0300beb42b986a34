import { Conversation } from '../../chat/conversation.js';
import { remoteSession, type RemoteSession } from '../session.js';
import { fromHistory } from './assembler.js';
import { AguiDriver } from './driver.js';
import { overHttp, type AguiEndpoint } from './http.js';
import type { AguiMessage } from './protocol.js';
import type { AgentOptions, AguiRun } from './run.js';
import { Thread } from './thread.js';

interface ChatOptions<State> extends Omit<AgentOptions, 'run'> {
  /** By default a new one. A chat that is restored from the browser's storage keeps its own. */
  threadId?: string;
  /** The chat so far. */
  messages?: readonly AguiMessage[];
  /** The shared state to begin with. By default, an empty object. */
  state?: State;
  /** Called when the agent changes the shared state, or another branch or a restored chat brings its own. */
  onState?(state: State): void;
}

export type AguiSessionOptions<State = unknown> = ChatOptions<State> & (AguiEndpoint | { run: AguiRun });

export interface AguiSession<State = unknown> extends RemoteSession {
  /** The state that the page and the agent share. What you assign goes with the next request. */
  sharedState: State;
}

/** A session whose agent is behind an AG-UI endpoint, or behind any stream that `run` turns into AG-UI events. */
export function aguiSession<State = unknown>(options: AguiSessionOptions<State>): AguiSession<State> {
  const { url, run: ownRun } = options as Partial<AguiEndpoint & AgentOptions>;
  if (!url === !ownRun) throw new TypeError('aguiSession needs either a url or a run function.');
  const run = ownRun ?? overHttp(options as AguiEndpoint);
  let thread!: Thread;
  const conversation = new Conversation((owner) => {
    thread = new Thread(owner, options);
    return new AguiDriver(owner, thread, { ...options, run });
  });
  conversation.append(fromHistory(options.messages ?? []), { live: false });

  return remoteSession(conversation, {
    get id() {
      return thread.id;
    },
    get sharedState() {
      return thread.shared as State;
    },
    set sharedState(state) {
      thread.shared = state;
    },
  });
}
