import type { Conversation } from '../../chat/conversation.js';
import { STOPPED } from '../../chat/tool-calls.js';
import type { CallReview } from './call-review.js';
import { intercept } from './intercept.js';
import type { Session, ToolCallContext } from './session.js';

const UNHOOKED = 'A tool needs approval, but this run began before the chat was shown. Retry to be asked.';

/** Stands before every tool call of a pi agent. */
export class ToolGate {
  /** A session that is not pi's own `Agent` may lack the hook. */
  readonly installed: boolean;
  readonly #session: Session;
  readonly #conversation: Conversation;
  /** The run in progress began before the hook was installed. */
  #unhooked: boolean;
  #review?: CallReview;

  constructor(session: Session, conversation: Conversation) {
    this.#session = session;
    this.#conversation = conversation;
    this.installed = 'beforeToolCall' in session;
    this.#unhooked = session.state.isStreaming;
    if (this.#unhooked) void session.waitForIdle().then(() => (this.#unhooked = false));
    if (!this.installed) return;
    intercept(session, 'beforeToolCall', (own) => async (context: ToolCallContext, signal) => {
      const verdict = await own?.(context, signal);
      const { CallReview } = await import('./call-review.js');
      this.#review ??= new CallReview(session, conversation);
      return this.#review.check(context, verdict, signal);
    });
  }

  /** Whether calls come through the gate in the run in progress. */
  get isActive(): boolean {
    return this.installed && !this.#unhooked;
  }

  /** Throws for a call that the hook cannot hold back, because pi ends a run whose listener throws. */
  veto({ type, toolName = '' }: { type: string; toolName?: string }): void {
    if (type === 'agent_start') this.#review = undefined;
    if (type === 'tool_execution_end' && this.#review?.stoppedLate) throw new Error(STOPPED);
    if (type !== 'tool_execution_start' || this.isActive || !this.#conversation.approvals.isRequiredFor(toolName))
      return;
    if (!this.installed) this.#session.abort();
    throw new Error(UNHOOKED);
  }
}
