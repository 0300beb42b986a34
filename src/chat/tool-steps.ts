import { toolCallsOf, type CallState, type ToolCall, type ToolOutput } from './messages.js';
import type { Progress } from './progress.js';
import type { Question } from './questions/question.js';
import { callIdsOf } from './tool-calls.js';
import { resultOf, type Row } from './transcript.js';

export type ToolStatus = 'preparing' | 'waiting' | 'approval' | 'running' | 'done' | 'failed' | 'interrupted';

/** A tool call as the timeline shows it. */
export interface ToolStep {
  call: ToolCall;
  /** Tells the call apart from the others of its reply, even where the provider's ids repeat. */
  callId: string;
  status: ToolStatus;
  /** The result or, while the tool runs, its latest partial output. */
  output?: ToolOutput;
  /** How far an `interrupted` call had come, if that is known. */
  reached?: CallState;
  /** What the call asks, or asked when it was interrupted, if that is more than approval. */
  question?: Question;
}

/** `live` says that the row's tools are part of a run in progress. */
export function toolStepsOf(row: Row, progress: Progress, live: boolean): ToolStep[] {
  const { message } = row.entry;
  const callIds = callIdsOf(message);
  return toolCallsOf(message).map((call, position): ToolStep => {
    const callId = callIds[position] ?? '';
    const state = progress.stateOf(row.id, callId);
    const output = state && progress.outputOf(callId);
    const result = resultOf(row, position) ?? (state && progress.resultOf(callId));
    if (result?.interrupted) return { call, callId, status: 'interrupted', reached: result.interrupted };
    if (result) return { call, callId, status: result.isError ? 'failed' : 'done', output: result };
    if (row.streaming && !state) return { call, callId, status: 'preparing' };
    const question = state === 'approval' ? progress.questionOf(callId) : undefined;
    if (!live) return { call, callId, status: 'interrupted', reached: state, question };
    if (state === 'running') return { call, callId, status: 'running', output };
    return { call, callId, status: state === 'approval' ? 'approval' : 'waiting', question };
  });
}
