import { brokeOff, eventsOf, request, type Endpoint } from '../shared/request.js';
import type { Tool, ToolResult } from './tool.js';

export type RemoteToolsOptions = Endpoint;

export type ToolDefinition = Omit<Tool, 'execute'> & { executionMode?: 'sequential' | 'parallel' };

/** What the server sends during a call: any number of updates, then a result or an error. */
export type RemoteToolEvent = { type: 'update' | 'result'; result: ToolResult } | { type: 'error'; message: string };

/** Asks `toolHandler` on your server which tools the user has, and makes them tools for an `Agent` in the page. */
export async function remoteTools(endpoint: RemoteToolsOptions): Promise<Tool[]> {
  const response = await request(endpoint, '/list');
  const body = (await response.json().catch(() => null)) as { tools?: ToolDefinition[] } | null;
  if (!Array.isArray(body?.tools)) throw new Error('The server did not answer with a list of tools. Check baseUrl.');

  return body.tools.map((definition) => ({
    ...definition,
    async execute(id, args, signal, onUpdate) {
      const call = { id, name: definition.name, arguments: args };
      try {
        for await (const event of eventsOf<RemoteToolEvent>(await request(endpoint, '/call', call, signal))) {
          if (event.type === 'error') throw new Error(event.message);
          if (event.type === 'result') return event.result;
          onUpdate?.(event.result);
        }
        throw brokeOff();
      } catch (error) {
        throw signal?.aborted ? new Error('The user stopped this tool call.') : error;
      }
    },
  }));
}
