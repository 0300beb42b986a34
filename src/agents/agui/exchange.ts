import type { Conversation } from '../../chat/conversation.js';
import type { Entry } from '../../chat/entry-tree.js';
import { isAssistant, isHidden, isToolResult, isUser, noUsage, toolCallsOf } from '../../chat/messages.js';
import type { AssistantMessage, Message, ToolCall, Usage } from '../../chat/messages.js';
import { failedResult, interruptedResult, openCallsOf, toolResultOf } from '../../chat/tool-calls.js';
import { isRecord, recordsIn } from '../../shared/checks.js';
import { Assembler } from './assembler.js';
import { originOf } from './origin.js';
import { toAguiMessages } from './outgoing.js';
import { textIn, type AguiEvent, type AguiMessage, type Interrupt } from './protocol.js';
import { changeIn, type EarlierChange } from './snapshot.js';
import type { Pause } from './thread.js';

const NO_RESULT = 'The agent reported no result for this call.';

function usageOf(counts: Record<string, unknown>[]): { usage?: Usage } {
  if (counts.length === 0) return {};
  const sum = (field: string) => counts.reduce((total, count) => total + (Number(count[field]) || 0), 0);
  // AG-UI counts cached tokens within the input, and pi beside it.
  const [cacheRead, cacheWrite] = [sum('cachedInputTokens'), sum('cacheWriteInputTokens')];
  const input = sum('inputTokens') - cacheRead - cacheWrite;
  return { usage: { ...noUsage(), input, output: sum('outputTokens'), cacheRead, cacheWrite } };
}

/** The calls since the user's last message that the server has not answered. */
function awaitedIn(path: readonly Entry[]): Map<string, ToolCall> {
  const awaited = new Map<string, ToolCall>();
  for (const { message } of path.slice(path.findLastIndex(({ message }) => isUser(message)) + 1)) {
    if (isToolResult(message)) awaited.delete(message.toolCallId);
    if (!isAssistant(message) || message.stopReason !== 'toolUse') continue;
    for (const call of toolCallsOf(message)) if (!originOf(call)?.local) awaited.set(call.id, call);
  }
  return awaited;
}

interface ExchangeOptions {
  isPageTool: (name: string) => boolean;
  /** Why a call of an earlier reply must not run, by its id. */
  refused: ReadonlyMap<string, string>;
}

/** One request's events, as they become a conversation's progress and entries. */
export class Exchange {
  readonly #conversation: Conversation;
  readonly #options: ExchangeOptions;
  readonly #assembler: Assembler;
  readonly #steps: string[] = [];
  readonly #usage: Record<string, unknown>[] = [];
  /** The calls whose results a snapshot has taken out. When they come back, they are no news. */
  readonly #withdrawn = new Set<string>();
  /** Where on the path this request's entries begin. */
  #start: number;

  constructor(conversation: Conversation, options: ExchangeOptions) {
    this.#conversation = conversation;
    this.#options = options;
    this.#start = conversation.path.length;
    this.#assembler = new Assembler((messages) => this.#append(messages), awaitedIn(conversation.path));
  }

  /** Whether the open reply has calls that only the server can answer. */
  get isServerBusy(): boolean {
    return [...this.#assembler.unanswered.values()].some(({ name }) => !this.#options.isPageTool(name));
  }

  read(event: AguiEvent): void {
    if (event.type === 'RUN_FINISHED' || event.type === 'RUN_ERROR') this.#usage.push(...recordsIn(event.usage));
    else if (event.type === 'MESSAGES_SNAPSHOT') this.#adopt(recordsIn(event.messages) as unknown as AguiMessage[]);
    else if (event.type === 'STEP_STARTED' || event.type === 'STEP_FINISHED') this.#trackStep(event);
    else if (this.#assembler.read(event)) this.#show(event.delta === undefined);
  }

  /** For `RUN_FINISHED`. Calls that the page or the user must see to stay open. */
  finish(event: AguiEvent): Pause['interrupts'] {
    const outcome = isRecord(event.outcome) ? event.outcome : {};
    const interrupts = (outcome.type === 'interrupt' ? recordsIn(outcome.interrupts) : []) as unknown as Interrupt[];
    this.#append(this.#takeRefused());
    const shown = this.#giveCalls(interrupts);
    const { unanswered, results, awaited } = this.#assembler;
    if (interrupts.length === 0) {
      const forPage = new Set(Array.isArray(outcome.pendingToolCallIds) ? outcome.pendingToolCallIds : []);
      const unreported = (call: ToolCall) =>
        forPage.has(call.id)
          ? failedResult(call, `This page has no tool named ${call.name}.`)
          : toolResultOf(call, { content: [{ type: 'text', text: NO_RESULT }] });
      const isLeft = ({ name }: ToolCall) => !this.#options.isPageTool(name);
      this.#append([...awaited.values()].filter((call) => isLeft(call) || this.#assembler.reply).map(unreported));
      results.push(...[...unanswered.values()].filter(isLeft).map(unreported));
    }
    // Without a reply, the chat would look as if the run had been cut off.
    const { path } = this.#conversation;
    const isSilent = !isAssistant(path.findLast(({ message }) => !isHidden(message))?.message);
    if (!this.#assembler.reply && isSilent && openCallsOf(path).calls.size === 0)
      this.#assembler.add({ type: 'text', text: '' });
    this.#assembler.close({ ...usageOf(this.#usage), ...(shown.length > 0 && { stopReason: 'toolUse' }) });
    this.#conversation.progress.step = undefined;
    return shown;
  }

  /** With `untouched`, the server has not taken the answers, so the calls that waited for them stay open. */
  breakOff(fields: Partial<AssistantMessage>, { untouched }: { untouched: boolean }): void {
    if (!untouched) this.#append([...this.#assembler.awaited.values()].map((call) => interruptedResult(call)));
    this.#assembler.breakOff({ ...fields, ...usageOf(this.#usage) });
    this.#conversation.progress.step = undefined;
  }

  /** Binds each interrupt to the call that it is about, or else to a new one that shows it as a question. */
  #giveCalls(interrupts: Interrupt[]): Pause['interrupts'] {
    const assembler = this.#assembler;
    const bindTo = (ids: Iterable<string>) => {
      const free = new Set(ids);
      return interrupts.map(({ toolCallId = '' }) => (free.delete(toolCallId) ? toolCallId : undefined));
    };
    // Only the last reply's calls can wait, and a new call would make a new reply.
    const earlier = bindTo([...openCallsOf(this.#conversation.path).calls.values()].map(({ id }) => id));
    const bound = !assembler.reply && !earlier.includes(undefined) ? earlier : bindTo(assembler.unanswered.keys());
    return interrupts.map((interrupt, position) => {
      const callId = bound[position] ?? `interrupt-${interrupt.id}`;
      if (!bound[position]) {
        const question = { question: textIn(interrupt.message) ?? interrupt.reason };
        assembler.add({
          type: 'toolCall',
          id: callId,
          name: 'ask_user',
          arguments: question,
          agui: { id: callId, local: true },
        });
      }
      return { ...interrupt, callId };
    });
  }

  #append(messages: Message[]): void {
    const fresh = messages.filter((message) => !this.#isEcho(message));
    const settled = fresh.some(isAssistant)
      ? [...this.#takeRefused(), ...fresh]
      : fresh.map((message) => this.#asRefused(message));
    if (settled.length === 0) return;
    const callIds = settled.filter(isToolResult).map(({ toolCallId }) => toolCallId);
    for (const callId of callIds) this.#assembler.awaited.delete(callId);
    const isRepeat = callIds.length > 0 && callIds.every((callId) => this.#withdrawn.delete(callId));
    this.#conversation.append(settled, { live: !isRepeat });
  }

  /** A server may stream the user's message back. */
  #isEcho(message: Message): boolean {
    const id = isUser(message) && originOf(message)?.id;
    return id !== false && this.#conversation.path.some((entry) => (originOf(entry.message) ?? entry).id === id);
  }

  /** A server's result for a call that was refused shows as a failure, and goes back in the server's own words. */
  #asRefused(message: Message): Message {
    return isToolResult(message) && this.#options.refused.has(message.toolCallId)
      ? Object.assign(message, { isError: true })
      : message;
  }

  /** Results for the refused calls that the server has passed over in silence. */
  #takeRefused(): Message[] {
    const { awaited } = this.#assembler;
    return [...this.#options.refused].flatMap(([id, reason]) => {
      const call = awaited.get(id);
      awaited.delete(id);
      return call ? failedResult(call, reason) : [];
    });
  }

  /** A token changes only the reply. Other events may also change how far its calls have come. */
  #show(withCalls: boolean): void {
    const { progress, tree } = this.#conversation;
    const assembler = this.#assembler;
    const { reply: message } = assembler;
    const id = progress.reply?.id ?? this.#conversation.newId();
    progress.reply = message && { id, parentId: tree.leafId, message };
    if (!message || !withCalls) return;
    const { due, results } = assembler.takeNews();
    const started = [
      ...due.filter(({ name }) => !this.#options.isPageTool(name)).map((call) => call.id),
      ...results.map(({ toolCallId }) => toolCallId),
    ].filter((callId) => !progress.stateOf(id, callId));
    if (started.length > 0) progress.setStates(id, started, 'running');
    for (const result of results) progress.setOutput(result.toolCallId, result);
  }

  #trackStep({ type, stepName }: AguiEvent): void {
    const name = textIn(stepName);
    if (!name) return;
    if (type === 'STEP_STARTED') this.#steps.push(name);
    else if (this.#steps.includes(name)) this.#steps.splice(this.#steps.lastIndexOf(name), 1);
    this.#conversation.progress.step = this.#steps.at(-1);
  }

  #adopt(snapshot: AguiMessage[]): void {
    const conversation = this.#conversation;
    const assembler = this.#assembler;
    const [before, added] = [conversation.path.slice(0, this.#start), conversation.path.slice(this.#start)];
    const open = [assembler.reply ?? [], assembler.results].flat().map((message) => ({ id: '', message }));
    const change = changeIn(snapshot, {
      sent: toAguiMessages(before, { leaveOpen: true }),
      streamed: toAguiMessages([...added, ...open], { leaveOpen: true }),
      isWriting: assembler.isWriting,
    });
    if (!change) return;
    assembler.discard();
    if ('earlier' in change) {
      this.#branchOff(change.earlier);
    } else {
      // The results of earlier calls stay, since the page may have given them.
      const firstReply = added.find(({ message }) => isAssistant(message));
      for (const { message } of added) if (isToolResult(message)) this.#withdrawn.add(message.toolCallId);
      if (firstReply) conversation.remove(firstReply);
      assembler.replay(change.replaced);
    }
    this.#show(true);
  }

  /** What the user has read before is never lost: it stays as the previous version. */
  #branchOff({ keptQuestions, keepsAnswer, messages }: EarlierChange): void {
    const conversation = this.#conversation;
    const questions = conversation.path.filter(({ message }) => isUser(message));
    const id = keepsAnswer ? questions[keptQuestions]?.parentId : questions[keptQuestions - 1]?.id;
    conversation.load([], { leaf: { id } });
    this.#assembler.awaited.clear();
    this.#assembler.replay(messages);
    this.#start = conversation.path.findLastIndex(({ message }) => isUser(message)) + 1;
  }
}
