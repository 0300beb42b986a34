import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { toDraft } from '../../../chat/draft.js';
import { mayReferToArtifacts, type Message, type MessageContent } from '../../../chat/messages.js';
import { lazily } from '../../base/lazily.js';
import { reportFailure } from '../../base/report-failure.js';
import type { RowView } from './row-view.js';

/** A card for each artifact that `message` refers to. */
export const artifactCards = ({ chat }: RowView, message?: Message): unknown =>
  mayReferToArtifacts(message)
    ? html`${lazily(chat, () => import('./artifact-cards.js'))}<agent-cards .message=${message}></agent-cards>`
    : nothing;

/** Tiles for the images and documents of a message or a tool's output. Stored files get a card instead. */
export const fileTiles = ({ chat }: RowView, source: MessageContent, { large = false } = {}): unknown =>
  guard([source], () => {
    const attachments = toDraft(source).attachments.filter(({ kind, artifact }) => kind === 'image' || !artifact);
    if (attachments.length === 0) return nothing;
    reportFailure(chat, import('../../composer/attachments/attachments.js'));
    return html`<agent-attachments ?large=${large} .attachments=${attachments}></agent-attachments>`;
  });
