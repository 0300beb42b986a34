import { html, nothing, type CSSResultGroup } from 'lit';
import { property } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { FileText, LoaderCircle, Table2, X } from 'lucide';
import { toReference } from '../../../artifacts/reference.js';
import type { Attachment } from '../../../chat/draft.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { icon, iconButton } from '../../base/icon.js';
import { reportFailure } from '../../base/report-failure.js';
import { attachmentStrings } from '../../../i18n/en/attachments.js';
import { picture } from './picture.js';
import type { FileAttachment } from '../../../attachments/read.js';
import { styles } from './styles.js';

const THUMBNAIL_PIXELS = 160;
const LARGE_PIXELS = 1600;

interface Reading {
  file: File;
  progress?: number;
  uploading?: boolean;
}

export class AttachmentRemoveEvent extends Event {
  constructor(readonly item: Attachment | Reading) {
    super('agent-attachment-remove');
  }
}

/**
 * Attached files as tiles, each of which opens a preview.
 * @internal
 */
@define('agent-attachments')
export class AgentAttachments extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) attachments: readonly Attachment[] = [];
  /** Files that are still being read. */
  @property({ attribute: false }) reading: readonly Reading[] = [];
  /** Gives each tile a button that fires `agent-attachment-remove`. */
  @property({ type: Boolean }) removable = false;

  /** Shows images at a size that can be read, with no label. */
  @property({ type: Boolean }) large = false;

  readonly #t = this.translator(attachmentStrings);

  #preview(attachment: Attachment): void {
    const { env } = this;
    reportFailure(
      env.chat,
      import('./preview.js').then(({ openAttachment }) => openAttachment(env, attachment)),
    );
  }

  protected override render(): unknown {
    return html`
      <ul aria-label=${this.#t('attachments.list')}>
        ${repeat(
          this.attachments,
          ({ block }) => block,
          (attachment) => this.#renderAttachment(attachment),
        )}
        ${this.reading.map((reading) => this.#renderReading(reading))}
      </ul>
    `;
  }

  #renderAttachment(attachment: Attachment): unknown {
    const { name, kind, block } = attachment;
    const detail = this.#describe(attachment);
    const thumbnail =
      block.type === 'image'
        ? picture(block, this.large ? LARGE_PIXELS : THUMBNAIL_PIXELS)
        : icon(kind === 'table' ? Table2 : FileText);
    return html`
      <li>
        <button
          type="button"
          class="tile"
          aria-label="${this.#t('attachments.preview', { name })} ${detail}"
          title=${name}
          @click=${() => this.#preview(attachment)}
        >
          <span class="thumbnail">${thumbnail}</span> ${this.large ? nothing : label(name, detail)}
        </button>
        ${this.#renderRemove(attachment, name)}
      </li>
    `;
  }

  #describe({ kind, sizeBytes, artifact, reduced }: FileAttachment): string {
    // A reference need not say how large its file is.
    const size = sizeBytes || !artifact ? this.env.locale.size(sizeBytes) : '';
    const count = toReference(artifact)?.totalRows;
    if (count !== undefined) return this.#t('attachments.rows', { count, size });
    return reduced ? this.#t(kind === 'image' ? 'attachments.scaled' : 'attachments.textOnly', { size }) : size;
  }

  #renderReading(reading: Reading): unknown {
    const { file, progress, uploading } = reading;
    const percent = progress ? ` ${this.env.locale.number(progress, { style: 'percent' })}` : '';
    return html`
      <li aria-busy="true">
        <span class="tile">
          <span class="thumbnail">${icon(LoaderCircle, 'spin')}</span>
          ${label(file.name, this.#t(uploading ? 'attachments.uploading' : 'attachments.reading') + percent)}
        </span>
        ${this.#renderRemove(reading, file.name)}
      </li>
    `;
  }

  #renderRemove(item: Attachment | Reading, name: string): unknown {
    const remove = () => this.dispatchEvent(new AttachmentRemoveEvent(item));
    return this.removable ? iconButton(X, this.#t('attachments.remove', { name }), remove) : nothing;
  }
}

const label = (name: string, detail: string) =>
  html`<span class="label"><bdi class="truncate">${name}</bdi> <bdi class="meta truncate">${detail}</bdi></span>`;

declare global {
  interface HTMLElementTagNameMap {
    'agent-attachments': AgentAttachments;
  }
}
