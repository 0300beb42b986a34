import type { Draft } from './draft.js';
import { isModelSet, readsImages, type Model } from './session.js';

const MESSAGES = {
  'no-session': 'No session set: assign an Agent to the session property.',
  'no-model': 'No model set: choose one, or assign session.state.model.',
  'no-key': 'Not sent: the model needs an API key.',
  'no-images': 'This model cannot read images.',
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

/** pi would send to its placeholder model, and would silently drop an image that the model cannot read. */
export function requireSendable(model: Model, draft?: Draft): void {
  if (!isModelSet(model)) throw new SendError('no-model');
  const image = draft?.attachments.find(({ block }) => block.type === 'image');
  if (image && !readsImages(model))
    throw new SendError('no-images', { name: image.name, model: model.name ?? model.id });
}
