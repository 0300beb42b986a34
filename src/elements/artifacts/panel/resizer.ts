import { html, type TemplateResult } from 'lit';
import { clampWidth, DEFAULT_WIDTH, MAX_WIDTH, MIN_WIDTH } from './layout.js';

const KEY_STEP = 20;

/** The width on screen, which a small container may hold below the chosen one, and the sign of a move to the right. */
function measure(handle: HTMLElement) {
  return {
    width: handle.parentElement?.offsetWidth ?? 0,
    rightward: getComputedStyle(handle).direction === 'rtl' ? 1 : -1,
  };
}

/** The handle on the inner edge of its parent, for pointer and keyboard. A double click resizes without dragging. */
export function resizer(label: string, current: number, onResize: (width: number) => void): TemplateResult {
  function drag(start: PointerEvent) {
    if (start.button !== 0) return;
    const handle = start.currentTarget as HTMLElement;
    const { width, rightward } = measure(handle);
    const move = ({ clientX }: PointerEvent) => onResize(clampWidth(width + (clientX - start.clientX) * rightward));
    // Otherwise the drag would select text.
    start.preventDefault();
    handle.setPointerCapture(start.pointerId);
    handle.addEventListener('pointermove', move);
    handle.addEventListener('lostpointercapture', () => handle.removeEventListener('pointermove', move), {
      once: true,
    });
  }

  function step(event: KeyboardEvent) {
    const { width, rightward } = measure(event.currentTarget as HTMLElement);
    const right = KEY_STEP * rightward;
    const next = { ArrowLeft: width - right, ArrowRight: width + right, Home: MIN_WIDTH, End: MAX_WIDTH }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    onResize(clampWidth(next));
  }

  return html`
    <div
      class="resizer"
      role="separator"
      tabindex="0"
      aria-orientation="vertical"
      aria-label=${label}
      aria-valuemin=${MIN_WIDTH}
      aria-valuemax=${MAX_WIDTH}
      aria-valuenow=${current}
      @pointerdown=${drag}
      @keydown=${step}
      @dblclick=${() => onResize(current === DEFAULT_WIDTH ? MAX_WIDTH : DEFAULT_WIDTH)}
    ></div>
  `;
}
