// pi's assistant message, and the events in which `streamProxy` carries it.
import { noUsage } from '../../chat/messages.js';

export interface ReplyBlock {
  type: 'text' | 'thinking' | 'toolCall';
  text?: string;
  textSignature?: string;
  thinking?: string;
  thinkingSignature?: string;
  id?: string;
  name?: string;
  arguments?: unknown;
}

export interface Reply {
  content: ReplyBlock[];
  stopReason: string;
  usage: object;
  errorMessage?: string;
  providerThinkingLevel?: string;
}

export interface RelayModel {
  provider: string;
  id: string;
  api?: string;
  type?: string;
  maxTokens?: number;
  headers?: Record<string, string | null>;
}

export type RelayBlockEvent = { contentIndex: number } & (
  | { type: 'text_start' | 'thinking_start' }
  | { type: 'toolcall_start'; id: string; toolName: string }
  | { type: 'text_delta' | 'thinking_delta' | 'toolcall_delta'; delta: string }
  | { type: 'text_end' | 'thinking_end'; contentSignature?: string }
  | { type: 'toolcall_end'; toolCall?: ReplyBlock }
);

export interface RelayEndEvent extends Pick<Reply, 'usage' | 'errorMessage' | 'providerThinkingLevel'> {
  type: 'done' | 'error';
  reason: string;
  /** The finished blocks, with what deltas cannot carry, such as redacted thinking. pi's own client ignores it. */
  content?: ReplyBlock[];
}

export type RelayEvent = { type: 'start' } | RelayBlockEvent | RelayEndEvent;

export const failure = (errorMessage: string, reason = 'error'): RelayEndEvent => ({
  type: 'error',
  reason,
  errorMessage,
  usage: noUsage(),
});

/** The stream options that a page may choose, as a JSON Schema's properties. The rest are the server's alone. */
export const PAGE_OPTIONS = {
  temperature: { type: 'number' },
  maxTokens: { type: 'integer', minimum: 1 },
  reasoning: { type: 'string' },
  thinkingBudgets: { type: 'object', additionalProperties: { type: 'integer', minimum: 0 } },
  cacheRetention: { type: 'string' },
  sessionId: { type: 'string' },
} as const;

export const pickPageOptions = (options: object = {}): Record<string, unknown> =>
  Object.fromEntries(Object.entries(options).filter(([name]) => Object.hasOwn(PAGE_OPTIONS, name)));
