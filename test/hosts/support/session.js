// Copied into every host app. It talks to handlers.js.
import { httpArtifacts } from 'agent-interface';
import { relayStream, remoteTools } from 'agent-interface/tools';

const headers = () => ({ 'x-token': 'host' });

export const artifactSource = httpArtifacts({ baseUrl: '/agent/artifact', headers });

export const suggestions = ['List the calls'];

/** @type {import('agent-interface').ChatOptions} */
export const options = { onBeforeSend: (draft) => draft?.text !== 'Forbidden' };

/** @type {import('agent-interface/tools').Tool} */
const listCalls = {
  name: 'list_calls',
  label: 'List calls',
  description: 'Lists the calls.',
  parameters: { type: 'object', properties: {} },
  async execute(...call) {
    const [tool] = await remoteTools({ baseUrl: '/agent/tools', headers });
    return tool.execute(...call);
  },
};

/** The argument of `new Agent`, for either pi package. */
export const agentOptions = () => ({
  streamFn: relayStream({ baseUrl: '/agent/model', headers }),
  initialState: {
    tools: [listCalls],
    model: {
      id: 'scripted',
      name: 'Scripted',
      api: 'scripted',
      provider: 'scripted',
      baseUrl: '',
      reasoning: false,
      input: [/** @type {const} */ ('text')],
      cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
      contextWindow: 1e6,
      maxTokens: 1e6,
    },
  },
});
