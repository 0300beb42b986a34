// pi runs only the calls of a reply that it has just received. To take up calls that an interrupted run never
// started, the driver hands it those calls again in place of the model's next reply. That replay is no entry.
import { noUsage, type AssistantMessage, type Message, type ToolCall } from '../../chat/messages.js';

export interface Replay extends AssistantMessage {
  /** The ids that its calls have in the reply that first made them. */
  replayedCallIds: string[];
}

export const replayOf = (calls: ReadonlyMap<string, ToolCall>): Replay => ({
  role: 'assistant',
  content: [...calls.values()],
  stopReason: 'toolUse',
  usage: noUsage(),
  replayedCallIds: [...calls.keys()],
});

export const isReplay = (message?: Message | null): message is Replay =>
  (message as Partial<Replay> | undefined)?.replayedCallIds !== undefined;
