import { isAssistant, textOf, toolCallsOf } from './messages.js';
import type { CallState, ToolCall, ToolOutput, ToolResultMessage } from './messages.js';
import type { Progress } from './progress.js';
import type { Question } from './questions/question.js';
import { callIdsOf, DENIED, STOPPED } from './tool-calls.js';
import type { Row } from './row.js';

/** How far a tool call has come. */
export type ToolStatus = 'preparing' | 'waiting' | 'approval' | 'running' | 'done' | 'failed' | 'interrupted';

/** A tool call as the timeline shows it. */
export interface ToolStep {
  /** Its `id`, `name` and `arguments`. */
  call: ToolCall;
  /** Tells the call apart from the others of its reply, even where the provider's ids repeat. */
  callId: string;
  /** How far it has come. */
  status: ToolStatus;
  /** The result or, while the tool runs, its latest partial output. */
  output?: ToolOutput;
  /** How far an `interrupted` call had come, if that is known. It is `denied` for one that the user refused. */
  reached?: CallState;
  /** An `interrupted` call was ended by Stop. */
  stopped?: boolean;
  /** What the call asks, or asked when it was interrupted, if that is more than approval. */
  question?: Question;
}

/** Whether Stop ended the run while this reply's tools ran. The next reply then says so. */
function wasStopped(row: Row): boolean {
  const [before, last] = row.turn?.replies.slice(-2) ?? [];
  const message = last?.entry.message;
  return before === row && isAssistant(message) && message.stopReason === 'aborted';
}

/** How a call ended. To the model, one that was denied or stopped is an error, whose text is meant for it alone. */
export function endingOf(row: Row, result: ToolResultMessage): 'done' | 'failed' | 'denied' | 'stopped' | 'cut off' {
  if (result.interrupted) return result.interrupted === 'denied' ? 'denied' : 'cut off';
  if (!result.isError) return 'done';
  const text = textOf(result);
  if (text === DENIED) return 'denied';
  return text === STOPPED || (wasStopped(row) && /abort|cancel|stopped/i.test(text.slice(-200))) ? 'stopped' : 'failed';
}

function endedStep(row: Row, result: ToolResultMessage): Omit<ToolStep, 'call' | 'callId'> {
  const ending = endingOf(row, result);
  switch (ending) {
    case 'cut off':
      return { status: 'interrupted', reached: result.interrupted };
    case 'denied':
      return { status: 'interrupted', reached: 'denied' };
    case 'stopped':
      return { status: 'interrupted', stopped: true, output: textOf(result) === STOPPED ? undefined : result };
    default:
      return { status: ending, output: result };
  }
}

/** `live` says that the row's tools are part of a run in progress. */
export function toolStepsOf(row: Row, progress: Progress, live: boolean): ToolStep[] {
  const { message } = row.entry;
  const callIds = callIdsOf(message);
  return toolCallsOf(message).map((call, position): ToolStep => {
    const callId = callIds[position] ?? '';
    const state = progress.stateOf(row.id, callId);
    const output = state && progress.outputOf(callId);
    const result = row.resultAt(position) ?? (state && progress.resultOf(callId));
    if (result) return { call, callId, ...endedStep(row, result) };
    if (row.streaming && !state) return { call, callId, status: 'preparing' };
    const question = state === 'approval' ? progress.questionOf(callId) : undefined;
    if (!live) return { call, callId, status: 'interrupted', reached: state, question };
    if (state === 'running') return { call, callId, status: 'running', output };
    return { call, callId, status: state === 'approval' ? 'approval' : 'waiting', question };
  });
}
