// An AG-UI endpoint in front of the script. It stands for a back end in any language: it keeps nothing, and uses no pi.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AguiEvent, AguiInput } from 'agent-interface/remote';
import type { ServerTool } from 'agent-interface/server';
import { Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { GATED_TOOLS } from '../../shared/cases.js';
import { failingOnce, words } from './endpoint.js';
import { nextTurn, type ChatMessage, type Turn } from './script.js';

type Events = AsyncGenerator<AguiEvent, void, void>;

async function* say({ thinking, text, call, pauseMs = 12 }: Turn, toolCallId: string): Events {
  const messageId = randomUUID();
  const events = [
    ...words(thinking).map((delta) => ({ type: 'REASONING_MESSAGE_CHUNK', messageId: `${messageId}-thought`, delta })),
    ...words(text).map((delta) => ({ type: 'TEXT_MESSAGE_CHUNK', messageId, delta })),
    ...words(call && JSON.stringify(call.arguments)).map((delta) => ({
      type: 'TOOL_CALL_CHUNK',
      toolCallId,
      toolCallName: call?.name,
      parentMessageId: messageId,
      delta,
    })),
  ];
  for (const event of events) yield await sleep(pauseMs, event);
}

const resultOf = (tool: ServerTool, args: object, signal: AbortSignal) =>
  tool.execute('', args, signal).then(
    ({ content }) => content.map((block) => (block.type === 'text' ? block.text : '')).join('\n'),
    (error: unknown) => (error as Error).message,
  );

export function aguiEndpoint(toolsFor: (request: Request) => ServerTool[] | undefined) {
  const turnFor = failingOnce();

  async function* run(input: AguiInput, tools: ServerTool[], signal: AbortSignal): Events {
    const { threadId, runId, resume: [answer] = [] } = input;
    const messages = input.messages.filter(({ role }) => role !== 'reasoning') as ChatMessage[];
    const toolNamed = (name?: string) => tools.find((tool) => tool.name === name);
    function report(toolCallId: string, content: string): AguiEvent {
      messages.push({ role: 'tool', content });
      return { type: 'TOOL_CALL_RESULT', messageId: randomUUID(), toolCallId, content };
    }

    yield { type: 'RUN_STARTED', threadId, runId };
    if (answer) {
      // The call is worked out again, so that the page can approve it but not change it.
      const { call } = nextTurn(messages.slice(0, messages.findLastIndex(({ role }) => role === 'user') + 1));
      const tool = (answer.payload as { approved?: boolean } | undefined)?.approved && toolNamed(call?.name);
      const result = tool && call ? await resultOf(tool, call.arguments, signal) : 'The user denied this tool call.';
      yield report(answer.interruptId, result);
    }
    for (;;) {
      const [turn, toolCallId] = [turnFor(messages), randomUUID()];
      yield* say(turn, toolCallId);
      const tool = toolNamed(turn.call?.name);
      if (turn.failure) return yield { type: 'RUN_ERROR', message: turn.failure };
      // Any other tool is the page's to run.
      if (!tool || !turn.call) return yield { type: 'RUN_FINISHED', threadId, runId };
      if (GATED_TOOLS.includes(tool.name)) {
        const interrupts = [{ id: toolCallId, reason: 'tool_call', toolCallId }];
        return yield { type: 'RUN_FINISHED', threadId, runId, outcome: { type: 'interrupt', interrupts } };
      }
      yield report(toolCallId, await resultOf(tool, turn.call.arguments, signal));
    }
  }

  return new Hono().post('/', async (context) => {
    const tools = toolsFor(context.req.raw);
    if (!tools) return context.json({ error: 'Not signed in.' }, 401);
    const input = await context.req.json<AguiInput | null>().catch(() => null);
    if (!Array.isArray(input?.messages)) return context.json({ error: '`messages` must be an array.' }, 400);
    return streamSSE(context, async (stream) => {
      const left = new AbortController();
      stream.onAbort(() => left.abort());
      for await (const event of run(input, tools, left.signal)) {
        if (stream.aborted) return;
        await stream.writeSSE({ data: JSON.stringify(event) });
      }
    });
  });
}
