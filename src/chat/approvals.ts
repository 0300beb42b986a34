import type { ToolCall } from './messages.js';
import type { Progress } from './progress.js';
import type { Question } from './questions/question.js';

export type Decision = 'approve' | 'deny' | 'always';

/** One tool call of a reply. */
export interface CallPlace {
  replyId: string | undefined;
  callId: string;
  call: ToolCall;
}

interface Waiter {
  name: string;
  answered: Promise<boolean>;
  settle: (approved: boolean) => void;
}

/** Knows which tools need a person's approval, and holds the calls that wait for that or for an answer. */
export class Approvals {
  /** Tool names; `*` means all. */
  required: readonly string[] = [];
  readonly #allowed = new Set<string>();
  readonly #open = new Map<string, Waiter>();
  readonly #progress: Progress;

  constructor(progress: Progress) {
    this.#progress = progress;
  }

  isRequiredFor(name: string): boolean {
    return (this.required.includes(name) || this.required.includes('*')) && !this.#allowed.has(name);
  }

  /**
   * Resolves to whether the call may run. It asks at most once, so an answer from before a reload still counts.
   * A `question` is asked whichever tools need approval, and any answer to it lets the call go on.
   */
  async ask(
    { replyId, callId, call: { name } }: CallPlace,
    signal?: AbortSignal,
    question?: Question,
  ): Promise<boolean> {
    const open = this.#open.get(callId);
    if (open) return open.answered;
    const state = this.#progress.stateOf(replyId, callId);
    if (state === 'denied') return false;
    if (state === 'approved' || state === 'running' || (!question && !this.isRequiredFor(name))) return true;
    if (signal?.aborted) return false;

    let settle!: Waiter['settle'];
    const answered = new Promise<boolean>((resolve) => {
      const giveUp = () => {
        settle(false);
        this.#progress.setStates(replyId, [callId], 'waiting');
      };
      settle = (approved) => {
        signal?.removeEventListener('abort', giveUp);
        this.#open.delete(callId);
        resolve(approved);
      };
      signal?.addEventListener('abort', giveUp);
    });
    this.#open.set(callId, { name, answered, settle });
    this.#progress.setStates(replyId, [callId], 'approval', question && { question });
    return answered;
  }

  /** Any answer but `approve` and `always` denies approval. One for a run that is being taken up again is kept for it. */
  decide({ replyId, callId, call }: CallPlace, answer: unknown): void {
    const progress = this.#progress;
    if (progress.stateOf(replyId, callId) !== 'approval') return;
    const question = progress.questionOf(callId);
    const approved = question !== undefined || answer === 'approve' || answer === 'always' || answer === true;
    this.#open.get(callId)?.settle(approved);
    progress.setStates(replyId, [callId], approved ? 'approved' : 'denied', question && { question, answer });
    if (question || answer !== 'always') return;
    this.#allowed.add(call.name);
    for (const [otherId, { name }] of this.#open) {
      if (name === call.name && !progress.questionOf(otherId)) this.decide({ replyId, callId: otherId, call }, true);
    }
  }

  /** Takes back "Allow for this chat". */
  forgetAllowed(): void {
    this.#allowed.clear();
  }

  /** The tools that are allowed for this chat, for a store that keeps them. */
  get allowed(): Set<string> {
    return this.#allowed;
  }
}
