import type { Message } from './messages.js';
import { endingOf } from './tool-steps.js';
import type { Turn } from './turn.js';

/** After a longer silence before a reply, the run had stopped and was taken up again. */
const LONGEST_PAUSE_MS = 5 * 60_000;

export interface TurnSummary {
  /** From the start of the first reply to the start of the answer, by the messages' timestamps. */
  durationMs: number;
  failed: number;
  denied: number;
}

export function summaryOf(turn: Turn): TurnSummary {
  const summary = { durationMs: 0, failed: 0, denied: 0 };
  let clock: number | undefined;
  const advanceTo = ({ timestamp }: Message & { timestamp?: unknown }, longestGap = Infinity) => {
    if (typeof timestamp !== 'number' || !(timestamp > (clock ?? 0))) return;
    const gap = timestamp - (clock ?? timestamp);
    if (gap <= longestGap) summary.durationMs += gap;
    clock = timestamp;
  };

  for (const row of turn.replies) {
    advanceTo(row.entry.message, LONGEST_PAUSE_MS);
    for (const position of row.results.keys()) {
      const result = row.resultAt(position);
      if (!result) continue;
      if (!result.interrupted) advanceTo(result);
      const ending = endingOf(row, result);
      if (ending === 'failed' || ending === 'denied') summary[ending]++;
    }
  }
  return summary;
}
