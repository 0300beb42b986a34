// pi's message shapes, restated so that the types hold whichever pi package a host has installed.

export interface TextBlock {
  type: 'text';
  text: string;
}

export interface ImageBlock {
  type: 'image';
  data: string;
  mimeType: string;
}

export interface ThinkingBlock {
  type: 'thinking';
  thinking: string;
}

export interface ToolCall {
  type: 'toolCall';
  id: string;
  name: string;
  arguments: Record<string, unknown>;
}

/** Any transcript entry, a host's custom roles included. */
export interface Message {
  role: string;
}

/** What is shown of an attached file. Its content is a block of the message. */
export interface AttachmentLabel {
  name: string;
  kind: 'image' | 'document' | 'table';
  sizeBytes: number;
  /** For a table: the reference to its artifact. */
  artifact?: unknown;
}

export interface UserMessage {
  role: 'user';
  content: string | (TextBlock | ImageBlock)[];
  timestamp: number;
  /** Labels the last blocks of `content`, one each. pi keeps this field and does not send it to providers. */
  attachments?: AttachmentLabel[];
}

export type MessageContent = Partial<Pick<UserMessage, 'content' | 'attachments'>>;

export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  cost?: { total: number };
}

export interface AssistantMessage {
  role: 'assistant';
  content: (TextBlock | ThinkingBlock | ToolCall)[];
  provider?: string;
  usage?: Usage;
  stopReason?: string;
  errorMessage?: string;
}

export interface ToolOutput {
  content?: (TextBlock | ImageBlock)[];
  details?: unknown;
}

export interface ToolResultMessage extends ToolOutput {
  role: 'toolResult';
  toolCallId: string;
  toolName: string;
  isError: boolean;
}

export const isUser = (message?: Message): message is UserMessage => message?.role === 'user';
export const isAssistant = (message?: Message): message is AssistantMessage => message?.role === 'assistant';
export const isToolResult = (message?: Message): message is ToolResultMessage => message?.role === 'toolResult';

export const hasCustomRole = (message: Message): boolean =>
  !isUser(message) && !isAssistant(message) && !isToolResult(message);

/** Whether this is a reply that ended in an error or was stopped. */
export const isBrokenOff = (message?: Message): boolean =>
  isAssistant(message) && (message.stopReason === 'error' || message.stopReason === 'aborted');

export const toolCallsOf = (message: Message): ToolCall[] =>
  isAssistant(message) ? message.content.filter((block) => block.type === 'toolCall') : [];

/** The text blocks of a message or tool output, as one string. */
export function textOf(message: Message | ToolOutput): string {
  const { content } = message as { content?: unknown };
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  return (content as (TextBlock | ImageBlock)[])
    .flatMap((block) => (block.type === 'text' ? block.text : []))
    .join('\n\n');
}
