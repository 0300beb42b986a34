import type { ToolCall } from './messages.js';
import type { Progress } from './progress.js';

export type Decision = 'approve' | 'deny' | 'always';

/** One tool call of a reply. */
export interface CallPlace {
  replyId: string | undefined;
  callId: string;
  call: ToolCall;
}

interface Question {
  name: string;
  answered: Promise<boolean>;
  settle: (approved: boolean) => void;
}

/** Knows which tools need a person's approval, and holds the questions that wait for one. */
export class Approvals {
  /** Tool names; `*` means all. */
  required: readonly string[] = [];
  readonly #allowed = new Set<string>();
  readonly #open = new Map<string, Question>();
  readonly #progress: Progress;

  constructor(progress: Progress) {
    this.#progress = progress;
  }

  isRequiredFor(name: string): boolean {
    return (this.required.includes(name) || this.required.includes('*')) && !this.#allowed.has(name);
  }

  /** Resolves to whether the call may run. It asks at most once, so an answer from before a reload still counts. */
  async ask({ replyId, callId, call: { name } }: CallPlace, signal?: AbortSignal): Promise<boolean> {
    const open = this.#open.get(callId);
    if (open) return open.answered;
    const state = this.#progress.stateOf(replyId, callId);
    if (state === 'denied') return false;
    if (state === 'approved' || state === 'running' || !this.isRequiredFor(name)) return true;
    if (signal?.aborted) return false;

    let settle!: Question['settle'];
    const answered = new Promise<boolean>((resolve) => {
      const refuse = () => settle(false);
      settle = (approved) => {
        signal?.removeEventListener('abort', refuse);
        this.#open.delete(callId);
        this.#progress.setStates(replyId, [callId], signal?.aborted ? 'waiting' : approved ? 'approved' : 'denied');
        resolve(approved);
      };
      signal?.addEventListener('abort', refuse);
    });
    this.#open.set(callId, { name, answered, settle });
    this.#progress.setStates(replyId, [callId], 'approval');
    return answered;
  }

  /** Any answer but `approve` and `always` denies the call. One for a run that is being taken up again is kept for it. */
  decide({ replyId, callId, call }: CallPlace, answer: unknown): void {
    if (this.#progress.stateOf(replyId, callId) !== 'approval') return;
    if (answer === 'always') this.#allowed.add(call.name);
    const approved = answer === 'approve' || answer === 'always' || answer === true;
    const question = this.#open.get(callId);
    if (question) question.settle(approved);
    else this.#progress.setStates(replyId, [callId], approved ? 'approved' : 'denied');
    for (const { name, settle } of this.#open.values()) if (this.#allowed.has(name)) settle(true);
  }

  /** Takes back "Allow for this chat". */
  forgetAllowed(): void {
    this.#allowed.clear();
  }
}
