import { css, html, nothing, type CSSResultGroup } from 'lit';
import { property, state } from 'lit/decorators.js';
import { CircleAlert, LoaderCircle, WifiOff } from 'lucide';
import type { PagedHistory, ServerLink } from '../../../chat/server-link.js';
import { serverStrings } from '../../../i18n/en/server.js';
import { ChatController } from '../../base/chat-controller.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { icon } from '../../base/icon.js';
import { isServerError } from '../../../agents/remote/describe-error.js';

const styles = css`
  /* Over the rows, which must not move when it comes and goes. */
  :host {
    position: absolute;
    z-index: 1;
    inset: var(--_2) var(--_4) auto;
    pointer-events: none;
  }

  [role='status'] {
    display: flex;
    justify-content: center;
  }

  .notice {
    min-height: var(--_8);
    padding-block: var(--_space);
    border-radius: calc(var(--_radius) * 2);
    box-shadow: var(--_shadow);
    font-size: var(--_small);
    pointer-events: auto;
    /* Most waits are over before they are worth a notice. */
    animation: appear 0.4s step-end;
  }

  .notice:has(button) {
    padding-inline-end: var(--_space);
  }

  button {
    flex: none;
    border-radius: calc(var(--_radius) * 2);
    font-weight: 600;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
`;

/**
 * Says when a chat on the server is reconnecting, and loads its earlier messages as the reader nears them.
 * It loads with such a chat and not at the first outage, when it could no longer be fetched.
 * @internal
 */
@define('agent-server-status')
export class ServerStatus extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  /** Not taken from the context, which moves to the next chat before `isNearStart` does. */
  @property({ attribute: false }) server?: ServerLink;
  /** Whether the first loaded rows are in view, or about to be. */
  @property({ attribute: false }) isNearStart = false;
  /** Called when a focused button goes away. */
  @property({ attribute: false }) returnFocus?: () => void;

  @state() private paging?: 'loading' | 'failed';

  readonly #t = this.translator(serverStrings);

  constructor() {
    super();
    new ChatController(this, { status: () => this.requestUpdate() });
  }

  protected override willUpdate(): void {
    const { server } = this;
    // A page that failed is asked for again when the connection is back, or the reader comes this way again.
    if (this.paging === 'failed' && (server?.outage ?? !this.isNearStart)) this.paging = undefined;
    if (this.isNearStart && !this.paging && server?.history.hasEarlier && !server.outage)
      void this.#page(server.history);
  }

  async #page(history: PagedHistory): Promise<void> {
    this.paging = 'loading';
    try {
      await history.loadEarlier();
      // The list must first say whether the start is still near.
      await new Promise(requestAnimationFrame);
      this.paging = undefined;
    } catch {
      this.paging = 'failed';
    }
  }

  protected override render(): unknown {
    return html`<div role="status">${this.#renderNotice()}</div>`;
  }

  #renderNotice(): unknown {
    const t = this.#t;
    const { server } = this;
    if (server?.outage) {
      const { error } = server.outage;
      const needsSignIn = isServerError(error) && error.reason === 'unauthorized';
      return html`
        <div class="notice warning">
          ${icon(WifiOff)}<span>${t(needsSignIn ? 'server.unauthorized' : 'server.reconnecting')}</span>
          ${this.#renderRetry(() => server.reconnect())}
        </div>
      `;
    }
    if (this.paging === 'failed') {
      return html`
        <div class="notice error">
          ${icon(CircleAlert)}<span>${t('server.earlierFailed')}</span>
          ${this.#renderRetry(() => (this.paging = undefined))}
        </div>
      `;
    }
    if (!this.paging) return nothing;
    return html`<div class="notice">${icon(LoaderCircle, 'spin')}<span>${t('server.loadingEarlier')}</span></div>`;
  }

  #renderRetry(retry: () => unknown): unknown {
    const onClick = () => {
      retry();
      this.returnFocus?.();
    };
    return html`<button @click=${onClick}>${this.#t('server.tryAgain')}</button>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    /** @internal */
    'agent-server-status': ServerStatus;
  }
}
