import { html, nothing, type CSSResultGroup, type PropertyValues } from 'lit';
import { property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import {
  ArrowLeft,
  ChevronLeft,
  ChevronRight,
  GitCompareArrows,
  Maximize2,
  MessageSquarePlus,
  TriangleAlert,
  type IconNode,
} from 'lucide';
import { essenceOf, isChart, isTable, isTextType } from '../../../artifacts/media-type.js';
import { keyOf, type ArtifactReference } from '../../../artifacts/reference.js';
import { artifactStrings } from '../../../i18n/en/artifacts.js';
import { askAbout, canAsk } from '../../base/ask-about.js';
import { ChatController } from '../../base/chat-controller.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { icon, iconButton } from '../../base/icon.js';
import { lazily } from '../../base/lazily.js';
import { reportFailure } from '../../base/report-failure.js';
import '../../download/artifact-download.js';
import { describeFile, factsOf } from '../card/file.js';
import { CatalogueController } from '../catalogue-controller.js';
import { chartBox } from '../chart/chart-box.js';
import { timeOf, titleOf } from '../labels.js';
import { styles } from './styles.js';
import { outcomeOf, Place, type Manuscript, type Writing } from './subject.js';

/** What a view is asked to show. Each request is a new object. */
export interface Opened {
  subject: ArtifactReference | Writing;
  takesFocus?: boolean;
}

/** What a view asks of the panel or dialog around it. */
export interface ViewFrame {
  /** Back to the list, or out of the dialog. `key` is that of the item that was on show. */
  leave(key?: string): void;
  /** Only a panel has this. It opens tables in the dialog from now on. */
  releaseTables?(): void;
  /** Told which version is on show. */
  noteShown?(artifact?: ArtifactReference): void;
}

const PARTS = 'grid, grid-header, download, download-status';

/**
 * One open artifact: its title, versions and actions, above the viewer for its kind.
 *
 * @internal
 */
@define('artifact-view')
export class ArtifactView extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) opened!: Opened;
  @property({ attribute: false }) frame!: ViewFrame;
  /** A dialog has its own title and way out. */
  @property({ type: Boolean, attribute: 'in-dialog' }) inDialog = false;

  @state() private showsChanges = false;

  readonly #t = this.translator(artifactStrings);
  readonly #catalogue = new CatalogueController(this);
  #place?: Place;
  /** The artifact that was asked for, or that the manuscript has become. */
  #artifact?: ArtifactReference;
  #manuscript?: Manuscript;
  /** Stays the text of the artifact that it became, so that the viewer neither fetches it nor loses its place. */
  #writtenText?: { key: string; content: Manuscript };
  #awaitsFrame = false;

  constructor() {
    super();
    const whileWriting = () => {
      if (!this.#manuscript || this.#awaitsFrame) return;
      this.#awaitsFrame = true;
      requestAnimationFrame(() => this.requestUpdate());
    };
    new ChatController(this, { stream: whileWriting, status: whileWriting, transcript: whileWriting });
  }

  /** Whether the reader is at work here: in a table, or with focus on more than the header. */
  get isInUse(): boolean {
    const focused = this.shadowRoot?.activeElement;
    return (this.#shown !== undefined && isTable(this.#shown)) || focused?.localName === 'artifact-viewer';
  }

  get #shown(): ArtifactReference | undefined {
    return this.#place?.version?.artifact ?? this.#artifact;
  }

  protected override willUpdate(changes: PropertyValues<this>): void {
    const { chat } = this.env;
    const { subject } = this.opened;
    this.#awaitsFrame = false;
    if (changes.has('opened')) {
      this.#place = this.#artifact = this.#manuscript = this.#writtenText = undefined;
      this.showsChanges = false;
    }
    if (!this.#place) this.#take('rowId' in subject ? chat && outcomeOf(chat, subject) : subject);
    else if (this.#place.item && this.#catalogue.value) {
      this.#place.follow(this.#catalogue.value);
      this.#artifact = undefined;
    }
  }

  #take(outcome: Manuscript | ArtifactReference | undefined): void {
    const manuscript = this.#manuscript;
    this.#manuscript = outcome && 'status' in outcome ? outcome : undefined;
    if (!outcome || 'status' in outcome) return;
    this.#artifact = outcome;
    this.#place = new Place(this.env.chat, outcome);
    // The last tokens may have come since the last frame.
    const isWhole = manuscript && new Blob([manuscript.text]).size === outcome.sizeBytes;
    if (isWhole) this.#writtenText = { key: keyOf(outcome), content: manuscript };
  }

  protected override updated(): void {
    this.frame.noteShown?.(this.#shown);
    if (!this.#shown && !this.#manuscript) this.frame.leave();
    else if (this.opened.takesFocus) this.renderRoot.querySelector('h2')?.focus();
    // Not again when the reader returns to this chat.
    this.opened.takesFocus = false;
  }

  protected override render(): unknown {
    const artifact = this.#shown;
    const manuscript = this.#manuscript;
    if (!artifact && !manuscript) return nothing;
    const isUnsaved = manuscript && ['failed', 'interrupted', 'done'].includes(manuscript.status);
    return html`
      <div class="header" part="panel-header">
        ${this.inDialog && artifact ? describeFile(this.env, artifact) : this.#renderTitle(artifact, isUnsaved)}
        ${artifact ? [this.#renderVersions(artifact), this.#renderActions(artifact)] : nothing}
        <slot></slot>
      </div>
      ${
        isUnsaved
          ? html`<div class="notice warning">
              ${icon(TriangleAlert)}<span role="status">${this.#t('artifacts.unsaved')}</span>
            </div>`
          : nothing
      }
      ${artifact && isTable(artifact) ? this.#renderTable(artifact) : this.#renderViewer(artifact)}
    `;
  }

  #renderTitle(artifact?: ArtifactReference, isUnsaved = false): unknown {
    const t = this.#t;
    const version = this.#place?.version;
    const name = artifact?.fileName ?? (this.#manuscript?.fileName || t('artifacts.untitled'));
    const progress = t(this.#manuscript?.status === 'approval' ? 'artifacts.awaitingApproval' : 'artifacts.writing');
    const facts = artifact && factsOf(this.env, artifact, version ? timeOf(version, this.env.locale) : '');
    return html`
      <span class="back"
        >${iconButton(ArrowLeft, t('artifacts.back'), () => this.frame.leave(this.#place?.item?.key))}</span
      >
      <div class="title">
        <h2 class="truncate" dir="auto" tabindex="-1" title=${name}>${version ? titleOf(version) : name}</h2>
        <span class="meta truncate"><bdi>${facts ?? (isUnsaved ? '' : progress)}</bdi></span>
      </div>
    `;
  }

  get #previous(): ArtifactReference | undefined {
    return this.#place?.item?.versions[this.#place.position - 1]?.artifact;
  }

  #renderVersions(artifact: ArtifactReference): unknown {
    const t = this.#t;
    const place = this.#place;
    const versions = place?.item?.versions ?? [];
    if (!place || versions.length < 2) return nothing;
    const count = { position: place.position + 1, total: versions.length };
    // Not `disabled`, which would drop the focus on the first and last version.
    const turn = (shape: IconNode, label: string, to?: ArtifactReference) => html`
      <button
        type="button"
        class="icon-button"
        title=${label}
        aria-label=${label}
        aria-disabled=${!to}
        @click=${() => to && this.#turnTo(to)}
      >
        ${icon(shape, 'chevron')}
      </button>
    `;
    const canCompare = isComparable(artifact) && isComparable(this.#previous);
    return html`
      <div class="versions">
        ${turn(ChevronLeft, t('artifacts.previousVersion'), this.#previous)}
        <span class="meta" aria-live="polite">${t('artifacts.version', count)}</span>
        ${turn(ChevronRight, t('artifacts.nextVersion'), versions[place.position + 1]?.artifact)}
        <button
          type="button"
          class="icon-button"
          title=${t('artifacts.changes')}
          aria-label=${t('artifacts.changes')}
          aria-pressed=${canCompare && this.showsChanges}
          aria-disabled=${!canCompare}
          ?hidden=${!isComparable(artifact)}
          @click=${() => canCompare && (this.showsChanges = !this.showsChanges)}
        >
          ${icon(GitCompareArrows)}
        </button>
      </div>
    `;
  }

  #turnTo(artifact: ArtifactReference): void {
    this.#place?.turnTo(artifact);
    this.requestUpdate();
  }

  /** The explorer has its own Ask and Download, which know of its filters. */
  #renderActions(artifact: ArtifactReference): unknown {
    const t = this.#t;
    const { env } = this;
    if (isTable(artifact)) return iconButton(Maximize2, t('artifacts.moveToDialog'), () => this.#toDialog(artifact));
    const ask = () => {
      if (this.inDialog) this.frame.leave();
      askAbout(env, artifact);
    };
    return html`
      ${
        canAsk(env)
          ? html`<button
              type="button"
              class="ask outlined"
              title=${t('artifacts.ask')}
              aria-label=${t('artifacts.ask')}
              @click=${ask}
            >
              ${icon(MessageSquarePlus)}<span>${t('artifacts.ask')}</span>
            </button>`
          : nothing
      }
      <artifact-download exportparts=${PARTS} variant="icon-button" .artifact=${artifact}></artifact-download>
    `;
  }

  #toDialog(artifact: ArtifactReference): void {
    const { env, frame } = this;
    const move = async () => {
      const { openExplorer } = await import('../../explorer/dialog/explorer-dialog.js');
      this.renderRoot.querySelector('artifact-table')?.handOver();
      frame.releaseTables?.();
      frame.leave(this.#place?.item?.key);
      // After focus has gone to the list, which is where the dialog will return it.
      await new Promise(requestAnimationFrame);
      await openExplorer(env, artifact);
    };
    reportFailure(env.chat, move());
  }

  #renderTable(artifact: ArtifactReference): unknown {
    return html`${lazily(this.env.chat, () => import('../../explorer/dialog/artifact-table.js'))}
    ${keyed(keyOf(artifact), html`<artifact-table exportparts=${PARTS} .artifact=${artifact}></artifact-table>`)}`;
  }

  #renderViewer(artifact?: ArtifactReference): unknown {
    if (artifact && isChart(artifact)) return chartBox(this.env, artifact);
    const compareWith = this.showsChanges && isComparable(this.#previous) ? this.#previous : undefined;
    const written = artifact && !compareWith && this.#writtenText?.key === keyOf(artifact) && this.#writtenText.content;
    return html`${lazily(this.env.chat, () => import('../../viewers/artifact-viewer.js'))}
      <artifact-viewer
        exportparts=${PARTS}
        .artifact=${artifact}
        .content=${this.#manuscript ?? (written || undefined)}
        .streaming=${this.#manuscript?.status === 'preparing'}
        .compareWith=${compareWith}
      ></artifact-viewer>`;
  }
}

const isComparable = (artifact?: ArtifactReference) =>
  artifact !== undefined && !isTable(artifact) && isTextType(essenceOf(artifact.mediaType));

declare global {
  interface HTMLElementTagNameMap {
    'artifact-view': ArtifactView;
  }
}
