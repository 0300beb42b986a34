import { css, html, type CSSResultGroup, type PropertyValues } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { LoaderCircle } from 'lucide';
import type { ArtifactReference } from '../../../artifacts/reference.js';
import { drawScaled } from '../../../attachments/draw-scaled.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { icon } from '../../base/icon.js';
import { fetchBytes } from '../../viewers/read.js';
import { preview } from './file.js';

/** A larger image is fetched only when the reader asks. */
const MAX_BYTES = 20e6;
const MAX_SIDE_PIXELS = 1600;

const styles = css`
  /* Of one height from the start, so that the chat does not jump. */
  :host {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    place-items: center;
    height: min(400px, 66cqi);
    padding: var(--_2);
    border-block-start: 1px solid var(--_border);
    background: var(--_surface);
  }

  /* White, since most drawings with no background of their own are dark lines. */
  canvas {
    max-width: 100%;
    max-height: 100%;
    background: #fff;
    cursor: zoom-in;
  }
`;

/**
 * The image of a card, at a size that can be read. If it cannot be shown it takes no room, and Preview says why.
 *
 * @internal
 */
@define('artifact-picture')
export class CardPicture extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) artifact!: ArtifactReference;

  @state() private isDrawn = false;

  @query('canvas') private readonly canvas!: HTMLCanvasElement;

  #loading?: AbortController;

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stop();
  }

  protected override willUpdate(changes: PropertyValues<this>): void {
    if (!changes.has('artifact')) return;
    this.#stop();
    this.isDrawn = false;
  }

  protected override render(): unknown {
    const { artifact, isDrawn } = this;
    return html`
      <span class="meta" ?hidden=${isDrawn}>${icon(LoaderCircle, 'spin')}</span>
      <canvas
        role="img"
        aria-label=${artifact.fileName}
        ?hidden=${!isDrawn}
        @click=${() => preview(this, artifact)}
      ></canvas>
    `;
  }

  protected override updated(): void {
    if (this.isConnected && !this.isDrawn && !this.#loading) void this.#draw();
  }

  #stop(): void {
    this.#loading?.abort();
    this.#loading = undefined;
  }

  /** On a canvas, because a strict CSP allows no `blob:` address in an `<img>`. */
  async #draw(): Promise<void> {
    const { signal } = (this.#loading = new AbortController());
    try {
      const bitmap = await createImageBitmap(await fetchBytes(this.artifact, this.env, { signal, limit: MAX_BYTES }));
      if (!signal.aborted) {
        drawScaled(bitmap, this.canvas, Math.min(1, MAX_SIDE_PIXELS / Math.max(bitmap.width, bitmap.height)));
        this.isDrawn = true;
      }
      bitmap.close();
    } catch {
      // The card still has Preview and Download.
    }
    if (signal.aborted) return;
    this.hidden = !this.isDrawn;
    // After a failure, the next update tries again: the host may have set its source late.
    this.#loading = undefined;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-picture': CardPicture;
  }
}
