// An OpenAI-compatible endpoint in front of the script.
import { createHash, randomUUID } from 'node:crypto';
import { Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { nextTurn, type ChatMessage, type Turn } from './script.js';

const RECOVERED = 'It worked this time: **Retry** asked again from where the reply broke off.';

export const words = (text = '') => text.match(/\s*\S+\s*/g) ?? [];
const tokensIn = (value: unknown) => Math.ceil(JSON.stringify(value).length / 4);

function* deltasOf({ thinking, text, call }: Turn) {
  for (const word of words(thinking)) yield { reasoning_content: word };
  for (const word of words(text)) yield { content: word };
  if (!call) return;
  yield { tool_calls: [{ index: 0, id: `call_${randomUUID()}`, type: 'function', function: { name: call.name } }] };
  for (const word of words(JSON.stringify(call.arguments))) {
    yield { tool_calls: [{ index: 0, function: { arguments: word } }] };
  }
}

/** The script, with a memory of the requests that have failed. */
export function failingOnce() {
  const failed = new Set<string>();
  return (messages: ChatMessage[]): Turn => {
    const turn = nextTurn(messages);
    if (!turn.failure) return turn;
    const request = createHash('sha256').update(JSON.stringify(messages)).digest('hex');
    if (failed.delete(request)) return { text: RECOVERED };
    failed.add(request);
    return turn;
  };
}

export function scriptedEndpoint() {
  const turnFor = failingOnce();
  return new Hono()
    .get('/models', (context) => context.json({ object: 'list', data: [{ id: 'scripted', object: 'model' }] }))
    .post('/chat/completions', async (context) => {
      const body = await context.req.json<{ messages?: ChatMessage[] } | null>().catch(() => null);
      const messages = body?.messages;
      if (!Array.isArray(messages)) return context.json({ error: { message: '`messages` must be an array.' } }, 400);
      const turn = turnFor(messages);

      return streamSSE(context, async (stream) => {
        const send = (chunk: object) => stream.writeSSE({ data: JSON.stringify(chunk) });
        for (const delta of deltasOf(turn)) {
          if (stream.aborted) return;
          await send({ choices: [{ index: 0, delta }] });
          await stream.sleep(turn.pauseMs ?? 12);
        }
        if (turn.failure) return send({ error: { message: turn.failure } });
        await send({
          choices: [{ index: 0, delta: {}, finish_reason: turn.call ? 'tool_calls' : 'stop' }],
          usage: { prompt_tokens: tokensIn(messages), completion_tokens: tokensIn(turn) },
        });
        await stream.writeSSE({ data: '[DONE]' });
      });
    });
}
