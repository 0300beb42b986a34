import { css, html, nothing, type CSSResultGroup } from 'lit';
import { property } from 'lit/decorators.js';
import { ShieldQuestionMark } from 'lucide';
import { chatStrings } from '../../../i18n/en/chat.js';
import { stepStrings } from '../../../i18n/en/steps.js';
import { adoptStyles } from '../../base/adopt-styles.js';
import { ChatController } from '../../base/chat-controller.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { icon } from '../../base/icon.js';
import type { MessageList } from './message-list.js';
import { showRow } from './show-row.js';

const ASKING = '[data-status="approval"]';

const listStyles = css`
  .viewport:has(+ agent-waiting-notice[shown]) > .jump {
    display: none;
  }
`;

const styles = css`
  :host {
    position: relative;
  }

  button {
    position: absolute;
    inset: auto 0 var(--_3);
    width: fit-content;
    max-width: calc(100% - var(--_8));
    min-height: var(--_8);
    margin-inline: auto;
    padding: var(--_space) var(--_3);
    border-color: color-mix(in srgb, var(--_warning) 45%, var(--_background));
    border-radius: calc(var(--_radius) * 2);
    box-shadow: var(--_shadow);
    font-size: var(--_small);
    text-align: start;
    overflow-wrap: anywhere;
  }

  button,
  button:hover {
    background: color-mix(in srgb, var(--_warning) 8%, var(--_background));
  }

  .icon {
    color: var(--_warning);
  }

  strong {
    flex: none;
    color: var(--_link);
    font-weight: 600;
  }
`;

/**
 * Floats over the list while a call waits for a person and is out of sight, and leads to it.
 * @internal
 */
@define('agent-waiting-notice')
export class WaitingNotice extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  /** The list hides its own floating button meanwhile. */
  @property({ type: Boolean, reflect: true }) shown = false;

  readonly #t = this.translator({ ...chatStrings, ...stepStrings });
  readonly #rows = new MutationObserver(() => this.#watchStep());
  #sight?: IntersectionObserver;
  #step?: Element | null;

  constructor() {
    super();
    new ChatController(this, { status: () => this.requestUpdate() });
  }

  get #list(): MessageList {
    const { host } = this.getRootNode() as ShadowRoot & { host: MessageList };
    return host;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    adoptStyles(this, listStyles);
    const { renderRoot } = this.#list;
    const report = (entries: IntersectionObserverEntry[]) => (this.shown = !entries.at(-1)?.isIntersecting);
    // A sliver of the step at the edge is not enough.
    const view = { root: renderRoot.querySelector('.scroller'), rootMargin: '-16px 0px' };
    this.#sight = new IntersectionObserver(report, view);
    this.#rows.observe(renderRoot, { subtree: true, childList: true, attributeFilter: ['data-status'] });
    this.#watchStep();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#rows.disconnect();
    this.#sight?.disconnect();
    this.#step = undefined;
  }

  /** The row of a run in progress is always drawn, wherever the reader is. */
  #watchStep(): void {
    const step = this.#list.renderRoot.querySelector(ASKING);
    if (step === this.#step) return;
    this.#step = step;
    this.#sight?.disconnect();
    if (step) this.#sight?.observe(step);
  }

  protected override render(): unknown {
    const { chat } = this.env;
    const step = chat?.askingStep;
    if (!step || !this.shown) return nothing;
    const t = this.#t;
    const text = step.question
      ? t('tool.questionWaits')
      : t('chat.approvalNeeded', { name: chat.toolLabel(step.call) });
    return html`
      <button @click=${this.#show}>
        ${icon(ShieldQuestionMark)}<span>${text}</span> <strong>${t('tool.show')}</strong>
      </button>
    `;
  }

  async #show(): Promise<void> {
    const row = this.env.chat?.activeRow;
    if (row) await showRow(this.#list, row, ASKING);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    /** @internal */
    'agent-waiting-notice': WaitingNotice;
  }
}
