import { css, html, type ReactiveElement, type TemplateResult } from 'lit';
import type { Drawing } from '../frame/markup.js';
import { WorkerResult } from '../worker-result.js';
import type { DiagramWorker } from './worker.js';

/** For the shadow root that holds a diagram's `probe`: white on a dark theme, and black on a light one. */
export const probeStyles = css`
  .scheme-probe {
    position: absolute;
    color: color(from var(--_text) srgb round(g) round(g) round(g));
    transition: color 1ms step-start !important;
  }
`;

/**
 * Draws Mermaid text in a worker, to suit the host's theme, and again whenever the text or the theme changes.
 * Render `probe` anywhere in the host, and give `drawing` to a `<viewer-frame>` of its size.
 */
export class Diagram {
  /** No event tells of a change of theme, but this element's transition does. */
  readonly probe: TemplateResult;
  readonly #host: ReactiveElement;
  readonly #result: WorkerResult<DiagramWorker, Drawing>;

  constructor(host: ReactiveElement & { streaming: boolean }, text: () => string, onError: (error: unknown) => void) {
    this.#host = host;
    this.probe = html`<div class="scheme-probe" @transitionend=${() => host.requestUpdate()}></div>`;
    this.#result = new WorkerResult(host, {
      script: () => import('./worker.js?standalone'),
      args: () => [text(), this.#isDark],
      run: (worker) => worker.call('draw', text(), this.#isDark),
      onError,
    });
  }

  get drawing(): Drawing | undefined {
    return this.#result.value;
  }

  get #isDark(): boolean {
    const probe = this.#host.renderRoot.querySelector('.scheme-probe');
    return probe !== null && getComputedStyle(probe).color.includes('1 1 1');
  }
}
