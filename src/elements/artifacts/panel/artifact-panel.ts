import { css, html, nothing, type CSSResultGroup } from 'lit';
import type { Entry } from '../../../chat/entry-tree.js';
import { mayReferToArtifacts, toolCallsOf } from '../../../chat/messages.js';
import { ChatController } from '../../base/chat-controller.js';
import { ChatPart } from '../../base/chat-part.js';
import { define } from '../../base/define.js';
import { lazily } from '../../base/lazily.js';
import { loadLayout } from './layout.js';

const styles = css`
  :host {
    display: flex;
    flex: none;
    width: fit-content;
    max-width: 100%;
    min-height: 0;
  }

  /* Holds an open panel's place while its code loads. */
  @container agent (width >= 720px) {
    :not(:defined) {
      width: var(--_held);
    }
  }
`;

/** A document shows in the panel from its call on, before there is a result. */
const needsPanel = ({ message }: Entry) => mayReferToArtifacts(message) || toolCallsOf(message).length > 0;

/**
 * Lists the artifacts of the current session, and widens to show one beside the chat. It collapses to a strip, and is
 * an overlay inside a size container named `agent` that is narrower than 720 px.
 *
 * @tag artifact-panel
 * @fires {ArtifactAddEvent} artifact-add - A tool or the user has brought a new artifact into the chat.
 * @fires {ArtifactPreviewEvent} artifact-preview - The user has opened an artifact.
 * @fires {ArtifactDownloadEvent} artifact-download - The user has saved an artifact, or an export of its rows.
 * @csspart panel-box - The open panel.
 * @csspart panel-header - The title and buttons of the list, or of the open artifact.
 * @csspart panel-strip - What is left of it when collapsed.
 * @csspart artifact-row - One artifact.
 * @csspart download - A Download button.
 * @csspart download-status - The progress or failure of a download.
 */
@define('artifact-panel')
export class ArtifactPanel extends ChatPart {
  static override styles: CSSResultGroup = [ChatPart.styles, styles];

  readonly #layout = loadLayout();
  /** A closed panel shows nothing in a chat without tools or files, so its code loads only once there are some. */
  #isNeeded = !this.#layout.collapsed;
  readonly #missed: Entry[] = [];

  constructor() {
    super();
    const look = (entries: readonly Entry[]) => {
      if (this.#isNeeded || !entries.some(needsPanel)) return;
      this.#isNeeded = true;
      this.requestUpdate();
    };
    let entriesSeen = 0;
    const atNewEntries = () => {
      const path = this.env.chat?.path ?? [];
      look(path.slice(entriesSeen));
      entriesSeen = path.length;
    };
    const atPath = () => {
      entriesSeen = 0;
      atNewEntries();
    };
    const atReply = () => {
      const reply = this.env.chat?.conversation.progress.reply;
      if (reply) look([reply]);
    };
    const keep = (entry: Entry) => {
      if (this.#isNeeded && !this.renderRoot.querySelector('artifact-dock')?.hasUpdated) this.#missed.push(entry);
    };
    new ChatController(this, { rewrite: atPath, transcript: atNewEntries, stream: atReply, entry: keep }, atPath);
  }

  protected override render(): unknown {
    if (!this.#isNeeded) return nothing;
    const { collapsed, width } = this.#layout;
    return html`${lazily(this.env.chat, () => import('./artifact-dock.js'))}<artifact-dock
        exportparts="panel-box, panel-header, panel-strip, artifact-row, grid, grid-header, download, download-status"
        .style=${`--_held: ${collapsed ? 0 : width}px`}
        .missed=${this.#missed}
      ></artifact-dock>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-panel': ArtifactPanel;
  }
}
