import { css, html, type CSSResultGroup } from 'lit';
import { property } from 'lit/decorators.js';
import { artifactStrings } from '../../../i18n/en/artifacts.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { clampWidth, WIDTHS, type WidthRange } from './layout.js';

const KEY_STEP = 20;

const styles = css`
  /* It reaches inwards, since outwards it would cover the chat's scrollbar. */
  :host {
    position: absolute;
    z-index: 1;
    inset-block: 0;
    inset-inline-start: -1px;
  }

  div {
    width: var(--_reach, 24px);
    height: 100%;
    outline-color: transparent !important;
    cursor: col-resize;
    touch-action: none;
  }

  div:is(:hover, :active, :focus-visible) {
    border-inline-start: 3px solid var(--_accent-text);
  }
`;

/**
 * The handle on the inner edge of its parent, for pointer and keyboard. A double click resizes without dragging.
 *
 * @internal
 */
@define('artifact-resizer')
export class ArtifactResizer extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) range: WidthRange = WIDTHS.width;
  @property({ attribute: false }) value = 0;
  @property({ attribute: false }) onResize?: (width: number) => void;

  readonly #t = this.translator(artifactStrings);

  protected override render(): unknown {
    const { min, max, initial } = this.range;
    return html`
      <div
        role="separator"
        tabindex="0"
        aria-orientation="vertical"
        aria-label=${this.#t('artifacts.resize')}
        aria-valuemin=${min}
        aria-valuemax=${max}
        aria-valuenow=${this.value}
        @pointerdown=${this.#drag}
        @keydown=${this.#step}
        @dblclick=${() => this.#resize(this.value === initial ? max : initial)}
      ></div>
    `;
  }

  /** The width on screen, which a small container may hold below the chosen one, and the sign of a move to the right. */
  #measure() {
    return {
      width: this.parentElement?.offsetWidth ?? 0,
      rightward: getComputedStyle(this).direction === 'rtl' ? 1 : -1,
    };
  }

  #resize(width: number): void {
    this.onResize?.(clampWidth(width, this.range));
  }

  #drag(start: PointerEvent): void {
    if (start.button !== 0) return;
    const handle = start.currentTarget as HTMLElement;
    const { width, rightward } = this.#measure();
    const move = ({ clientX }: PointerEvent) => this.#resize(width + (clientX - start.clientX) * rightward);
    // Otherwise the drag would select text.
    start.preventDefault();
    handle.setPointerCapture(start.pointerId);
    handle.addEventListener('pointermove', move);
    handle.addEventListener('lostpointercapture', () => handle.removeEventListener('pointermove', move), {
      once: true,
    });
  }

  #step(event: KeyboardEvent): void {
    const { width, rightward } = this.#measure();
    const { min, max } = this.range;
    const right = KEY_STEP * rightward;
    const next = { ArrowLeft: width - right, ArrowRight: width + right, Home: min, End: max }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    this.#resize(next);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-resizer': ArtifactResizer;
  }
}
