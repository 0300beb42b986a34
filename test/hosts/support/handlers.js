// The server side of session.js. It imports nothing, so that a host with a server of its own can take a copy.

export const CALLS = Array.from({ length: 1000 }, (_, n) => [`張 ${n}`, ((n + 1) * 389) % 1000]);

const FREE = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

function replyTo({ role, content }) {
  if (role === 'toolResult') return { type: 'text', text: 'Here are the calls.' };
  const text = content.map((block) => block.text).join('\n');
  return text === 'List the calls'
    ? { type: 'toolCall', id: 'list_calls', name: 'list_calls', arguments: {} }
    : { type: 'text', text: `Heard: ${text.replace(/\W+/g, ' ')}` };
}

/** A model that repeats what it is sent. */
async function* streamFn(_model, { messages }) {
  const block = replyTo(messages.at(-1));
  const stopReason = block.type === 'toolCall' ? 'toolUse' : 'stop';
  const usage = { ...FREE, totalTokens: 0, cost: { ...FREE, total: 0 } };
  yield { type: 'start' };
  yield { type: 'done', message: { role: 'assistant', content: [block], stopReason, usage } };
}

/** The handlers by their path under /agent. `library` has the exports of the `/server` and `/tools` entries. */
export function createHandlers(library, root) {
  const { artifactHandler, fileStore, relayHandler, tableResult, toolHandler } = library;
  const store = fileStore({ root });
  const authorize = (request) => (request.headers.get('x-token') === 'host' ? 'case' : undefined);
  const tools = (scope) => [
    {
      name: 'list_calls',
      parameters: { type: 'object' },
      execute: () => tableResult({ store, scope, tool: 'list_calls', columns: ['caller', 'seconds'], rows: CALLS }),
    },
  ];
  const models = [{ id: 'scripted', provider: 'scripted', api: 'scripted', maxTokens: 1e6 }];
  return {
    artifact: artifactHandler({ store, authorize }),
    tools: toolHandler({ tools, authorize }),
    model: relayHandler({ models, streamFn, authorize }),
  };
}
