// Between two requests: the page runs its own tools, and the user answers the server's interrupts.
import type { CallPlace } from '../../chat/approvals.js';
import type { Conversation } from '../../chat/conversation.js';
import { textOf, type CallState, type ToolCall, type ToolResultMessage } from '../../chat/messages.js';
import { answerTo, describeAnswer } from '../../chat/questions/answers.js';
import { clear, type AskingTool } from '../../chat/questions/asking-tool.js';
import { DENIED, failedResult, openCallsOf, STOPPED, toolResultOf } from '../../chat/tool-calls.js';
import { hasExpired, isDecision, promptOf } from './interrupts.js';
import { originOf } from './origin.js';
import { execute, faultIn, type PageTool } from './page-tools.js';
import type { Interrupt, ResumeEntry } from './protocol.js';
import type { Pause } from './thread.js';

const EXPIRED = 'The time to answer ran out, so the request was cancelled.';

/** What goes with the next request. */
export interface Settlement {
  resume: ResumeEntry[];
  /** Results to add once the server has taken the answers. Until then, a retry asks again. */
  answered: ToolResultMessage[];
  /** Why a call must not run, by its id. The server may yet give it a result of its own. */
  refused: Map<string, string>;
  /** The calls that the server may now run. */
  released: CallPlace[];
}

interface Surroundings {
  conversation: Conversation;
  tools: ReadonlyMap<string, PageTool>;
  pause?: Pause;
  signal: AbortSignal;
}

/** Some servers wait for a page tool with an interrupt, whose payload is the tool's output. */
function payloadOf(result: ToolResultMessage): unknown {
  const text = textOf(result);
  try {
    return result.isError ? { error: text } : JSON.parse(text);
  } catch {
    return text;
  }
}

class Settling {
  readonly settlement: Settlement = { resume: [], answered: [], refused: new Map(), released: [] };
  readonly #payloads = new Map<string, unknown>();

  constructor(readonly surroundings: Surroundings) {}

  /** As with pi, no tool starts until every question about its batch has an answer. */
  async run(due: ReadonlyMap<string, ToolCall>): Promise<void> {
    const { conversation, pause, signal } = this.surroundings;
    const { reply, calls } = openCallsOf(conversation.path);
    const places = [...calls].map(([callId, call]) => ({ replyId: reply?.id, callId, call }));
    const unmarked = places.filter(({ replyId, callId }) => !conversation.progress.stateOf(replyId, callId));
    if (unmarked.length > 0) this.#mark(unmarked, 'waiting');
    const starts = await Promise.all(places.map((place) => this.#prepare(place, due.has(place.callId))));
    if (signal.aborted) return;
    await Promise.all(starts.map(async (start) => start?.()));

    for (const interrupt of pause?.interrupts ?? []) {
      const payload = hasExpired(interrupt) ? undefined : this.#payloads.get(interrupt.id);
      const answer =
        payload === undefined ? { status: 'cancelled' as const } : { status: 'resolved' as const, payload };
      this.settlement.resume.push({ interruptId: interrupt.id, ...answer });
    }
  }

  /** Asks what there is to ask about a call. For one of the page's tools, it gives what starts it. */
  async #prepare(place: CallPlace, isDue: boolean): Promise<(() => Promise<void>) | undefined> {
    const { conversation, tools, pause, signal } = this.surroundings;
    const { call } = place;
    const tool = originOf(call)?.local ? undefined : tools.get(call.name);
    const interrupt = pause?.interrupts.find(({ callId }) => callId === call.id);
    if (interrupt && (!tool || isDecision(interrupt))) {
      await this.#ask(interrupt, place);
      return undefined;
    }
    if (!tool || !(isDue || interrupt)) return undefined;

    const fault = faultIn(place, tool);
    const { approved, answer } = fault
      ? { approved: false }
      : await clear(place, tool as AskingTool, conversation, signal);
    return async () => {
      if (approved) {
        this.#mark([place], 'running');
        await conversation.whenSaved?.();
      }
      const refusal = fault ?? (signal.aborted ? STOPPED : approved ? undefined : DENIED);
      const result = refusal
        ? failedResult(call, refusal)
        : await execute(tool, { ...place, answer }, conversation, signal);
      conversation.append([result]);
      if (interrupt) this.#payloads.set(interrupt.id, payloadOf(result));
    };
  }

  async #ask(interrupt: Interrupt, place: CallPlace): Promise<void> {
    const { conversation, signal } = this.surroundings;
    const { answered, refused, released } = this.settlement;
    const { call } = place;
    const isLocal = originOf(call)?.local === true;
    const prompt = promptOf(interrupt, !isLocal);
    const values = hasExpired(interrupt) ? undefined : await answerTo(prompt.question, conversation, place, signal);
    const payload = prompt.payloadOf(values);
    this.#payloads.set(interrupt.id, payload);

    if (signal.aborted) return;
    if (!isLocal && values && !hasExpired(interrupt)) {
      released.push(place);
    } else if (!isLocal) {
      refused.set(call.id, hasExpired(interrupt) ? EXPIRED : DENIED);
      this.#mark([place], 'denied');
    } else if (hasExpired(interrupt)) {
      answered.push(failedResult(call, EXPIRED));
    } else {
      const content = [{ type: 'text' as const, text: JSON.stringify(payload ?? { skipped: true }) }];
      answered.push(toolResultOf(call, { content, details: { userAnswer: describeAnswer(prompt.question, values) } }));
    }
  }

  #mark(places: CallPlace[], state: CallState): void {
    const callIds = places.map(({ callId }) => callId);
    this.surroundings.conversation.progress.setStates(places[0]?.replyId, callIds, state);
  }
}

/** `due` are the calls at the end of the path that have never started. An interrupt that cannot be asked is cancelled. */
export async function settle(surroundings: Surroundings, due: ReadonlyMap<string, ToolCall>): Promise<Settlement> {
  const settling = new Settling(surroundings);
  await settling.run(due);
  return settling.settlement;
}
