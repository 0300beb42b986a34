import { toolCallsOf, type Message, type ToolCall } from './messages.js';
import type { Session, ToolCallContext } from './session.js';

export type Decision = 'approve' | 'deny' | 'always';

type Hook = NonNullable<Session['beforeToolCall']>;

const DENIED = 'The user denied this tool call. Do not try it again unless they ask.';
const UNHOOKED = 'A tool needs approval, but this run began before the chat was shown. Retry to be asked.';
const STOPPED = 'The user stopped the run before this tool call started.';

/** Holds back the tool calls that need a person's approval. */
export class Approvals {
  #required: readonly string[] = [];
  /** The run in progress began before the hook was installed. */
  #unhooked: boolean;
  /** The last reply with a call that passed the hook. */
  #passed?: Message;
  /** Stop came while such calls waited for the rest of their batch. */
  #stoppedLate = false;
  readonly #allowed = new Set<string>();
  /** Open questions, by the call's position in the reply that made it. */
  readonly #pending = new Map<number, { name: string; settle: (approved: boolean) => void }>();
  readonly #answers = new WeakMap<ToolCall, Promise<boolean>>();
  readonly #session: Session;
  readonly #changed: () => void;

  constructor(session: Session, changed: () => void) {
    this.#session = session;
    this.#changed = changed;
    this.#unhooked = session.state.isStreaming;
    void session.waitForIdle().then(() => (this.#unhooked = false));
    // An accessor, so that a host which assigns its own hook later does not remove the gate.
    let hook = this.#gated(session.beforeToolCall);
    Object.defineProperty(session, 'beforeToolCall', {
      configurable: true,
      enumerable: true,
      get: () => hook,
      set: (own?: Hook) => (hook = this.#gated(own)),
    });
  }

  require(tools: readonly string[]): void {
    this.#required = tools;
  }

  /** For when the host starts the chat afresh. */
  reset(): void {
    this.#allowed.clear();
    if (this.#pending.size > 0) this.#session.abort();
  }

  /** Throws for a call that the hook can no longer hold back, because pi ends a run whose listener throws. */
  veto({ type, toolName = '' }: { type: string; toolName?: string }): void {
    if (type === 'tool_execution_start' && this.#unhooked && this.#isGated(toolName)) throw new Error(UNHOOKED);
    if (type === 'agent_start') this.#stoppedLate = false;
    if (type === 'tool_execution_end' && this.#stoppedLate) throw new Error(STOPPED);
  }

  /** The names of the tools that are waiting for an answer. */
  get pendingTools(): string[] {
    return [...this.#pending.values()].map(({ name }) => name);
  }

  isPending(position: number): boolean {
    return this.#pending.has(position);
  }

  decide(position: number, decision: Decision): void {
    const question = this.#pending.get(position);
    if (!question) return;
    if (decision === 'always') this.#allowed.add(question.name);
    question.settle(decision !== 'deny');
    for (const { name, settle } of this.#pending.values()) if (this.#allowed.has(name)) settle(true);
  }

  #isGated(name: string): boolean {
    return (this.#required.includes(name) || this.#required.includes('*')) && !this.#allowed.has(name);
  }

  #gated(own?: Hook): Hook {
    return async (context: ToolCallContext, signal) => {
      const verdict = await own?.(context, signal);
      const approved = !verdict?.block && (await this.#review(context, signal));
      const batch = context.assistantMessage;
      if (signal?.aborted) {
        this.#stoppedLate = this.#passed === batch && this.#runsInParallel(batch);
        return { block: true, reason: STOPPED };
      }
      if (approved) this.#passed = batch;
      return approved || verdict?.block ? verdict : { block: true, reason: DENIED };
    };
  }

  /**
   * pi 0.73 runs a parallel call that has passed this hook even if Stop comes while a later one is being asked about.
   * So no call of a parallel batch passes until every question in the batch has its answer.
   */
  async #review({ assistantMessage, toolCall }: ToolCallContext, signal?: AbortSignal): Promise<boolean> {
    const calls = toolCallsOf(assistantMessage);
    const position = calls.indexOf(toolCall);
    const answer = this.#ask(toolCall, position, signal);
    if (this.#passed !== assistantMessage && this.#runsInParallel(assistantMessage)) {
      await Promise.all(calls.slice(position).map((call, offset) => this.#ask(call, position + offset, signal)));
    }
    return answer;
  }

  #runsInParallel(message: Message): boolean {
    const { toolExecution, state } = this.#session;
    const oneByOne = new Set(state.tools?.flatMap((tool) => (tool.executionMode === 'sequential' ? tool.name : [])));
    return toolExecution !== 'sequential' && !toolCallsOf(message).some(({ name }) => oneByOne.has(name));
  }

  async #ask(call: ToolCall, position: number, signal?: AbortSignal): Promise<boolean> {
    const asked = this.#answers.get(call);
    if (asked) return asked;
    if (!this.#isGated(call.name)) return true;
    if (signal?.aborted) return false;

    const answer = new Promise<boolean>((resolve) => {
      const refuse = () => settle(false);
      const settle = (approved: boolean) => {
        signal?.removeEventListener('abort', refuse);
        this.#pending.delete(position);
        resolve(approved);
        this.#changed();
      };
      signal?.addEventListener('abort', refuse);
      this.#pending.set(position, { name: call.name, settle });
    });
    this.#answers.set(call, answer);
    this.#changed();
    return answer;
  }
}
