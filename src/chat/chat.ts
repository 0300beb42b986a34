import { Approvals } from './approvals.js';
import { Connection } from './connection.js';
import { Emitter } from '../shared/emitter.js';
import { isAssistant, isBrokenOff, textOf, toolCallsOf, type Message } from './messages.js';
import { Outbox } from './outbox.js';
import type { Session } from './session.js';
import { ToolSteps, type ToolEvent, type ToolStep } from './tool-steps.js';
import { Transcript, type Row } from './transcript.js';
import { Versions } from './versions.js';

export interface ChatTopics {
  /** Rows were added, removed or finished. */
  transcript: [];
  /** The active row has new tokens or tool output. */
  stream: [];
  /** A run began or ended, or the model, queue, approvals or problem changed. */
  status: [];
  draft: [];
  /** A message has just ended, live. Never sent for restored history. */
  message: [message: Message];
  /** Messages were replaced or removed, which pi does not announce. */
  rewrite: [];
  /** The user sent something. */
  sent: [];
  /** Asks the list to show the message at this position of the transcript. */
  reveal: [index: number];
}

/** A failed reply with nothing in it is not worth an undo. */
const isBareFailure = (message: Message) =>
  isBrokenOff(message) && !textOf(message) && toolCallsOf(message).length === 0;

const CHAT = Symbol.for('agent-interface.chat');

/**
 * All that the views know about one session. It lives on the session, so it survives a swap
 * and is shared by parts that are laid out separately.
 */
export class Chat extends Emitter<ChatTopics> {
  static of(session: Session): Chat {
    if (!(CHAT in session)) {
      const chat = new Chat(session);
      // Behind a function, because a reactive session would wrap an object in a proxy.
      Object.defineProperty(session, CHAT, { value: () => chat });
    }
    return (session as Session & { [CHAT]: () => Chat })[CHAT]();
  }

  readonly transcript = new Transcript();
  readonly versions = new Versions();
  readonly connection: Connection;
  readonly approvals: Approvals;
  readonly outbox: Outbox;
  /** Counts calls of `refresh`, after which any message may have been changed in place. */
  refreshes = 0;
  readonly #toolSteps = new ToolSteps();
  #problem: unknown;
  #observers = 0;
  #unsubscribe?: () => void;
  #awaitingIdle = false;

  private constructor(readonly session: Session) {
    super();
    this.connection = new Connection(session);
    this.approvals = new Approvals(session, () => this.emit('status'));
    this.outbox = new Outbox(this);
  }

  get running(): boolean {
    return this.session.state.isStreaming;
  }

  /** The reply that is being written, or whose tools are running. */
  get activeRow(): Row | undefined {
    const last = this.transcript.lastTurn;
    return this.running && isAssistant(last?.message) && !isBrokenOff(last.message) ? last : undefined;
  }

  /** The latest failure outside the transcript, such as a rejected send or a failed save. The editor shows it. */
  get problem(): unknown {
    return this.#problem;
  }

  set problem(problem: unknown) {
    this.#problem = problem;
    this.emit('status');
  }

  toolSteps(row: Row): ToolStep[] {
    const live = { approvals: this.approvals, started: this.session.state.pendingToolCalls };
    return this.#toolSteps.of(row, row === this.activeRow ? live : undefined);
  }

  /** Follows the session until the returned function is called. All observers share one subscription. */
  observe(): () => void {
    if (this.#observers++ === 0) {
      this.#unsubscribe = this.session.subscribe((event) => this.#handle(event));
      this.#catchUp();
    }
    return () => {
      if (--this.#observers === 0) this.#unsubscribe?.();
    };
  }

  /** Reads the session again, after a change that pi does not announce. */
  refresh(): void {
    this.refreshes++;
    this.#catchUp();
  }

  #catchUp(): void {
    this.#sync(true);
    this.emit('transcript');
    this.emit('status');
  }

  /** Cuts the transcript to `length` messages, keeping what it was as an earlier version. */
  rewind(length: number): void {
    const { messages } = this.session.state;
    if (length >= messages.length) return;
    if (!messages.slice(length).every(isBareFailure)) this.versions.branch(messages);
    this.#replace(messages.slice(0, length));
  }

  /** Shows the version before (-1) or after (1) this one. */
  stepVersion(step: -1 | 1): void {
    const messages = !this.running && this.versions.move(this.session.state.messages, step);
    if (messages) this.#replace(messages);
  }

  #replace(messages: readonly Message[]): void {
    this.session.state.messages = messages;
    this.transcript.sync(this.session.state.messages);
    this.#catchUp();
    this.emit('rewrite');
  }

  #sync(thorough = false): boolean {
    const { messages, streamingMessage } = this.session.state;
    const change = this.transcript.sync(messages, streamingMessage, thorough);
    if (change === 'rewritten') {
      this.versions.clear();
      this.approvals.reset();
      this.emit('rewrite');
    }
    this.#refreshWhenIdle();
    return change !== 'same';
  }

  /** pi still counts as streaming at `agent_end`, and no later event says that it is idle. */
  #refreshWhenIdle(): void {
    if (this.#awaitingIdle || !this.running) return;
    this.#awaitingIdle = true;
    void this.session.waitForIdle().then(() => {
      this.#awaitingIdle = false;
      this.#catchUp();
    });
  }

  #handle(event: { type: string; message?: Message }): void {
    if (this.#sync()) this.emit('transcript');
    this.approvals.veto(event);
    const { type, message } = event;
    if (type === 'tool_execution_update' || type === 'tool_execution_end') {
      this.#toolSteps.record(this.activeRow, event as ToolEvent);
    }
    if (type.startsWith('tool_execution_') || type === 'message_update') this.emit('stream');
    if (type === 'message_end' && message) this.emit('message', message);
    if (type === 'message_end' || type === 'agent_start') this.emit('status');
  }
}
