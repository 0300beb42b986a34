import { define } from '../../base/define.js';
import type { Drawing } from '../frame/markup.js';
import type { TextWorker } from '../text-worker.js';
import { WorkerResult } from '../worker-result.js';
import { DrawingViewer } from './drawing-viewer.js';

/**
 * An SVG picture. Its scripts never run.
 *
 * @internal
 */
@define('viewer-svg')
export class SvgViewer extends DrawingViewer {
  protected override largestFit = 4;

  readonly #drawing = new WorkerResult<TextWorker, Drawing>(this, {
    script: () => import('../text-worker.js?standalone'),
    args: () => [this.body],
    run: (worker) => worker.call('readSvg', this.body, this.streaming),
    onError: this.fail,
  });

  protected get drawing(): Drawing | undefined {
    return this.#drawing.value;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'viewer-svg': SvgViewer;
  }
}
