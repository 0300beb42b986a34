import { html, nothing, type CSSResultGroup } from 'lit';
import { query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { PanelRightClose, Sheet } from 'lucide';
import { ArtifactIndex, type ArtifactEntry } from '../../../artifacts/extract.js';
import type { Chat } from '../../../chat/chat.js';
import { isUser } from '../../../chat/messages.js';
import { ChatController } from '../../base/chat-controller.js';
import { ChatPart } from '../../base/chat-part.js';
import { define } from '../../base/define.js';
import { icon, iconButton } from '../../base/icon.js';
import { panelStrings } from '../../../i18n/en/artifact-panel.js';
import { loadLayout, saveLayout, type Layout } from './layout.js';
import { resizer } from './resizer.js';
import { styles } from './styles.js';
import type { Entry } from '../../../chat/entry-tree.js';

/** Long enough that a pointer on its way to the chat's scrollbar does not open the panel. */
const HOVER_DELAY_MS = 300;

/**
 * Lists the artifacts of the current session. It collapses to a strip, and is an overlay
 * inside a size container named `agent` that is narrower than 720 px.
 *
 * @tag artifact-panel
 * @csspart panel-box - The open panel.
 * @csspart panel-header - Its title, count and collapse button.
 * @csspart panel-strip - What is left of it when collapsed.
 * @csspart artifact-row - One artifact.
 * @csspart download - A Download button.
 * @csspart download-status - The progress or failure of a download.
 */
@define('artifact-panel')
export class ArtifactPanel extends ChatPart {
  static override styles: CSSResultGroup = [ChatPart.styles, styles];

  @state() private layout: Layout = loadLayout();
  /** Whether it covers a narrow chat. This is never stored, so a page never starts out covered. */
  @state() private overlaid = false;
  @state() private listFailed = false;

  @query('.panel') private readonly panel!: HTMLElement;

  readonly #t = this.translator(panelStrings);
  readonly #autoOpenedIn = new WeakSet<Chat>();
  readonly #closedIn = new WeakSet<Chat>();
  #index = new ArtifactIndex();
  #entries: readonly ArtifactEntry[] = [];
  #hoverTimer?: ReturnType<typeof setTimeout>;

  constructor() {
    super();
    const listeners = {
      transcript: () => this.#catchUp(),
      rewrite: () => this.#reindex(),
      entry: (entry: Entry) => this.#autoOpen(entry),
    };
    new ChatController(this, listeners, () => this.#enterChat());
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // A rewrite may have gone unheard while it was detached.
    if (this.hasUpdated) this.#reindex();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#endHover();
  }

  protected override render(): unknown {
    const { layout, overlaid } = this;
    const count = this.#entries.length;
    // A page's first number format takes milliseconds, which a chat without artifacts need not wait for.
    const shownCount = count > 0 ? this.env.locale.number(count) : '0';
    const open = overlaid || !layout.collapsed;
    return html`
      <div class="frame" ?data-open=${open} ?data-overlaid=${overlaid} @keydown=${this.#closeOnEscape}>
        <div
          class="strip"
          part="panel-strip"
          @click=${() => this.#setOpen(true)}
          @pointerenter=${this.#startHover}
          @pointerleave=${this.#endHover}
        >
          <button
            type="button"
            class="tab"
            aria-expanded="false"
            aria-label=${this.#t('artifacts.expand', { count: shownCount })}
          >
            ${icon(Sheet)}<span class="count" ?data-some=${count > 0}>${shownCount}</span>
          </button>
        </div>
        <div class="backdrop" @click=${this.#close}></div>
        <section class="panel" part="panel-box" aria-labelledby="title" @focusout=${this.#closeOnLeaving}>
          ${resizer(this.#t('artifacts.resize'), layout.width, (width) => this.#store({ width }))}
          <header part="panel-header">
            <h2 id="title">${this.#t('artifacts.title')} <span class="count">${shownCount}</span></h2>
            ${iconButton(PanelRightClose, this.#t('artifacts.collapse'), this.#close)}
          </header>
          ${open ? this.#renderBody() : nothing}
        </section>
      </div>
    `;
  }

  protected override updated(): void {
    this.panel.style.setProperty('--_width', `${this.layout.width}px`);
  }

  #renderBody(): unknown {
    if (this.#entries.length === 0) {
      return html`
        <div class="empty">
          ${icon(Sheet)}<strong>${this.#t('artifacts.empty')}</strong> ${this.#t('artifacts.emptyHint')}
        </div>
      `;
    }
    if (this.listFailed) return html`<div class="empty" role="alert">${this.#t('artifacts.loadFailed')}</div>`;
    import('./artifact-list.js').catch(() => (this.listFailed = true));
    return keyed(
      this.env.chat,
      html`<artifact-list
        exportparts="artifact-row, download, download-status"
        .entries=${this.#entries}
        .onReveal=${this.#reveal}
      ></artifact-list>`,
    );
  }

  get #path(): readonly Entry[] {
    return this.env.chat?.conversation.path ?? [];
  }

  #catchUp(): void {
    const { entries } = this.#index.catchUp(this.#path.map(({ message }) => message));
    if (entries.length === this.#entries.length) return;
    this.#entries = [...entries];
    this.requestUpdate();
  }

  #reindex(): void {
    this.#index = new ArtifactIndex();
    this.#entries = [];
    this.#catchUp();
    this.requestUpdate();
  }

  /** A swap can close the panel, and never opens it. */
  #enterChat(): void {
    const { chat } = this.env;
    this.#reindex();
    this.overlaid = false;
    if (chat && this.#closedIn.has(chat)) this.#store({ collapsed: true });
  }

  #autoOpen({ id, message }: Entry): void {
    const { chat, options } = this.env;
    if (!chat || options.noAutoOpen || this.#autoOpenedIn.has(chat)) return;
    if (this.#path[this.#entries.at(-1)?.messageIndex ?? -1]?.id !== id) return;
    // A file that the user has just sent is no news, and not worth covering the reply for.
    if (isUser(message) && this.#isOverlay) return;
    this.#autoOpenedIn.add(chat);
    void this.#setOpen(true);
  }

  /** The style sheet decides, by a container query. */
  get #isOverlay(): boolean {
    return getComputedStyle(this.panel).position === 'absolute';
  }

  #store(change: Partial<Layout>): void {
    saveLayout((this.layout = { ...this.layout, ...change }));
  }

  async #setOpen(open: boolean, keepFocus = Boolean(this.shadowRoot?.activeElement)): Promise<void> {
    const { chat } = this.env;
    this.#endHover();
    this.overlaid = open && this.#isOverlay;
    if (!this.#isOverlay) this.#store({ collapsed: !open });
    if (chat) this.#closedIn[open ? 'delete' : 'add'](chat);
    await this.updateComplete;
    if (keepFocus) this.renderRoot.querySelector<HTMLElement>(open ? 'header button' : '.tab')?.focus();
  }

  readonly #close = () => this.#setOpen(false);

  readonly #reveal = async (messageIndex: number) => {
    const { chat } = this.env;
    const entry = this.#path[messageIndex];
    if (this.#isOverlay) await this.#close();
    if (entry) chat?.emit('reveal', entry.id);
  };

  readonly #closeOnEscape = (event: KeyboardEvent) => {
    if (event.key !== 'Escape' || !this.overlaid) return;
    event.stopPropagation();
    void this.#close();
  };

  /** Focus must not go on behind the overlay. A dialog, though, returns it to the row that opened it. */
  readonly #closeOnLeaving = (event: FocusEvent) => {
    const next = event.relatedTarget as Node | null;
    if (!next || !this.overlaid || !this.#isOverlay || this.panel.contains(next)) return;
    if (!(event.composedPath()[0] as Element).ariaHasPopup) void this.#setOpen(false, false);
  };

  readonly #startHover = ({ pointerType, buttons }: PointerEvent) => {
    if (pointerType === 'touch' || buttons) return;
    this.#hoverTimer = setTimeout(() => void this.#setOpen(true), HOVER_DELAY_MS);
  };

  readonly #endHover = () => clearTimeout(this.#hoverTimer);
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-panel': ArtifactPanel;
  }
}
