import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { artifactsOf } from '../../../artifacts/extract.js';
import { toReference } from '../../../artifacts/reference.js';
import { toDraft } from '../../../chat/draft.js';
import { isUser, type Message, type MessageContent } from '../../../chat/messages.js';
import { loadPart } from '../../base/load-part.js';
import type { RowView } from './row-view.js';

/** An image keeps its thumbnail even if the file was uploaded. */
const isAttachedImage = (id: string, message?: Message) =>
  isUser(message) &&
  toDraft(message).attachments.some(({ kind, artifact }) => kind === 'image' && toReference(artifact)?.id === id);

/** A card for each artifact that `message` refers to. */
export const artifactCards = ({ chat }: RowView, message?: Message): unknown =>
  guard([message], () =>
    (message ? artifactsOf(message) : [])
      .filter(({ id }) => !isAttachedImage(id, message))
      .map((artifact) => {
        loadPart(chat, import('../../artifacts/card/artifact-card.js'));
        return html`<artifact-card
          exportparts="card, card-table, download, download-status"
          .artifact=${artifact}
          .output=${message}
        ></artifact-card>`;
      }),
  );

/** Tiles for the images and documents of a message or a tool's output. Stored files get a card instead. */
export const fileTiles = ({ chat }: RowView, source: MessageContent, { large = false } = {}): unknown =>
  guard([source], () => {
    const attachments = toDraft(source).attachments.filter(({ kind, artifact }) => kind === 'image' || !artifact);
    if (attachments.length === 0) return nothing;
    loadPart(chat, import('../../composer/attachments/attachments.js'));
    return html`<agent-attachments ?large=${large} .attachments=${attachments}></agent-attachments>`;
  });
