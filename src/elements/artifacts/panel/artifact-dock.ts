import { html, nothing, type CSSResultGroup } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { PanelRightClose, Sheet } from 'lucide';
import { WRITE_DOCUMENT } from '../../../artifacts/document-names.js';
import { isTable } from '../../../artifacts/media-type.js';
import type { ArtifactReference } from '../../../artifacts/reference.js';
import type { Beside, Chat } from '../../../chat/chat.js';
import type { Entry } from '../../../chat/entry-tree.js';
import { toolCallsOf } from '../../../chat/messages.js';
import { panelStrings } from '../../../i18n/en/artifact-panel.js';
import { paced } from '../../base/paced.js';
import { ChatController } from '../../base/chat-controller.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { icon, iconButton } from '../../base/icon.js';
import { CatalogueController } from '../catalogue-controller.js';
import type { Opened, ViewFrame } from '../view/artifact-view.js';
import { LastOpened } from './last-opened.js';
import { loadLayout, saveLayout, WIDTHS, type Layout } from './layout.js';
import { styles } from './styles.js';

/** Long enough that a pointer on its way to the chat's scrollbar does not open the panel. */
const HOVER_DELAY_MS = 300;

/** What the panel remembers of a chat until the page closes. */
interface Visit {
  hasAutoOpened?: boolean;
  wasClosed?: boolean;
  opened?: Opened;
  /** The last call of `write_document` that was noticed. */
  writing?: string;
}

/**
 * All that `<artifact-panel>` shows: the strip, or the box with the list or an open artifact.
 *
 * @internal
 */
@define('artifact-dock')
export class ArtifactDock extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  /** The entries that arrived live while this element's code was loading. It takes them out. */
  @property({ attribute: false }) missed: Entry[] = [];

  @state() private layout: Layout = loadLayout();
  /** Whether it covers a narrow chat. This is never stored, so a page never starts out covered. */
  @state() private overlaid = false;
  @state() private loadFailed = false;

  @query('.panel') private readonly panel!: HTMLElement | null;

  readonly #t = this.translator(panelStrings);
  readonly #catalogue = new CatalogueController(this);
  readonly #visits = new WeakMap<Chat, Visit>();
  readonly #lastOpened = new LastOpened();
  #visit: Visit = {};
  #chat?: Chat;
  #hoverTimer?: ReturnType<typeof setTimeout>;

  constructor() {
    super();
    const watch = () => this.#watchForWriting();
    const listeners = { stream: paced(watch), transcript: watch, entry: (entry: Entry) => this.#noticeArrival(entry) };
    new ChatController(this, listeners, () => this.#enterChat());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#endHover();
  }

  protected override render(): unknown {
    const { layout, overlaid } = this;
    const count = this.#catalogue.value?.size ?? 0;
    const shownCount = this.env.locale.number(count);
    const open = overlaid || !layout.collapsed;
    const isSplit = open && this.#visit.opened !== undefined;
    const collapse = iconButton(PanelRightClose, this.#t('artifacts.collapse'), this.#close);
    return html`
      <div
        class="frame"
        ?data-open=${open}
        ?data-overlaid=${overlaid}
        ?data-split=${isSplit}
        @keydown=${this.#closeOnEscape}
      >
        <div
          class="strip"
          part="panel-strip"
          ?hidden=${count === 0}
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
            ${icon(Sheet)}<span class="count">${shownCount}</span>
          </button>
        </div>
        <div class="backdrop" @click=${this.#close}></div>
        <section class="panel" part="panel-box" tabindex="-1" aria-labelledby="title" @focusout=${this.#closeOnLeaving}>
          ${open ? this.#renderResizer() : nothing}
          <header part="panel-header" ?hidden=${isSplit}>
            <h2 id="title">${this.#t('artifacts.title')} <span class="count">${shownCount}</span></h2>
            ${collapse}
          </header>
          ${open ? keyed(this.env.chat, this.#renderBody(collapse)) : nothing}
        </section>
      </div>
    `;
  }

  protected override firstUpdated(): void {
    // It needs the layout, and may open the panel, which is another update.
    queueMicrotask(() => this.#catchUp());
  }

  #catchUp(): void {
    this.#watchForWriting();
    for (const entry of this.missed.splice(0)) {
      this.#catalogue.value?.noteLive(entry);
      this.#noticeArrival(entry);
    }
  }

  protected override updated(): void {
    this.panel?.style.setProperty('--_width', `${this.layout[this.#widthName]}px`);
    if (this.#chat && this.isConnected) this.#chat.beside = this.#beside;
    if (this.#visit.opened) return;
    this.#lastOpened.note(undefined);
    const subject = this.#lastOpened.take(this.#catalogue.value);
    // In a microtask, so that the list is never painted.
    if (subject && !this.layout.collapsed && this.#hasRoom) queueMicrotask(() => this.#show({ subject }));
  }

  get #widthName(): keyof typeof WIDTHS {
    return this.#visit.opened ? 'splitWidth' : 'width';
  }

  #renderResizer(): unknown {
    const name = this.#widthName;
    return html`<artifact-resizer
      .range=${WIDTHS[name]}
      .value=${this.layout[name]}
      .onResize=${(width: number) => this.#store({ [name]: width })}
    ></artifact-resizer>`;
  }

  /** The list stays while an artifact is open, so that Back finds it as it was. */
  #renderBody(collapse: unknown): unknown {
    if (this.loadFailed) return html`<p class="empty" role="alert">${this.#t('artifacts.loadFailed')}</p>`;
    const { opened } = this.#visit;
    import('./contents.js').catch(() => this.#failToLoad());
    return html`
      <artifact-list
        exportparts="artifact-row, download, download-status"
        ?hidden=${opened !== undefined}
        .onReveal=${this.#reveal}
      ></artifact-list>
      ${
        opened &&
        html`<artifact-view
          exportparts="panel-header, grid, grid-header, download, download-status"
          .opened=${opened}
          .frame=${this.#frame}
          >${collapse}</artifact-view
        >`
      }
    `;
  }

  #failToLoad(): void {
    this.loadFailed = true;
    this.#visit.opened = undefined;
  }

  readonly #beside: Beside = {
    canShow: (artifact) => this.#hasRoom && this.#catalogue.value?.itemOf(artifact) !== undefined,
    takesTables: () => this.layout.takesTables,
    show: (artifact: ArtifactReference) => {
      if (isTable(artifact)) this.#store({ takesTables: true });
      this.#show({ subject: artifact, takesFocus: true });
    },
  };

  readonly #frame: ViewFrame = {
    leave: (key) => {
      const hadFocus = this.#hasFocus;
      this.#visit.opened = undefined;
      this.requestUpdate();
      if (hadFocus) void this.updateComplete.then(() => this.renderRoot.querySelector('artifact-list')?.focusRow(key));
    },
    noteShown: (artifact) => this.#lastOpened.note(artifact),
    releaseTables: () => this.#store({ takesTables: false }),
  };

  #show(opened: Opened): void {
    void this.#setOpen(true, false);
    this.#visit.opened = opened;
  }

  /** A swap can close the panel, and never opens it. */
  #enterChat(): void {
    const { chat } = this.env;
    if (this.#chat?.beside === this.#beside) this.#chat.beside = undefined;
    this.#chat = chat;
    this.#visit = (chat && this.#visits.get(chat)) ?? {};
    if (chat) this.#visits.set(chat, this.#visit);
    this.overlaid = false;
    if (this.#visit.wasClosed) this.#store({ collapsed: true });
  }

  /** It opens by itself once in a chat, and never over it. */
  get #mayAutoOpen(): boolean {
    return !this.#visit.hasAutoOpened && !this.env.options.noAutoOpen && this.#hasRoom;
  }

  #noticeArrival({ id }: Entry): void {
    const { arrived } = this.#catalogue.value ?? {};
    if (arrived?.entryId !== id || !this.#mayAutoOpen) return;
    this.#visit.hasAutoOpened = true;
    if (arrived.call?.name === WRITE_DOCUMENT) this.#show({ subject: arrived.artifact });
    else void this.#setOpen(true, false);
  }

  /** Shows a document as the model writes it, unless the reader has closed the panel or is at work in it. */
  #watchForWriting(): void {
    const row = this.#chat?.activeRow;
    const step = row ? toolCallsOf(row.entry.message).findLastIndex(({ name }) => name === WRITE_DOCUMENT) : -1;
    if (!row || step < 0 || this.#visit.writing === `${row.id} ${step}`) return;
    this.#visit.writing = `${row.id} ${step}`;
    const isOpen = !this.layout.collapsed && this.#hasRoom && !this.env.options.noAutoOpen;
    const isBusy = this.renderRoot.querySelector('artifact-view')?.isInUse;
    if (isBusy || !(isOpen || this.#mayAutoOpen)) return;
    this.#visit.hasAutoOpened = true;
    this.#show({ subject: { rowId: row.id, step } });
  }

  /** The style sheet decides, by a container query. */
  get #isOverlay(): boolean {
    return this.panel !== null && getComputedStyle(this.panel).position === 'absolute';
  }

  get #hasRoom(): boolean {
    return this.getClientRects().length > 0 && !this.#isOverlay;
  }

  get #hasFocus(): boolean {
    return Boolean(this.shadowRoot?.activeElement);
  }

  #store(change: Partial<Layout>): void {
    saveLayout((this.layout = { ...this.layout, ...change }));
  }

  /** An overlay always takes focus, which must not stay behind it. */
  async #setOpen(open: boolean, movesFocus = this.#hasFocus || (open && this.#isOverlay)): Promise<void> {
    this.#endHover();
    this.overlaid = open && this.#isOverlay;
    if (!this.#isOverlay) this.#store({ collapsed: !open });
    this.#visit.wasClosed = !open;
    if (!open || this.overlaid) this.#visit.opened = undefined;
    await this.updateComplete;
    if (movesFocus) this.renderRoot.querySelector<HTMLElement>(open ? 'header button' : '.tab')?.focus();
  }

  readonly #close = () => this.#setOpen(false);

  readonly #reveal = async (entryId: string) => {
    const { chat } = this.env;
    if (this.#isOverlay) await this.#close();
    chat?.emit('reveal', entryId);
  };

  readonly #closeOnEscape = (event: KeyboardEvent) => {
    if (event.key !== 'Escape' || !this.overlaid) return;
    event.stopPropagation();
    void this.#close();
  };

  /** Focus must not go on behind the overlay. A dialog, though, returns it to the row that opened it. */
  readonly #closeOnLeaving = (event: FocusEvent) => {
    const next = event.relatedTarget as Node | null;
    if (!next || !this.overlaid || !this.#isOverlay || this.panel?.contains(next)) return;
    if (!(event.composedPath()[0] as Element).ariaHasPopup) void this.#setOpen(false, false);
  };

  readonly #startHover = ({ pointerType, buttons }: PointerEvent) => {
    if (pointerType === 'touch' || buttons || this.#isOverlay) return;
    this.#hoverTimer = setTimeout(() => void this.#setOpen(true), HOVER_DELAY_MS);
  };

  readonly #endHover = () => clearTimeout(this.#hoverTimer);
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-dock': ArtifactDock;
  }
}
