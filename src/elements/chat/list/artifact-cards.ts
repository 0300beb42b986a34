import { html } from 'lit';
import { property } from 'lit/decorators.js';
import { artifactsOf } from '../../../artifacts/extract.js';
import { toReference, type ArtifactReference } from '../../../artifacts/reference.js';
import type { Chat } from '../../../chat/chat.js';
import { toDraft } from '../../../chat/draft.js';
import { isUser, type Message } from '../../../chat/messages.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { lazily } from '../../base/lazily.js';

/** An image keeps its thumbnail even if the file was uploaded. */
const isAttachedImage = (id: string, message: Message) =>
  isUser(message) &&
  toDraft(message).attachments.some(({ kind, artifact }) => kind === 'image' && toReference(artifact)?.id === id);

export const artifactCard = (
  chat: Chat | undefined,
  artifact: ArtifactReference,
  source: Message,
  compact = false,
) => html`
  ${lazily(chat, () => import('../../artifacts/card/artifact-card.js'))}
  <artifact-card
    exportparts="card, card-table, download, download-status"
    ?compact=${compact}
    .artifact=${artifact}
    .output=${source}
  ></artifact-card>
`;

/**
 * A card for each artifact that a message refers to. It has no shadow root, so the cards' parts are the list's.
 * @internal
 */
@define('agent-cards')
export class AgentCards extends AgentElement {
  @property({ attribute: false }) message!: Message;

  protected override createRenderRoot(): this {
    return this;
  }

  protected override render(): unknown {
    const { message } = this;
    return artifactsOf(message)
      .filter(({ id }) => !isAttachedImage(id, message))
      .map((artifact) => artifactCard(this.env.chat, artifact, message));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    /** @internal */
    'agent-cards': AgentCards;
  }
}
