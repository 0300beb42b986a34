import type { Conversation } from './conversation.js';
import type { Draft } from './draft.js';
import { isModelSet, readsImages } from './model.js';

const MESSAGES = {
  'no-session': 'No session set: assign an Agent to the session property.',
  'no-model': 'No model set: choose one, or assign session.state.model.',
  'no-key': 'Not sent: the model needs an API key.',
  'no-images': 'This model cannot read images.',
  undecided: 'Not sent: answer the question about this file, or remove it.',
  'no-approval': 'approve-tools is set, but this session has no beforeToolCall hook with which to hold a tool back.',
};

export class SendError extends Error {
  override readonly name = 'SendError';

  /** `values` fill the translated message. */
  constructor(
    readonly reason: keyof typeof MESSAGES,
    readonly values: Record<string, string> = {},
  ) {
    super(values.name ? `${values.name}: ${MESSAGES[reason]}` : MESSAGES[reason]);
  }
}

/** Whether tools that need approval would run unasked. */
export const cannotApprove = ({ approvals, capabilities }: Conversation): boolean =>
  approvals.required.length > 0 && !capabilities.approval;

/** pi would send to its placeholder model, and would silently drop an image that the model cannot read. */
export function requireSendable(conversation: Conversation, draft?: Draft): void {
  const { model } = conversation;
  if (cannotApprove(conversation)) throw new SendError('no-approval');
  if (!isModelSet(model)) throw new SendError('no-model');
  const image = draft?.attachments.find(({ block }) => block.type === 'image');
  if (image && !readsImages(model))
    throw new SendError('no-images', { name: image.name, model: model.name ?? model.id });
}
