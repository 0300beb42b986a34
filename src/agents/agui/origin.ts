import { isRecord } from '../../shared/checks.js';
import { textIn, type AguiEvent, type AguiMessage, type Envelope } from './protocol.js';

/** What a block or a message was in AG-UI, so that it goes back to the server as it came. It is saved with the chat. */
export interface Origin extends Envelope {
  /** Of the AG-UI message. For a tool call, of the message that holds it. */
  id: string;
  /** Where pi's shape does not say it: a sub-agent's text is a thinking block, and a developer's message a system one. */
  role?: AguiMessage['role'];
  /** The arguments of a call as written, if they are not a JSON object. */
  brokenArguments?: string;
  /** The content as it came, if it has parts that pi has no block for. */
  content?: AguiMessage['content'];
  /** The page made this call to show a question. Neither it nor its result is sent. */
  local?: true;
}

export type WithOrigin<Shape> = Shape & { agui?: Origin };

export const originOf = (source: object): Origin | undefined => (source as WithOrigin<object>).agui;

/** The envelope of an event or a message, without the fields that it lacks. */
export function envelopeOf(source: AguiEvent | Envelope): Envelope {
  const envelope: Envelope = isRecord(source.metadata) ? { metadata: source.metadata } : {};
  for (const field of ['name', 'subagentRunId', 'encryptedValue'] as const) {
    const value = textIn(source[field]);
    if (value !== undefined) envelope[field] = value;
  }
  return envelope;
}
