// One contestant as a server process of its own, which asks the loopback model and reports what it has used.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { nodeListener } from '../../../../src/server/http/node.ts';

const [contestant, modelUrl, database] = process.argv.slice(2);
let errors = 0;
const onError = (error) => console.error(++errors, error);

async function piAgents() {
  const { Agent } = await import('@mariozechner/pi-agent-core');
  const { model: scripted } = await import('../../../support/agent.js');
  const model = { ...scripted, api: 'openai-completions', baseUrl: modelUrl, contextWindow: 1e8 };
  return () => new Agent({ initialState: { model }, getApiKey: () => 'none' });
}

const CONTESTANTS = {
  /** The floor: it neither stores nor streams. */
  async pi() {
    const createAgent = await piAgents();
    return async (request) => {
      const agent = createAgent();
      await agent.prompt(await request.text());
      return new Response(agent.state.messages.at(-1).content[0].text);
    };
  },

  async 'ai-sdk'() {
    const { streamText } = await import('ai');
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
    const model = createOpenAICompatible({ name: 'loopback', baseURL: modelUrl })('scripted');
    return async (request) => streamText({ model, prompt: await request.text(), onError }).toUIMessageStreamResponse();
  },

  async ours() {
    const { chatHandler, postgresChats } = await import('../../../../src/server/index.ts');
    const pglite = async () => (await import('@electric-sql/pglite')).PGlite.create(database);
    return chatHandler({
      authorize: (request) => request.headers.get('x-user'),
      chats: postgresChats({ database: database.startsWith('postgres:') ? database : await pglite() }),
      createAgent: await piAgents(),
      onError,
    });
  },
};

const server = createServer(nodeListener(await CONTESTANTS[contestant]()));
await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
// A forked process begins with its parent's `maxRSS`.
let peak = 0;
setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 100);
process.on('message', () => {
  const { user, system } = process.cpuUsage();
  process.send({ cpu: user + system, peak, errors });
});
process.on('disconnect', () => process.exit());
process.send(server.address().port);
