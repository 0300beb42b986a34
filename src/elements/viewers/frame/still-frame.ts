import { css, html, LitElement, nothing } from 'lit';
import { property, query } from 'lit/decorators.js';
import { define } from '../../base/define.js';
import { buildInto } from './build.js';
import { passEscapeOn } from './escape.js';
import type { Markup } from './markup.js';

const PICTURE_STYLES = `
  :root {
    width: 100vw !important; height: 100vh !important;
    max-width: none !important; max-height: none !important;
    overflow: hidden !important;
  }
`;

/**
 * Shows untrusted HTML or SVG with no scripts and no network. Three guards each stop a script: the sandbox, the
 * frame's policy, and the disarming of the markup. The frame shares the page's origin only so that the page can build
 * its content, which needs no HTML string and so works under a strict CSP. Never add `allow-scripts` to it.
 *
 * @internal
 */
@define('viewer-frame')
export class StillFrame extends LitElement {
  static override styles = css`
    :host {
      display: block;
    }

    /* A frame is opaque unless its scheme is that of its content. */
    iframe {
      display: block;
      width: 100%;
      height: 100%;
      border: 0;
      color-scheme: light;
    }
  `;

  @property({ attribute: false }) markup?: Markup;
  @property() label = '';

  @query('iframe') private readonly frame!: HTMLIFrameElement;

  protected override render(): unknown {
    return html`
      <iframe
        title=${this.label}
        tabindex=${this.markup?.root.tag === 'svg' ? -1 : nothing}
        sandbox="allow-same-origin"
        srcdoc="&lt;meta http-equiv=Content-Security-Policy content=&quot;default-src 'none'; img-src data:; font-src data:; form-action 'none'&quot;&gt;"
        @load=${this.#build}
      ></iframe>
    `;
  }

  protected override updated(): void {
    this.#build();
  }

  readonly #build = () => {
    const view = this.frame.contentWindow as typeof window | null;
    const root = this.markup?.root;
    // Until it has loaded, a frame holds a blank document that lacks the policy.
    if (!root || !view?.document.URL.startsWith('about:srcdoc') || view.document.readyState !== 'complete') return;
    buildInto(view, root, root.tag === 'svg' ? PICTURE_STYLES : '');
    view.addEventListener('keydown', this.#onKeyDown);
  };

  readonly #onKeyDown = ({ key }: KeyboardEvent) => key === 'Escape' && passEscapeOn(this);
}

declare global {
  interface HTMLElementTagNameMap {
    'viewer-frame': StillFrame;
  }
}
