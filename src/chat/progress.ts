import type { Entry } from './entry-tree.js';
import { isToolResult, type CallState, type Message, type ToolOutput, type ToolResultMessage } from './messages.js';
import type { Question } from './questions/question.js';

interface Asked {
  question: Question;
  answer?: unknown;
}

/** A run's progress as plain data, from which another tab or a later visit can show it. */
export interface ProgressSnapshot {
  reply?: Entry;
  /** The entry whose tool calls `calls` tells of. */
  callsOf?: string;
  calls: [callId: string, state: CallState][];
  /** The calls that ask for more than approval, with any answer that has been given. */
  questions?: [callId: string, asked: Asked][];
  /** Results that have come for the calls of `reply`, and become entries with it. */
  results?: ToolResultMessage[];
}

export type ProgressChange = 'reply' | 'calls' | 'output';

/** What a run has done that is not an entry yet: the reply being written, and how far each tool call has come. */
export class Progress {
  #reply?: Entry;
  #callsOf?: string;
  #step?: string;
  readonly #states = new Map<string, CallState>();
  readonly #outputs = new Map<string, ToolOutput>();
  readonly #questions = new Map<string, Asked>();
  readonly #asking = new Set<string>();
  readonly #changed: (what: ProgressChange) => void;

  constructor(changed: (what: ProgressChange) => void) {
    this.#changed = changed;
  }

  /** The reply being written. It keeps its id when it ends and becomes an entry. */
  get reply(): Entry | undefined {
    return this.#reply;
  }

  set reply(reply: Entry | undefined) {
    if (reply === this.#reply) return;
    this.#reply = reply;
    this.#changed('reply');
  }

  /** Hands over the reply, whose entry will take its place. */
  takeReply(): Entry | undefined {
    const reply = this.#reply;
    this.#reply = undefined;
    return reply;
  }

  /** What the agent says it is doing. */
  get step(): string | undefined {
    return this.#step;
  }

  set step(step: string | undefined) {
    if (step === this.#step) return;
    this.#step = step;
    this.#changed('calls');
  }

  /** The ids of the calls that wait for a person's answer. */
  get asking(): ReadonlySet<string> {
    return this.#asking;
  }

  stateOf(replyId: string | undefined, callId: string): CallState | undefined {
    return replyId === this.#callsOf ? this.#states.get(callId) : undefined;
  }

  /** What a running tool has reported so far. */
  outputOf(callId: string): ToolOutput | undefined {
    return this.#outputs.get(callId);
  }

  questionOf(callId: string): Question | undefined {
    return this.#questions.get(callId)?.question;
  }

  answerOf(callId: string): unknown {
    return this.#questions.get(callId)?.answer;
  }

  /** With `asked`, it also records the calls' question or its answer. */
  setStates(replyId: string | undefined, callIds: readonly string[], state: CallState, asked?: Asked): void {
    if (replyId !== this.#callsOf) this.#forgetCalls();
    this.#callsOf = replyId;
    for (const callId of callIds) {
      this.#setState(callId, state);
      if (asked) this.#questions.set(callId, asked);
    }
    this.#changed('calls');
  }

  setOutput(callId: string, output: ToolOutput): void {
    this.#outputs.set(callId, output);
    this.#changed('output');
    // Unlike a partial output, it must be saved.
    if (this.resultOf(callId)) this.#changed('calls');
  }

  /** A result that came while its reply was still being written, and so is not an entry yet. */
  resultOf(callId: string): ToolResultMessage | undefined {
    const output = this.#outputs.get(callId) as Message | undefined;
    return isToolResult(output) ? output : undefined;
  }

  /** For when the chat has moved on from these calls. */
  clearCalls(): void {
    if (this.#callsOf === undefined) return;
    this.#forgetCalls();
    this.#changed('calls');
  }

  get snapshot(): ProgressSnapshot | undefined {
    if (!this.#reply && this.#callsOf === undefined) return undefined;
    const questions = this.#questions.size > 0 && { questions: [...this.#questions] };
    const early = this.#reply ? [...this.#outputs.keys()].flatMap((callId) => this.resultOf(callId) ?? []) : [];
    const results = early.length > 0 && { results: early };
    return { reply: this.#reply, callsOf: this.#callsOf, calls: [...this.#states], ...questions, ...results };
  }

  set snapshot(snapshot: ProgressSnapshot | undefined) {
    this.#forgetCalls();
    this.#callsOf = snapshot?.callsOf;
    for (const [callId, state] of snapshot?.calls ?? []) this.#setState(callId, state);
    for (const [callId, asked] of snapshot?.questions ?? []) this.#questions.set(callId, asked);
    for (const result of snapshot?.results ?? []) this.#outputs.set(result.toolCallId, result);
    this.reply = snapshot?.reply;
    this.#changed('calls');
  }

  #setState(callId: string, state: CallState): void {
    this.#states.set(callId, state);
    if (state === 'approval') this.#asking.add(callId);
    else this.#asking.delete(callId);
  }

  #forgetCalls(): void {
    this.#callsOf = undefined;
    this.#states.clear();
    this.#outputs.clear();
    this.#questions.clear();
    this.#asking.clear();
  }
}
