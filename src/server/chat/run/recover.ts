import { endedReply } from '../../../agents/pi/checked-stream.js';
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
  // Without a reply, the path's end shows by itself that the run is unfinished.
  if (reply?.prose.length) {
    const message = { ...endedReply(state.model, 'aborted', WENT_AWAY), content: reply.prose, interrupted: true };
    tree.append(reply.place.id, message);
  }
  journal.state = { ...state, status: 'idle', leafId: tree.leafId, compacting: undefined };
  journal.reply = undefined;
  journal.outputs = [];
  journal.queue = journal.queue.map(({ id, draft }) => ({ id, draft, returned: true }));
}
