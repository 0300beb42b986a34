import { html, nothing, type CSSResultGroup } from 'lit';
import { property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import { Eye, FileSpreadsheet, MessageSquareText } from 'lucide';
import type { ArtifactEntry } from '../../../artifacts/extract.js';
import { keyOf } from '../../../artifacts/reference.js';
import { describeExpiry, expiryStyles } from '../card/expiry.js';
import { describeFile, fileStyles, previewButton } from '../card/file.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { icon, iconButton } from '../../base/icon.js';
import '../../download/artifact-download.js';
import { artifactStrings } from '../../../i18n/en/artifacts.js';
import { listStyles } from './list-styles.js';

const BATCH = 30;

/**
 * The panel's rows, newest first. Older ones are added as the reader nears the end.
 *
 * @internal
 */
@define('artifact-list')
export class ArtifactList extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, fileStyles, expiryStyles, listStyles];

  /** Oldest first. */
  @property({ attribute: false }) entries: readonly ArtifactEntry[] = [];
  @property({ attribute: false }) onReveal?: (messageIndex: number) => unknown;

  /** The position of the oldest entry on show. Counting from that end, a new artifact pushes no row out. */
  @state() private oldest = Infinity;

  readonly #t = this.translator(artifactStrings);
  #observer?: IntersectionObserver;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#observer = new IntersectionObserver((changes) => {
      if (changes.at(-1)?.isIntersecting) this.oldest = Math.max(0, this.oldest - BATCH);
    });
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#observer?.disconnect();
  }

  protected override willUpdate(): void {
    this.oldest = Math.min(this.oldest, Math.max(0, this.entries.length - BATCH));
  }

  protected override render(): unknown {
    const { entries, env } = this;
    const newest = entries.at(-1);
    return html`
      <ul>
        ${repeat(
          entries.slice(this.oldest).reverse(),
          ({ artifact }) => keyOf(artifact),
          (entry) => guard([entry, env, entry === newest], () => this.#renderRow(entry, entry === newest)),
        )}
      </ul>
    `;
  }

  protected override updated(): void {
    const last = this.renderRoot.querySelector('li:last-of-type');
    this.#observer?.disconnect();
    if (last && this.oldest > 0) this.#observer?.observe(last);
  }

  #renderRow({ artifact, messageIndex }: ArtifactEntry, isNewest: boolean): unknown {
    const name = artifact.fileName;
    const reveal = () => this.onReveal?.(messageIndex);
    const isOnControl = (event: Event) => (event.target as Element).closest('button, artifact-download');
    return html`
      <li part="artifact-row" @click=${(event: Event) => isOnControl(event) ?? reveal()}>
        <span class="tile">${icon(FileSpreadsheet)}</span>
        <div class="line">
          <span class="name truncate" dir="auto" title=${name}>${name}</span>
          ${
            artifact.truncated
              ? html`<span class="badge cut" title=${this.#t('artifacts.cut')}>${this.#t('artifacts.cutBadge')}</span>`
              : nothing
          }
          ${isNewest ? html`<span class="badge">${this.#t('artifacts.new')}</span>` : nothing}
        </div>
        <div class="line actions">
          <div class="facts">${describeFile(this.env, artifact)} ${describeExpiry(this.env, artifact)}</div>
          ${previewButton(this, artifact, 'icon-button', icon(Eye))}
          <artifact-download
            exportparts="download, download-status"
            variant="icon-button"
            .artifact=${artifact}
          ></artifact-download>
          ${iconButton(MessageSquareText, this.#t('artifacts.showFileInChat', { name }), reveal)}
        </div>
      </li>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-list': ArtifactList;
  }
}
