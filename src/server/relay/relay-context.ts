// pi 0.73 keeps the system prompt and the tools beside the messages, and pi 1.x in `system` messages among them.
// A page and its relay may each have either.
import type { RelayModel } from '../../agents/relay/protocol.js';
import { isRecord } from '../../shared/checks.js';

interface NamedTool {
  name: string;
}

export interface RelayContext {
  systemPrompt?: string;
  messages: unknown[];
  tools?: NamedTool[];
}

interface SystemMessage {
  content: string | { text: string }[];
  /** Each replaces the earlier section of its name, and `null` removes it. */
  sections?: Record<string, string | null>;
  toolsAdded?: NamedTool[];
  toolsRemoved?: NamedTool[];
}

const isSystem = (message: unknown): message is SystemMessage => isRecord(message) && message.role === 'system';

/**
 * The context in a form that the server's pi reads. Only pi 1.x gives its models a `type`. For any other model the
 * package is unknown, so it gets the older form, which the `streamSimple` of both takes.
 */
export const contextFor = (model: RelayModel, context: RelayContext): RelayContext =>
  model.type === 'chat' ? withSystemMessage(context) : withoutSystemMessages(context);

function withSystemMessage({ systemPrompt = '', tools = [], messages }: RelayContext): RelayContext {
  if (!systemPrompt && tools.length === 0) return { messages };
  return { messages: [{ role: 'system', content: systemPrompt, toolsAdded: tools, timestamp: 0 }, ...messages] };
}

function withoutSystemMessages({ systemPrompt, tools, messages }: RelayContext): RelayContext {
  if (!messages.some(isSystem)) return { systemPrompt, messages, tools };

  const texts = [systemPrompt];
  const sections = new Map<string, string>();
  const toolsByName = new Map(tools?.map((tool) => [tool.name, tool]));
  for (const { content, sections: changes = {}, toolsRemoved = [], toolsAdded = [] } of messages.filter(isSystem)) {
    texts.push(typeof content === 'string' ? content : content.map(({ text }) => text).join('\n'));
    for (const [name, text] of Object.entries(changes)) {
      if (text === null) sections.delete(name);
      else sections.set(name, text);
    }
    for (const { name } of toolsRemoved) toolsByName.delete(name);
    for (const tool of toolsAdded) toolsByName.set(tool.name, tool);
  }
  return {
    systemPrompt: [...texts, ...sections.values()].filter(Boolean).join('\n\n'),
    messages: messages.filter((message) => !isSystem(message)),
    tools: [...toolsByName.values()],
  };
}
