import { html, nothing, type CSSResultGroup } from 'lit';
import { property, query } from 'lit/decorators.js';
import { Download as DownloadIcon, X } from 'lucide';
import type { ArtifactReference } from '../../artifacts/reference.js';
import type { ArtifactFailure } from '../../artifacts/source/source.js';
import { define } from '../base/define.js';
import { AgentElement } from '../base/element.js';
import { icon, iconButton } from '../base/icon.js';
import { artifactStrings } from '../../i18n/en/artifacts.js';
import { commonStrings } from '../../i18n/en/common.js';
import { Download } from './download.js';
import { failureContent, failureStyles, noticeContent } from './failure.js';
import { KeptState } from './kept-state.js';
import { canChooseFile, chooseFile } from '../base/save-file.js';
import { styles } from './styles.js';
import { FocusKeeper } from '../base/focus-keeper.js';

/**
 * An artifact's Download button, and its progress or failure. It has no box of its own: in a wrapping flex row,
 * the button is an item and the status takes a line below.
 *
 * @internal
 */
@define('artifact-download')
export class ArtifactDownloadControl extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, failureStyles, styles];

  @property({ attribute: false }) artifact?: ArtifactReference;
  /** The button's text and name, in place of "Download". */
  @property() label?: string;
  @property() variant: 'outlined' | 'primary' | 'icon-button' = 'outlined';

  @query('[part=download]') private readonly button!: HTMLButtonElement;

  readonly #t = this.translator({ ...artifactStrings, ...commonStrings });
  readonly #download = new KeptState(this, 'downloads', () => new Download());
  /** Several controls may show a failure. Only the one that was pressed speaks it. */
  #pressed = false;
  #canChooseFile = canChooseFile();

  constructor() {
    super();
    new FocusKeeper(this, () => this.button.focus({ preventScroll: true }));
  }

  protected override render(): unknown {
    const state = this.#download.value?.state;
    if (!this.artifact || !state) return nothing;
    const name = this.artifact.fileName;
    const text = this.label ?? this.#t('artifacts.download');
    const iconOnly = this.variant === 'icon-button';
    return html`
      <button
        type="button"
        part="download"
        class=${this.variant}
        title=${iconOnly ? text : nothing}
        aria-label=${this.label ?? this.#t('artifacts.downloadFile', { name })}
        aria-disabled=${state.status === 'running'}
        @click=${this.#start}
      >
        ${icon(DownloadIcon)}${iconOnly ? nothing : text}
      </button>
      ${state.status === 'running' ? this.#renderProgress(name, state.receivedBytes, state.sizeBytes) : nothing}
      ${state.status === 'failed' ? this.#renderFailure(state.reason) : nothing}
    `;
  }

  #renderProgress(name: string, receivedBytes: number, sizeBytes = 0): unknown {
    const { locale } = this.env;
    const received = locale.size(receivedBytes);
    const isMeasured = sizeBytes > 0 && receivedBytes <= sizeBytes;
    return html`
      <div class="status progress meta" part="download-status">
        <progress
          aria-label=${this.#t('artifacts.downloading', { name })}
          value=${isMeasured ? receivedBytes / sizeBytes : nothing}
        ></progress>
        <span dir="auto"
          >${isMeasured ? this.#t('artifacts.progress', { received, total: locale.size(sizeBytes) }) : received}</span
        >
        ${iconButton(X, this.#t('artifacts.cancelDownload', { name }), this.#cancel)}
      </div>
    `;
  }

  #renderFailure(reason: ArtifactFailure): unknown {
    const content =
      reason === 'no-space' && this.#canChooseFile
        ? noticeContent(this.#t('artifacts.tooLargeToHold'), this.#t('artifacts.saveAs'), this.#saveAs, this.#pressed)
        : failureContent(this.env.locale, reason, this.#start, this.#pressed);
    return html`
      <div class="status notice error" part="download-status">
        ${content} ${iconButton(X, this.#t('common.dismiss'), this.#cancel)}
      </div>
    `;
  }

  readonly #start = () => {
    this.#pressed = true;
    if (this.artifact) void this.#download.value?.start(this.artifact, this.env);
  };

  readonly #saveAs = async () => {
    const { artifact, env } = this;
    const download = this.#download.value;
    if (!artifact || !download) return;
    this.#pressed = true;
    try {
      const target = await chooseFile(artifact.fileName);
      if (target) void download.start(artifact, env, target);
    } catch {
      // The picker is barred, as in a frame from another origin. The plain message says what else to try.
      this.#canChooseFile = false;
      this.requestUpdate();
    }
  };

  readonly #cancel = () => this.#download.value?.cancel();
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-download': ArtifactDownloadControl;
  }
}
