import { onReplyDelta } from '../../../agents/pi/deltas.js';
import type { Action, ChatState } from '../../../agents/remote/protocol.js';
import { conversationOf, type PiSession } from '../../../agents/session.js';
import type { Change } from '../../../chat/change.js';
import type { Conversation, RunRequest } from '../../../chat/conversation.js';
import type { Entry } from '../../../chat/entry-tree.js';
import { isAssistant, isToolResult, isUser } from '../../../chat/messages.js';
import type { Model } from '../../../chat/model.js';
import { requireSendable } from '../../../chat/send-error.js';
import { openCallsOf } from '../../../chat/tool-calls.js';
import { redact } from '../../../shared/redact.js';
import { replyFailure } from '../../reply-failure.js';
import { secretsFor } from '../../secrets.js';
import type { Settings } from '../options.js';
import { publicModel } from '../public.js';
import { Refused } from '../refusal.js';
import type { Outcome } from '../store/records.js';
import { HostedQueue } from './hosted-queue.js';
import type { Journal } from './journal.js';
import { LiveReply } from './live-reply.js';

const FAILED = 'The run failed. The cause is in the server’s log.';

export interface AgentHost {
  journal: Journal;
  settings: Settings;
  /** Those that the user may choose. */
  models: readonly Model[];
  changed: (what: 'chat' | 'output' | 'reply') => void;
  whenSaved: () => Promise<void>;
}

/** A stored chat in a live agent. It carries out what pages ask for, and writes what happens into the journal. */
export class HostedAgent {
  readonly #host: AgentHost;
  readonly #conversation: Conversation;
  readonly #queue: HostedQueue;
  readonly #defaultModel: Model;
  readonly #stopListening: (() => void)[];
  #isQueueChanged = false;
  #steps = 0;
  #problem: ChatState['problem'];
  #isModelChosen: boolean;
  #onUserMessage?: () => void;

  constructor(session: PiSession, host: AgentHost) {
    const { tree, state, queue } = host.journal;
    const conversation = conversationOf(session);
    // A shared agent would show one user's messages to another.
    if (conversation.whenSaved || conversation.running) throw new TypeError('createAgent must return a new Agent');
    this.#host = host;
    this.#conversation = conversation;
    this.#queue = new HostedQueue(conversation, queue);
    this.#defaultModel = conversation.model;
    this.#problem = state.problem;

    conversation.whenSaved = host.whenSaved;
    conversation.approvals.required = host.settings.approveTools;
    for (const name of state.allowedTools ?? []) conversation.approvals.allowed.add(name);
    const chosen = state.isModelChosen ? this.#findModel(state.model.provider, state.model.id) : undefined;
    if (chosen) conversation.setModel(chosen, state.thinkingLevel);
    this.#isModelChosen = chosen !== undefined;

    conversation.sync();
    // A new chat begins with the messages that the agent was made with.
    if (tree.entries.length === 0) tree.merge(conversation.tree.entries);
    else conversation.load(tree.entries, { complete: true, leaf: { id: state.leafId } });
    conversation.progress.snapshot = state.progress;

    this.#stopListening = [
      conversation.subscribe((change) => this.#note(change)),
      onReplyDelta(session, (delta, index, block) => {
        host.journal.reply?.add(delta, index, block);
        host.changed('reply');
      }),
    ];
  }

  get status(): Conversation['status'] {
    return this.#conversation.status;
  }

  /** Whether nothing is going on that a new agent could not take up from the journal. */
  get onlyWaits(): boolean {
    const { path, progress, status } = this.#conversation;
    const { reply, calls } = openCallsOf(path);
    return status === 'waiting' && [...calls.keys()].every((id) => progress.stateOf(reply?.id, id) !== 'running');
  }

  /** Takes up a run that was waiting for an answer when its last agent went away. */
  async resume(): Promise<void> {
    const { state, queue } = this.#host.journal;
    if (state.status !== 'waiting') return;
    requireSendable(this.#conversation);
    this.#conversation.run().catch((error: unknown) => this.#fail(error));
    for (const item of queue) if (!item.returned) await this.#queue.add(item);
  }

  /** Resolves in the same task as the action's effect, so that the two are stored together. */
  async apply(action: Action): Promise<Outcome> {
    const conversation = this.#conversation;
    switch (action.type) {
      case 'send':
        if (!conversation.running || action.parentId !== undefined) return this.#start(action);
        requireSendable(conversation, action.draft);
        await this.#queue.add({ id: action.actionId, draft: action.draft });
        return { queued: true };
      case 'run':
        return this.#start({ parentId: action.parentId });
      case 'stop':
        conversation.stop();
        break;
      case 'answer': {
        const replyId = openCallsOf(conversation.path).reply?.id;
        if ((action.replyId ?? replyId) === replyId) conversation.answer(action.callId, action.answer);
        break;
      }
      case 'select':
        this.#requireIdleAt(action.entryId);
        conversation.select(action.entryId);
        break;
      case 'model':
        this.#chooseModel(action);
        break;
      case 'steer':
        this.#queue.steer(action.queuedId);
        break;
      case 'unqueue':
        this.#isQueueChanged = true;
        return { removed: this.#queue.remove(action.queuedId) };
    }
    return {};
  }

  /** Brings the journal's state, queue and outputs up to date. Its entries and reply always are. */
  report(): void {
    const { journal } = this.#host;
    const { status, progress, tree, compacting, model, thinkingLevel, approvals } = this.#conversation;
    const snapshot = progress.snapshot;
    journal.state = {
      status: status === 'reconnecting' ? 'running' : status,
      leafId: tree.leafId,
      progress: snapshot?.callsOf === undefined ? undefined : { ...snapshot, reply: undefined },
      compacting: compacting || undefined,
      model: publicModel(model),
      thinkingLevel,
      problem: this.#problem,
      isModelChosen: this.#isModelChosen || undefined,
      allowedTools: [...approvals.allowed],
    };
    journal.outputs = [...openCallsOf(tree.path).calls.keys()].flatMap((callId) => {
      const output = progress.outputOf(callId);
      return output ? { callId, output } : [];
    });
    if (this.#isQueueChanged) journal.queue = this.#queue.items;
    this.#isQueueChanged = false;
  }

  /** Ends the run with no trace in the journal. */
  discard(): void {
    for (const stop of this.#stopListening) stop();
    this.#conversation.stop();
    this.#onUserMessage?.();
  }

  async #start({ parentId, draft }: RunRequest): Promise<Outcome> {
    const conversation = this.#conversation;
    this.#requireIdleAt(parentId);
    if (!draft && (parentId === null || conversation.path.length === 0)) {
      throw new Refused(400, 'There is no message to answer.');
    }
    requireSendable(conversation, draft);
    this.#problem = undefined;
    this.#steps = 0;
    await new Promise<void>((resolve, reject) => {
      this.#onUserMessage = resolve;
      conversation.run({ parentId, draft }).then(resolve, (error: unknown) => {
        this.#fail(error);
        reject(new Refused(500, FAILED));
      });
      if (!draft) resolve();
    });
    return {};
  }

  #requireIdleAt(entryId?: string | null): void {
    const { running, tree } = this.#conversation;
    if (running) throw new Refused(409, 'This chat is running already.', { reason: 'running' });
    if (typeof entryId === 'string' && !tree.get(entryId)) throw new Refused(400, 'This chat has no such entry.');
  }

  #findModel(provider: string, id: string): Model | undefined {
    return [...this.#host.models, this.#defaultModel].find((model) => model.provider === provider && model.id === id);
  }

  #chooseModel({ provider, modelId, thinkingLevel }: Extract<Action, { type: 'model' }>): void {
    const model = this.#host.models.length > 0 && this.#findModel(provider, modelId);
    if (!model) throw new Refused(403, `The model ${provider}/${modelId} is not allowed here.`);
    this.#isModelChosen = true;
    this.#conversation.setModel(model, thinkingLevel);
  }

  #note(change: Change): void {
    const { journal, changed } = this.#host;
    const { progress, problem } = this.#conversation;
    if (change.type === 'reply' || change.type === 'append') {
      const { reply } = progress;
      const isSame = reply?.id === journal.reply?.place.id;
      if (isSame && change.type === 'reply') return;
      if (!isSame) journal.reply = reply && new LiveReply({ id: reply.id, parentId: reply.parentId });
    }
    if (change.type === 'append') for (const entry of change.entries) this.#noteEntry(entry);
    if (change.type === 'draft') this.#queue.takeDraft();
    if (change.type === 'draft' || change.type === 'queue') this.#isQueueChanged = true;
    if (change.type === 'problem' && problem) this.#fail(problem);
    changed(change.type === 'output' ? 'output' : 'chat');
  }

  #noteEntry(entry: Entry): void {
    const { message } = entry;
    const { model, path } = this.#conversation;
    const { maxStepsPerRun, onError } = this.#host.settings;
    this.#host.journal.tree.merge([entry]);
    if (isUser(message)) {
      this.#steps = 0;
      this.#onUserMessage?.();
    } else if (isAssistant(message)) {
      this.#steps++;
      if (message.errorMessage) message.errorMessage = redact(message.errorMessage, secretsFor(model));
      if (message.stopReason === 'error') onError(replyFailure(model, message));
    } else if (isToolResult(message) && this.#steps >= maxStepsPerRun && openCallsOf(path).calls.size === 0) {
      this.#problem = { reason: 'step-limit', error: `The run was stopped at the limit of ${maxStepsPerRun} steps.` };
      this.#conversation.stop();
    }
  }

  #fail(error: unknown): void {
    this.#host.settings.onError(error);
    this.#problem = { reason: 'internal', error: FAILED };
    this.#host.changed('chat');
  }
}
