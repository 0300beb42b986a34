import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { artifactsOf } from '../../../artifacts/extract.js';
import { toDraft } from '../../../chat/draft.js';
import type { Message, MessageContent } from '../../../chat/messages.js';
import { loadPart } from '../../base/load-part.js';
import type { RowView } from './row-view.js';

/** A card for each artifact that `message` refers to. */
export const artifactCards = ({ chat }: RowView, message?: Message): unknown =>
  guard([message], () =>
    (message ? artifactsOf(message) : []).map((artifact) => {
      loadPart(chat, import('../../artifacts/card/artifact-card.js'));
      return html`<artifact-card
        exportparts="card, card-table, download, download-status"
        .artifact=${artifact}
        .output=${message}
      ></artifact-card>`;
    }),
  );

/** Tiles for the images and documents of a message or a tool's output. Tables get a card instead. */
export const fileTiles = ({ chat }: RowView, source: MessageContent, { large = false } = {}): unknown =>
  guard([source], () => {
    const attachments = toDraft(source).attachments.filter(({ artifact }) => !artifact);
    if (attachments.length === 0) return nothing;
    loadPart(chat, import('../../composer/attachments/attachments.js'));
    return html`<agent-attachments ?large=${large} .attachments=${attachments}></agent-attachments>`;
  });
