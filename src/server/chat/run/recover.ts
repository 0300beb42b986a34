import { endedReply } from '../../../agents/pi/checked-stream.js';
import { isAssistant } from '../../../chat/messages.js';
import { openCallsOf } from '../../../chat/tool-calls.js';
import { randomId } from '../../../shared/random-id.js';
import type { Journal } from './journal.js';

const WENT_AWAY = 'The server stopped before this reply was complete.';

/**
 * Ends a run that has lost its agent, so that the chat shows as interrupted and can be continued.
 * One that waits for an answer goes on waiting.
 */
export function recover(journal: Journal): void {
  const { tree, state, reply } = journal;
  if (state.status !== 'running') return;
  tree.select(state.leafId);
  const leaf = tree.path.at(-1);
  // Calls without results say by themselves that they were cut off.
  const awaitedReply = leaf && !isAssistant(leaf.message) && openCallsOf(tree.path).calls.size === 0;
  if (reply || awaitedReply) {
    const message = {
      ...endedReply(state.model, 'aborted', WENT_AWAY),
      content: reply?.prose ?? [],
      interrupted: true,
    };
    tree.append(reply?.place.id ?? randomId(8), message);
  }
  journal.state = { ...state, status: 'idle', leafId: tree.leafId, compacting: undefined };
  journal.reply = undefined;
  journal.outputs = [];
  journal.queue = journal.queue.map(({ id, draft }) => ({ id, draft, returned: true }));
}
