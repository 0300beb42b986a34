import { html, type TemplateResult } from 'lit';
import { query } from 'lit/decorators.js';
import { drawScaled } from '../../../attachments/draw-scaled.js';
import { define } from '../../base/define.js';
import { typeOf } from '../kinds.js';
import { styleProperties } from '../style-properties.js';
import { whileConnected } from '../while-connected.js';
import { animate } from './animation.js';
import { PictureViewer } from './picture-viewer.js';

/** The largest canvas that every browser will make. */
const CANVAS = { pixels: 4096 * 4096, side: 16_384 };

/**
 * A bitmap. It is drawn on a canvas, because a strict CSP allows no `blob:` address in an `<img>`.
 *
 * @internal
 */
@define('viewer-image')
export class ImageViewer extends PictureViewer<Blob> {
  @query('canvas') private readonly canvas!: HTMLCanvasElement;

  constructor() {
    super();
    whileConnected(this, (signal) => void this.#paint(signal).catch(this.fail));
  }

  async #paint(signal: AbortSignal): Promise<void> {
    const bitmap = await createImageBitmap(this.body);
    const { width, height } = bitmap;
    const scale = Math.min(1, Math.sqrt(CANVAS.pixels / (width * height)), CANVAS.side / Math.max(width, height));
    drawScaled(bitmap, this.canvas, scale);
    bitmap.close();
    this.size = { width, height };
    const type = typeOf(this);
    // The first frame stays if the others cannot be read.
    if (type !== 'image/jpeg') await animate(this.body, type, this.canvas, signal).catch(() => undefined);
  }

  protected override renderTools(): TemplateResult {
    const { size } = this;
    return html`
      <span class="lead meta truncate"><bdi>${size && `${size.width} × ${size.height}`}</bdi></span>
      ${super.renderTools()}
    `;
  }

  protected renderPicture(): unknown {
    const rendering = { 'image-rendering': this.zoom.scale >= 3 ? 'pixelated' : '' };
    return html`<canvas role="img" aria-label=${this.fileName} ${styleProperties(rendering)}></canvas>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'viewer-image': ImageViewer;
  }
}
