import { css, html, nothing, type CSSResultGroup } from 'lit';
import { state } from 'lit/decorators.js';
import { Music } from 'lucide';
import { define } from '../base/define.js';
import { icon } from '../base/icon.js';
import { FileViewer } from './file-viewer.js';
import { typeOf } from './kinds.js';
import { ViewerProblem } from './problem.js';
import { whileConnected } from './while-connected.js';

const styles = css`
  video {
    flex: 1;
    width: 100%;
    min-height: 0;
    background: #000;
    outline-offset: -2px;
  }

  .empty {
    grid-template-columns: minmax(0, 420px);
    gap: var(--_4);
  }

  .empty > .icon {
    font-size: 2.4em;
  }

  audio {
    width: 100%;
  }
`;

/** A playlist or a manifest is text that names addresses, which some browsers would fetch. */
const isPlaylist = async (blob: Blob) => /^\s*(#EXT|<|$)/i.test(await blob.slice(0, 512).text());

/**
 * Audio and video, in the browser's own player.
 *
 * @internal
 */
@define('viewer-media')
export class MediaViewer extends FileViewer<Blob> {
  static override styles: CSSResultGroup = [FileViewer.styles, styles];

  @state() private url?: string;

  constructor() {
    super();
    whileConnected(this, (signal) => void this.#open(signal).catch(this.fail));
  }

  async #open(signal: AbortSignal): Promise<void> {
    if (await isPlaylist(this.body)) throw new ViewerProblem('unplayable');
    signal.throwIfAborted();
    // The address has the page's origin and can be opened in a tab, so its type must never be one of a document.
    const type = /^(audio|video)\/[\w.-]+$/.exec(typeOf(this))?.[0] ?? 'application/octet-stream';
    const url = URL.createObjectURL(new Blob([this.body], { type }));
    signal.addEventListener('abort', () => {
      this.url = undefined;
      URL.revokeObjectURL(url);
    });
    this.url = url;
  }

  protected renderBody(): unknown {
    const { url, fileName } = this;
    if (!url) return nothing;
    const refuse = () => this.fail(new ViewerProblem('unplayable'));
    const isAudio = typeOf(this).startsWith('audio/') || /\.(mp3|wav|oga|opus|flac|m4a|aac)$/i.test(fileName);
    return isAudio
      ? html`<div class="empty">
          ${icon(Music)}<audio controls aria-label=${fileName} src=${url} @error=${refuse}></audio>
        </div>`
      : html`<video controls playsinline aria-label=${fileName} src=${url} @error=${refuse}></video>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'viewer-media': MediaViewer;
  }
}
