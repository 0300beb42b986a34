import { requireCount } from '../../shared/checks.js';
import type { ToolDefinition } from '../../tools/remote-tools.js';
import { ToolError } from '../../tools/tool-error.js';
import type { Tool } from '../../tools/tool.js';
import { readJson } from '../http/body.js';
import { endpoint, routeOf, type EndpointOptions, type Handler } from '../http/endpoint.js';
import { HttpError } from '../http/error.js';
import { eventResponse } from '../http/event-response.js';
import { coerce, validate } from '../http/validate.js';
import { runCall } from './run-call.js';

/** Any pi tool. `parameters` is JSON Schema, written by hand or with TypeBox. */
export interface ServerTool extends Omit<ToolDefinition, 'parameters' | 'preparesArguments'>, Pick<Tool, 'execute'> {
  parameters: object;
  /** Mends the model's arguments before they are checked. */
  prepareArguments?(args: unknown): unknown;
}

export interface ToolHandlerOptions extends EndpointOptions {
  /** The tools of the caller whose scope `authorize` gave. Called for each request. */
  tools: (scope: string) => readonly ServerTool[] | Promise<readonly ServerTool[]>;
  /** How long a call may take. 5 minutes by default. */
  timeoutMs?: number;
  /** The largest request body. 1 MiB by default. */
  maxRequestBytes?: number;
}

const CALL = {
  type: 'object',
  properties: { id: { type: 'string' }, name: { type: 'string', maxLength: 200 }, arguments: { type: 'object' } },
  required: ['name', 'arguments'],
};

/** Serves `GET …/list` and `POST …/call`, which `remoteTools` turns into tools for an `Agent` in the page. */
export function toolHandler(options: ToolHandlerOptions): Handler {
  const { tools, timeoutMs = 5 * 60_000, maxRequestBytes = 2 ** 20, onError = console.error } = options;
  if (typeof tools !== 'function') throw new TypeError('tools must be a function from a scope to its tools');
  requireCount('timeoutMs', timeoutMs, 1);
  requireCount('maxRequestBytes', maxRequestBytes, 1);

  async function list(scope: string): Promise<Response> {
    return Response.json({ tools: (await tools(scope)).map(definitionOf) });
  }

  async function call(request: Request, scope: string): Promise<Response> {
    const body = await readJson(request, maxRequestBytes);
    validate(body, CALL, 'call');
    const { id = '', name, arguments: sent } = body as { id?: string; name: string; arguments: object };
    const tool = (await tools(scope)).find((tool) => tool.name === name);
    if (!tool) throw new HttpError(404, `No tool is named ${JSON.stringify(name)}.`);
    const args = prepare(tool, sent);
    validate(args, tool.parameters, 'arguments');
    return eventResponse(request, (signal) =>
      runCall((...rest) => tool.execute(id, args, ...rest), { signal, timeoutMs, onError }),
    );
  }

  return endpoint(options, ['GET', 'POST'], (request, scope) => {
    const route = `${request.method} ${routeOf(request)}`;
    if (route === 'GET list') return list(scope);
    if (route === 'POST call') return call(request, scope);
    throw new HttpError(404, 'No such route. Use GET list or POST call.');
  });
}

function definitionOf(tool: ServerTool) {
  const { name, label, description, parameters, executionMode } = tool;
  return { name, label, description, parameters, executionMode, preparesArguments: tool.prepareArguments && true };
}

/** The page leaves such a tool's arguments as the model wrote them, so pi's conversions happen here too. */
function prepare(tool: ServerTool, args: object): unknown {
  if (!tool.prepareArguments) return args;
  try {
    return coerce(tool.prepareArguments(args), tool.parameters);
  } catch (error) {
    throw error instanceof ToolError ? new HttpError(400, error.message) : error;
  }
}
