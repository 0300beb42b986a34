// pi's stream function, as both packages have it.
import type { AssistantMessage, Message } from '../../chat/messages.js';
import type { Model } from '../../chat/model.js';

export interface StreamOptions {
  apiKey?: string;
  signal?: AbortSignal;
  maxTokens?: number;
  reasoning?: string;
  fetch?: typeof fetch;
  onResponse?: (...args: unknown[]) => unknown;
  /** The agent's loop passes its hooks along with the options. */
  convertToLlm?: (messages: Message[]) => Message[] | Promise<Message[]>;
  transformContext?: unknown;
}

export interface StreamEvent {
  type: string;
  partial?: AssistantMessage;
  message?: AssistantMessage;
  error?: AssistantMessage;
  contentIndex?: number;
  delta?: string;
}

export interface ReplyStream extends AsyncIterable<StreamEvent> {
  /** A relay's stream function may give the events alone. */
  result?(): Promise<AssistantMessage>;
}

export interface StreamContext {
  messages: Message[];
}

export type StreamFunction = (
  model: Model,
  context: StreamContext,
  options?: StreamOptions,
) => ReplyStream | Promise<ReplyStream>;
