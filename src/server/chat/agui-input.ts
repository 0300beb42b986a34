// AG-UI's `RunAgentInput`, as actions. The server has the history, so only the last message is read.
import type { AguiInput, ContentPart, ResumeEntry } from '../../agents/agui/protocol.js';
import type { Action } from '../../agents/remote/protocol.js';
import { toDraft } from '../../chat/draft.js';
import type { ImageBlock, TextBlock } from '../../chat/messages.js';
import { isRecord } from '../../shared/checks.js';
import { HttpError } from '../http/error.js';
import { validator } from '../http/validate.js';
import { ID, toAction } from './requests.js';

const listOf = (properties: object, required: string[]) => ({
  type: 'array',
  items: { type: 'object', properties, required },
});

const CONTENT = { anyOf: [{ type: ['string', 'null', 'object'] }, listOf({ type: { type: 'string' } }, ['type'])] };

const requireInput = validator(
  {
    type: 'object',
    properties: {
      threadId: ID,
      runId: ID,
      messages: listOf({ id: { type: 'string' }, role: { type: 'string' }, content: CONTENT }, ['id', 'role']),
      resume: { ...listOf({ interruptId: { type: 'string' } }, ['interruptId', 'status']), maxItems: 1000 },
    },
    required: ['threadId', 'runId', 'messages'],
  },
  'input',
);

export function readAguiInput(body: unknown): { threadId: string; runId: string; actions: Action[] } {
  requireInput(body);
  const { threadId, runId, messages, resume = [] } = body as AguiInput;
  const last = messages.at(-1);
  const details =
    resume.length > 0 ? resume.map(toAnswer) : [last?.role === 'user' ? toSend(last.content) : { type: 'run' }];
  const actions = details.map((detail, at) => ({
    ...toAction({ ...detail, actionId: runId }),
    actionId: `${runId} ${at}`,
  }));
  return { threadId, runId, actions };
}

function toAnswer({ interruptId, status, payload }: ResumeEntry): object {
  const answer = isRecord(payload) && payload.approved === true ? 'approve' : payload;
  return { type: 'answer', callId: interruptId, answer: status === 'resolved' ? (answer ?? 'deny') : 'deny' };
}

function toSend(content: unknown): object {
  const blocks = Array.isArray(content) ? content.map(toBlock) : typeof content === 'string' ? content : '';
  return { type: 'send', draft: toDraft({ content: blocks }) };
}

function toBlock({ type, text = '', source }: ContentPart): TextBlock | ImageBlock {
  if (type === 'text') return { type, text };
  if (type === 'image' && source?.type === 'data') return { type, data: source.value, mimeType: source.mimeType ?? '' };
  throw new HttpError(400, 'A message may hold only text, and images as data.');
}
