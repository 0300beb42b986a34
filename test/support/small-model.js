import { textOf } from '../../src/chat/messages.ts';
import { assistant, scriptedStream } from './agent.js';

export const isSummaryRequest = (messages) => messages.length === 1 && textOf(messages[0]).includes('</conversation>');

const tokensIn = (messages) => Math.ceil(messages.map(textOf).join('').length / 4);

/**
 * A scripted model that reports its usage and refuses more than `limit` tokens. It answers a request for a summary
 * with `summarise(count)`, and any other with `reply(messages)`.
 */
export function smallModel({ limit, reply, summarise = (count) => `Summary ${count}` }) {
  const script = scriptedStream();
  const requests = [];
  const summaries = [];
  function stream(model, context, options) {
    const messages = context.messages.filter(({ role }) => role !== 'system');
    const input = tokensIn(messages);
    const answer = () => {
      if (input > limit)
        return assistant([], { stopReason: 'error', errorMessage: `400 prompt is too long: ${input} tokens` });
      if (isSummaryRequest(messages)) return summarise(summaries.push(textOf(messages[0])));
      requests.push(context.messages);
      return reply(messages);
    };
    const next = answer();
    const message = next.role || next.events ? next : assistant(next);
    if (message.stopReason !== 'error') Object.assign((message.message ?? message).usage, { input, output: 5 });
    script.replies.push(message);
    return script(model, context, options);
  }
  return Object.assign(stream, { requests, summaries });
}
