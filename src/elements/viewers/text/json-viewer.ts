import { html } from 'lit';
import { define } from '../../base/define.js';
import { FileViewer } from '../file-viewer.js';
import { loadingState } from '../states.js';
import type { TextWorker } from '../text-worker.js';
import { WorkerResult } from '../worker-result.js';
import './text-viewer.js';

/**
 * JSON, indented and coloured.
 *
 * @internal
 */
@define('viewer-json')
export class JsonViewer extends FileViewer<string> {
  readonly #indented = new WorkerResult<TextWorker, string | undefined>(this, {
    script: () => import('../text-worker.js?standalone'),
    args: () => [this.streaming || this.body],
    run: async (worker) => (this.streaming ? undefined : worker.call('indentJson', this.body)),
    onError: this.fail,
  });

  protected renderBody(): unknown {
    return loadingState(this.env.locale);
  }

  protected override render(): unknown {
    const text = this.streaming ? this.body : this.#indented.value;
    if (text === undefined) return super.render();
    return html`
      <viewer-text
        .body=${text}
        .fileName=${this.fileName}
        .mediaType=${'application/json'}
        .streaming=${this.streaming}
      ></viewer-text>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'viewer-json': JsonViewer;
  }
}
