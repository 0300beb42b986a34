import { css, html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { FileViewer } from '../file-viewer.js';
import { loadingState } from '../states.js';
import { styleProperties } from '../style-properties.js';
import { MARGIN, Zoom, type Size } from '../zoom.js';

const styles = css`
  .scroller {
    display: grid;
    background: var(--_surface);
    cursor: grab;
    -webkit-user-select: none;
    user-select: none;
  }

  .scroller:active {
    cursor: grabbing;
  }

  .mat {
    margin: auto;
    padding: ${MARGIN}px;
  }

  /* Light in either scheme, since most drawings with no background of their own are dark lines. */
  .zoomed {
    background: repeating-conic-gradient(#fff 0 25%, #f0f0f2 0 50%) 0 0 / 16px 16px;
    box-shadow: 0 0 0 1px var(--_border);
  }

  .zoomed > * {
    display: block;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }

  .loading {
    position: absolute;
    inset: 0;
  }
`;

/** The base of the viewers whose file is one picture, which can be zoomed and dragged. */
export abstract class PictureViewer<Body extends string | Blob> extends FileViewer<Body> {
  static override styles: CSSResultGroup = [FileViewer.styles, styles];

  /** The picture's own size, once it is known. */
  @state() protected size?: Size;

  /** How far fitting may enlarge the picture. */
  protected largestFit = 1;

  protected readonly zoom: Zoom = new Zoom(this, (room) => {
    const { width, height } = this.size ?? room;
    return Math.min(this.largestFit, room.width / width, room.height / height);
  });

  protected abstract renderPicture(): unknown;

  protected override renderTools(): TemplateResult {
    return this.zoom.renderTools();
  }

  protected renderBody(): unknown {
    const { size, zoom } = this;
    const isReady = size && zoom.isReady;
    const length = (pixels = 0) => `${isReady ? Math.max(1, Math.floor(pixels * zoom.scale)) : 0}px`;
    const box = { width: length(size?.width), height: length(size?.height), visibility: isReady ? '' : 'hidden' };
    return html`
      <div
        class="scroller"
        role="region"
        tabindex="0"
        aria-label=${this.label}
        @wheel=${zoom.onWheel}
        @dblclick=${zoom.toggle}
        @pointerdown=${this.#grab}
        @pointermove=${this.#drag}
      >
        <div class="mat"><div class="zoomed" ${styleProperties(box)}>${this.renderPicture()}</div></div>
      </div>
      ${size ? nothing : loadingState(this.env.locale)}
    `;
  }

  readonly #grab = ({ currentTarget, pointerId, pointerType, button, target, offsetX, offsetY }: PointerEvent) => {
    const scroller = currentTarget as HTMLElement;
    const onScrollbar = target === scroller && (offsetX > scroller.clientWidth || offsetY > scroller.clientHeight);
    if (pointerType === 'mouse' && button === 0 && !onScrollbar) scroller.setPointerCapture(pointerId);
  };

  readonly #drag = ({ currentTarget, pointerId, pointerType, movementX, movementY }: PointerEvent) => {
    const scroller = currentTarget as HTMLElement;
    if (pointerType === 'mouse' && scroller.hasPointerCapture(pointerId)) scroller.scrollBy(-movementX, -movementY);
  };
}
