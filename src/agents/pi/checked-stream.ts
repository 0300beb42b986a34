// pi 0.73 takes a reply that was cut off for a whole one, and mends half a tool call into one that it then runs.
import { noUsage, type AssistantMessage } from '../../chat/messages.js';
import type { Model } from '../../chat/model.js';
import { redact } from '../../shared/redact.js';
import type { StreamContext, StreamEvent, StreamFunction, StreamOptions } from './stream.js';

const BROKE_OFF = 'The reply broke off before it was complete.';

/** pi 0.73's providers for these APIs start a reply's `stopReason` at `stop`, and set it again when told the end. */
const SETS_STOP_REASON = /^((azure-)?openai-|google-|mistral-)/;
const NOT_TOLD = 'pending';

export interface ReplyRequest {
  stream: StreamFunction;
  model: Model & { compat?: { supportsFinishReason?: boolean } };
  context: StreamContext;
  options: StreamOptions;
  /** The function is pi's own, whose ways are known. */
  isPiDefault?: boolean;
}

/** A reply with nothing in it, which ended for this reason. */
export const endedReply = (
  { api, provider, id }: Model,
  stopReason: string,
  errorMessage: string,
): AssistantMessage => {
  const origin = { api, provider, model: id, timestamp: Date.now() };
  return { role: 'assistant', content: [], ...origin, usage: noUsage(), stopReason, errorMessage };
};

/** Whether JSON ends inside a string, an object or an array. Other faults, such as a raw line break, pi can mend. */
function isCutOff(json: string): boolean {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (character === '\\') index++;
    else if (character === '"') inString = !inString;
    else if (!inString && (character === '{' || character === '[')) depth++;
    else if (!inString && (character === '}' || character === ']')) depth--;
  }
  return inString || depth > 0;
}

/** Makes it show whether the provider ever says why the reply ended. That is possible only before its first chunk. */
function awaitStopReason(reply: AssistantMessage & { responseId?: string }, { model }: ReplyRequest): void {
  const untouched = reply.stopReason === 'stop' && reply.content.length === 0 && !reply.responseId;
  const isTold = SETS_STOP_REASON.test(model.api) && model.compat?.supportsFinishReason !== false;
  if (untouched && isTold) reply.stopReason = NOT_TOLD;
}

/**
 * Yields the events of one request up to its end, and returns the reply. A reply that was cut off becomes an error,
 * and an error does not quote the key, which would take it into the page, saved chats and exports.
 */
export async function* checkedReply(request: ReplyRequest): AsyncGenerator<StreamEvent, AssistantMessage> {
  const { stream, model, context, options } = request;
  // After Stop nothing more leaves the page, whether or not the function looks at its signal.
  if (options.signal?.aborted) return endedReply(model, 'aborted', 'Request was aborted');

  let fromProvider = request.isPiDefault ?? false;
  const onResponse = (...args: unknown[]) => {
    fromProvider = true;
    return options.onResponse?.(...args);
  };
  const events = await stream(model, context, { ...options, onResponse });
  const callArguments = new Map<number | undefined, string>();
  let partial: AssistantMessage | undefined;
  let last: StreamEvent | undefined;
  for await (const event of events) {
    if (event.type === 'done' || event.type === 'error') {
      last = event;
      break;
    }
    partial = event.partial;
    if (event.type === 'start' && partial && fromProvider) awaitStopReason(partial, request);
    if (event.type === 'toolcall_delta') {
      callArguments.set(event.contentIndex, (callArguments.get(event.contentIndex) ?? '') + (event.delta ?? ''));
    }
    yield event;
  }

  // Without a last event, the result is there by now or never comes.
  const giveUp = () => new Promise<undefined>((resolve) => setTimeout(resolve));
  const reply = last?.message ?? last?.error ?? (await Promise.race([events.result?.(), giveUp()]));
  if (!reply) return { ...endedReply(model, 'error', BROKE_OFF), content: partial?.content ?? [] };
  if (reply.errorMessage) reply.errorMessage = redact(reply.errorMessage, [options.apiKey]);
  // The calls of a reply that reached the length limit are refused one by one, so that the model can try again.
  const looksWhole = reply.stopReason === 'stop' || reply.stopReason === 'toolUse';
  const brokeOff = reply.stopReason === NOT_TOLD || (looksWhole && [...callArguments.values()].some(isCutOff));
  return brokeOff ? Object.assign(reply, { stopReason: 'error', errorMessage: BROKE_OFF }) : reply;
}

/** Reads a reply to its end. */
export async function wholeReply(events: AsyncGenerator<StreamEvent, AssistantMessage>): Promise<AssistantMessage> {
  for (;;) {
    const next = await events.next();
    if (next.done) return next.value;
  }
}
