// AG-UI's `RunAgentInput`, as actions. The server has the history, so only the last message is read.
import type { AguiInput, ContentPart } from '../../agents/agui/protocol.js';
import type { Action } from '../../agents/remote/protocol.js';
import { toDraft } from '../../chat/draft.js';
import type { ImageBlock, TextBlock } from '../../chat/messages.js';
import type { ProgressSnapshot } from '../../chat/progress.js';
import { HttpError } from '../http/error.js';
import { validator } from '../http/validate.js';
import { ID, toAction } from './requests.js';
import { actionOf } from './stream/interrupts.js';

const listOf = (properties: object, required: string[]) => ({
  type: 'array',
  items: { type: 'object', properties, required },
});

const TEXT = { type: 'string' };
const CONTENT = { anyOf: [{ type: ['string', 'null', 'object'] }, listOf({ type: TEXT, text: TEXT }, ['type'])] };

const requireInput = validator(
  {
    type: 'object',
    properties: {
      threadId: ID,
      runId: ID,
      messages: listOf({ id: TEXT, role: TEXT, content: CONTENT }, ['id', 'role']),
      resume: { ...listOf({ interruptId: TEXT }, ['interruptId', 'status']), maxItems: 1000 },
    },
    required: ['threadId', 'runId', 'messages'],
  },
  'input',
);

export function toAguiInput(body: unknown): AguiInput {
  requireInput(body);
  return body as AguiInput;
}

/** `progress` says what the chat has asked. */
export function actionsOf({ runId, messages, resume = [] }: AguiInput, progress?: ProgressSnapshot): Action[] {
  const last = messages.at(-1);
  const answers = resume.map((entry) => actionOf(entry, progress));
  const details = answers.length > 0 ? answers : [last?.role === 'user' ? toSend(last.content) : { type: 'run' }];
  // A page's own ids have no space in them.
  return details.map((detail, at) => ({ ...toAction({ ...detail, actionId: runId }), actionId: `${runId} ${at}` }));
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
