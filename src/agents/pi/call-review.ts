import type { CallPlace } from '../../chat/approvals.js';
import type { Conversation } from '../../chat/conversation.js';
import { isAssistant, toolCallsOf, type Message, type ToolCall } from '../../chat/messages.js';
import { ANSWER, clear, type AskingTool } from '../../chat/questions/asking-tool.js';
import { callIdsOf, DENIED, STOPPED } from '../../chat/tool-calls.js';
import { isReplay } from './replay.js';
import type { Session, ToolCallContext, ToolCallVerdict } from './session.js';

const CUT_OFF =
  'This tool call did not run: the reply reached the length limit, so its arguments may be cut off. ' +
  'Make the call again with shorter arguments.';

/** The calls of one reply. */
interface Batch {
  reply: Message;
  places: Map<ToolCall, CallPlace>;
  parallel: boolean;
  /** Some call has passed the gate. */
  opened: boolean;
}

/** Decides whether a call may run: it asks for approval or an answer, and records that the call is about to start. */
export class CallReview {
  /** Stop came while calls that had passed waited for the rest of their batch. */
  stoppedLate = false;
  readonly #session: Session;
  readonly #conversation: Conversation;
  #batch?: Batch;

  constructor(session: Session, conversation: Conversation) {
    this.#session = session;
    this.#conversation = conversation;
  }

  /** `verdict` is that of the host's own hook. */
  async check(context: ToolCallContext, verdict?: ToolCallVerdict, signal?: AbortSignal) {
    const { assistantMessage, toolCall, args } = context;
    const batch = this.#batchOf(assistantMessage);
    const place = batch.places.get(toolCall);
    const isCutOff = isAssistant(assistantMessage) && assistantMessage.stopReason === 'length';
    const approved =
      !verdict?.block && !isCutOff && place !== undefined && (await this.#review(batch, place, args, signal));
    if (approved && !signal?.aborted) await this.#open(batch, place);

    if (signal?.aborted) {
      this.stoppedLate = batch.opened && batch.parallel;
      return { block: true, reason: STOPPED };
    }
    batch.opened ||= approved;
    return approved || verdict?.block ? verdict : { block: true, reason: isCutOff ? CUT_OFF : DENIED };
  }

  /**
   * pi 0.73 runs a parallel call that has passed this hook even if Stop comes while a later one is being asked about.
   * So no call of a parallel batch passes until every question in the batch has its answer.
   */
  async #review(batch: Batch, place: CallPlace, args: object, signal?: AbortSignal): Promise<boolean> {
    const together = batch.opened ? [place] : startingWith(batch, place);
    const [own] = await Promise.all(
      together.map((each) => clear(each, this.#toolFor(each), this.#conversation, signal)),
    );
    if (own?.answer) Object.assign(args, { [ANSWER]: own.answer });
    return own?.approved ?? false;
  }

  #toolFor({ call }: CallPlace): AskingTool | undefined {
    return this.#session.state.tools?.find(({ name }) => name === call.name) as AskingTool | undefined;
  }

  async #open(batch: Batch, place: CallPlace): Promise<void> {
    const { progress, whenSaved } = this.#conversation;
    if (progress.stateOf(place.replyId, place.callId) === 'running') return;
    const starting = startingWith(batch, place)
      .map(({ callId }) => callId)
      .filter((callId) => progress.stateOf(place.replyId, callId) !== 'denied');
    progress.setStates(place.replyId, starting, 'running');
    await whenSaved?.();
  }

  #batchOf(reply: Message): Batch {
    if (this.#batch?.reply === reply) return this.#batch;
    this.#conversation.sync();
    const { path, progress } = this.#conversation;
    const replyId = path.findLast(({ message }) => isAssistant(message))?.id;
    const calls = toolCallsOf(reply);
    const callIds = isReplay(reply) ? reply.replayedCallIds : callIdsOf(reply);
    if (!isReplay(reply)) progress.setStates(replyId, callIds, 'waiting');

    const { toolExecution, state } = this.#session;
    const oneByOne = new Set(state.tools?.flatMap((tool) => (tool.executionMode === 'sequential' ? tool.name : [])));
    this.#batch = {
      reply,
      places: new Map(calls.map((call, position) => [call, { replyId, callId: callIds[position] ?? '', call }])),
      parallel: toolExecution !== 'sequential' && !calls.some(({ name }) => oneByOne.has(name)),
      opened: false,
    };
    return this.#batch;
  }
}

/** The calls that start together with this one, itself first. */
function startingWith({ places, parallel }: Batch, place: CallPlace): CallPlace[] {
  if (!parallel) return [place];
  const all = [...places.values()];
  return all.slice(all.indexOf(place));
}
