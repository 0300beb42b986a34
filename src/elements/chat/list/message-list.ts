import { html, nothing, type CSSResultGroup, type PropertyValues } from 'lit';
import { state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { ArrowDown } from 'lucide';
import type { Chat } from '../../../chat/chat.js';
import type { Row } from '../../../chat/row.js';
import { ChatController } from '../../base/chat-controller.js';
import { ChatPart } from '../../base/chat-part.js';
import { define } from '../../base/define.js';
import { icon } from '../../base/icon.js';
import { reportFailure } from '../../base/report-failure.js';
import { chatStrings } from '../../../i18n/en/chat.js';
import { markdownStyles } from '../../markdown/markdown.js';
import { loadVersions } from './actions.js';
import { Announcer } from './announcer.js';
import { drawRows } from './draw-rows.js';
import type { Folding } from './folding.js';
import { Follow } from './follow.js';
import { emptyState, footer, runState, serverStatus } from './list-chrome.js';
import type { AgentMessage } from './message.js';
import { nextTask } from '../../base/next-task.js';
import { paced } from '../../base/paced.js';
import { Places } from './places.js';
import { loadTimeline } from './reply.js';
import type { ListSelection } from '../selection/list-selection.js';
import { rowStyles } from './row-styles.js';
import { styles } from './styles.js';
import { VirtualRows, type DrawnRow } from './virtual-rows.js';
import type { Entry } from '../../../chat/entry-tree.js';

/**
 * The transcript of a session. Only the rows in view are in the DOM.
 *
 * @tag message-list
 * @slot empty - Replaces the greeting of a chat with no messages.
 * @fires {SendEvent} agent-send - A user's message has joined the chat.
 * @fires {RunEndEvent} agent-run-end - The agent has finished answering, was stopped or has failed.
 * @fires {AgentErrorEvent} agent-error - A reply, a send or a save has failed.
 * @fires {FeedbackEvent} agent-feedback - The user has given, changed or withdrawn feedback on a reply.
 * @fires {ArtifactAddEvent} artifact-add - A tool or the user has brought a new artifact into the chat.
 * @fires {ArtifactPreviewEvent} artifact-preview - The user has opened an artifact.
 * @fires {ArtifactDownloadEvent} artifact-download - The user has saved an artifact, or an export of its rows.
 * @csspart message - Every row.
 * @csspart bubble - The text of a user's message.
 * @csspart thinking - A thinking block.
 * @csspart subagent - What a sub-agent has said.
 * @csspart question - A question from the agent, with its form.
 * @csspart steps - The line that a turn's steps fold into.
 * @csspart results - What a folded turn has made, under its answer.
 * @csspart tool - A step of the tool timeline.
 * @csspart error - The notice under a failed reply.
 * @csspart actions - The buttons under a message.
 * @csspart versions - The buttons that switch between a message's versions.
 * @csspart summary - The marker where older turns were summarised.
 * @csspart suggestion - A suggested prompt.
 * @csspart usage - The token and cost totals.
 * @csspart context - How full the model's context is.
 * @csspart card - An artifact's file card.
 * @csspart card-table - The table on that card.
 * @csspart download - A Download button.
 * @csspart download-status - The progress or failure of a download.
 * @csspart sources - The numbered sources under an answer.
 * @csspart citation - A marker such as `[1]`, which leads to one of them.
 * @csspart link - A link in a message.
 * @csspart image - An image in a message.
 * @csspart image-placeholder - The button that loads a remote image.
 * @csspart code-block - A fenced code block.
 * @csspart code-header - Its bar with the language.
 * @csspart code-copy - Its Copy button.
 * @csspart code - Its text.
 * @csspart table-frame - The scrolling box around a markdown table.
 * @csspart table - A markdown table.
 * @csspart alert - A note, tip or warning in a reply.
 * @csspart footnote - The text of a footnote.
 * @csspart details - A `<details>` block in a reply.
 */
@define('message-list')
export class MessageList extends ChatPart {
  static override styles: CSSResultGroup = [ChatPart.styles, markdownStyles, rowStyles, styles];

  /** @internal Rows are mutable, so this counts the chat's changes. */
  @state() revision = 0;
  /** @internal */
  @state() highlighted?: Row;
  @state() private finding = false;
  /** @internal */
  rows?: VirtualRows;
  /** @internal The row that last had the focus or the start of a selection. It stays in the DOM when scrolled away. */
  touched?: Row;

  readonly #t = this.translator(chatStrings);
  readonly #places = new Places();
  #follow?: Follow;
  #folding?: Folding;
  /** The chat that `rows` is for. */
  #shown?: Chat;
  #window: DrawnRow[] = [];
  /** These resolve when the first rows are in place, and when they may be measured. */
  #firstRows?: Promise<void>;
  #firstMeasure?: Promise<unknown>;
  /** It loads with the reader's first touch, and is `null` on its way. */
  #selection?: ListSelection | null;

  constructor() {
    super();
    new Announcer(this);
    new ChatController(
      this,
      {
        transcript: () => {
          this.rows?.rowsChanged();
          this.revision++;
        },
        status: () => this.revision++,
        stream: paced(() => this.elementOf(this.chat?.activeRow)?.requestUpdate()),
        // A message that only joins the queue is not at the end to be seen.
        sent: () => this.chat?.running || this.#jumpToEnd(),
        reveal: (entryId) => reportFailure(this.chat, this.#showEntry(entryId)),
      },
      () => this.#reset(),
    );
  }

  /** Opens the bar that searches the whole transcript. */
  find(): void {
    this.finding = true;
    this.renderRoot.querySelector('agent-find-bar')?.focus();
    reportFailure(this.chat, import('../find/find-bar.js'));
  }

  /** Scrolls to the message at `index` in `session.state.messages`, and highlights it for a moment. */
  async showMessage(index: number): Promise<void> {
    const entry = this.chat?.conversation.driver.entryAt(index);
    if (entry) await this.#showEntry(entry.id);
  }

  async #showEntry(entryId: string): Promise<void> {
    const { showEntry } = await import('./show-row.js');
    await showEntry(this, entryId);
  }

  /**
   * Draws a row as it is now and stops following the end. It scrolls only if the row is far from the view.
   * @internal
   */
  async drawRow(row: Row): Promise<void> {
    this.revision++;
    if (this.#follow) this.#follow.active = false;
    await this.updateComplete;
    if (!this.#window.some((drawn) => drawn.row === row && !drawn.isAway)) await this.rows?.scrollTo(row);
    await this.elementOf(row)?.whenWhole();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#reset();
  }

  /** @internal */
  get scroller(): HTMLElement | null {
    return this.renderRoot.querySelector('.scroller');
  }

  /** @internal */
  get elements(): AgentMessage[] {
    return [...(this.renderRoot.querySelector('.rows')?.children ?? [])] as AgentMessage[];
  }

  /** @internal */
  elementOf(row?: Row): AgentMessage | undefined {
    return this.elements.find((element) => element.row === row);
  }

  #reset(): void {
    if (this.#shown) this.#places.keep(this.#shown, this.rows?.place);
    this.rows?.dispose();
    this.rows = this.#shown = this.touched = undefined;
    this.finding = false;
  }

  #jumpToEnd(): void {
    if (this.#follow) this.#follow.active = true;
    this.#follow?.pin();
  }

  #open(chat: Chat, scroller: HTMLElement): void {
    const redraw = () => this.requestUpdate();
    const place = this.#places.take(chat);
    this.#follow ??= new Follow(scroller, redraw);
    this.rows = new VirtualRows(chat.transcript.rows, scroller, this.#follow, redraw);
    this.#shown = chat;
    if (place) void this.rows.scrollTo(place.row, place.offset);
  }

  /** Only a turn with steps folds, so the code that looks after the reader then comes with that of steps. */
  #watchFolding(): void {
    const timeline = this.chat?.activeRow?.turn?.steps ? this.env.loaded(loadTimeline) : undefined;
    if (!timeline || this.#folding) return;
    this.#folding = new timeline.Folding(this, {
      isFollowing: () => this.#follow?.active ?? true,
      scrollBy: (pixels) => this.rows?.scrollBy(pixels),
      followEnd: () => this.#jumpToEnd(),
    });
  }

  protected override willUpdate(): void {
    super.willUpdate();
    this.chat?.keepInSight(Object.keys(this.env.options.toolRenderers ?? {}));
    this.#watchFolding();
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    const complete = await super.getUpdateComplete();
    if (!this.#firstRows) return complete;
    await this.#firstRows;
    return super.getUpdateComplete();
  }

  protected override update(changed: PropertyValues): void {
    const { chat } = this;
    const scroller = this.scroller;
    // Before the rows change, while any movement can only be the reader's.
    if (this.rows) this.#follow?.notice();
    else if (chat && scroller && this.isConnected) this.#open(chat, scroller);
    this.#window = this.rows?.window([chat?.activeRow, this.touched, ...(this.#selection?.kept ?? [])]) ?? [];
    super.update(changed);
  }

  protected override updated(): void {
    const [chat, rows, window] = [this.chat, this.rows, this.#window];
    const container = this.renderRoot.querySelector<HTMLElement>('.rows');
    if (!chat || !container) return;
    if (!rows && this.isConnected) this.#firstRows = this.#drawFirstRows();
    const { revision, highlighted } = this;
    const handlers = { onToggle: this.#holdStill, onSwitch: this.#switchTo };
    const hasFocus = () => container.matches(':focus-within');
    const hadFocus = hasFocus();
    drawRows(container, window, { chat, revision, highlighted, t: this.#t, ...handlers });
    // Regenerating or editing a message takes away the row that has the focus. A `FocusKeeper` would look too early.
    if (hadFocus && !hasFocus()) this.#focusRows();
    void Promise.all([this.#firstMeasure, ...this.elements.map((element) => element.updateComplete)]).then(() => {
      if (rows === this.rows && window === this.#window && !this.isUpdatePending) rows?.drawn(container, window);
    });
  }

  /**
   * The first render draws only the scroller, whose height decides how many rows are needed. Drawing them and laying
   * them out follow before the next paint, each in a task of its own, since together they would be a long one.
   */
  async #drawFirstRows(): Promise<void> {
    const isBeforeFrame = await nextTask();
    if (isBeforeFrame) this.#firstMeasure = nextTask();
    this.requestUpdate();
    await this.#firstMeasure;
    this.#firstRows = undefined;
  }

  protected override render(): unknown {
    const { chat } = this;
    const t = this.#t;
    const empty = emptyState(this, t);
    return html`
      <div class="list">
        ${this.finding ? html`<agent-find-bar .list=${this} .close=${this.#closeFind}></agent-find-bar>` : nothing}
        <div class="viewport">
          ${chat?.conversation.server ? keyed(chat, serverStatus(chat, this.#window, this.#focusRows)) : nothing}
          <div
            class="scroller"
            role="region"
            tabindex="0"
            aria-label=${t('chat.messages')}
            @focusin=${this.#touch}
            @pointerdown=${this.#touch}
            @keydown=${this.#onKeyDown}
          >
            <div class="content" ?data-empty=${empty !== nothing}>
              ${chat ? keyed(chat, this.#renderFrame(chat)) : nothing}${empty}
            </div>
          </div>
          <button class="jump outlined" ?hidden=${this.#follow?.active ?? true} @click=${this.#onJump}>
            ${icon(ArrowDown)}${t('chat.jump')}
          </button>
        </div>
        ${chat ? footer(this.env, chat, t) : nothing}
      </div>
    `;
  }

  #renderFrame(chat: Chat): unknown {
    return html`<div class="rows"></div>
      <div class="tail">${runState(this, chat, this.#t)}</div>`;
  }

  readonly #holdStill = (drawn?: Promise<void>) => this.#follow?.holdStill(drawn);

  readonly #switchTo = (version: Entry, step: -1 | 1) => {
    this.#holdStill();
    const showing = this.env.loaded(loadVersions)?.showVersion(this, version, step);
    if (showing) reportFailure(this.chat, showing);
  };

  readonly #closeFind = () => {
    this.finding = false;
    this.#focusRows();
  };

  readonly #focusRows = () => this.scroller?.focus({ preventScroll: true });

  #touch(event: Event): void {
    // A host's own content is slotted into its row, and is no descendant of it.
    const path = event.composedPath();
    this.touched = this.elements.find((element) => path.includes(element))?.row ?? this.touched;
    if (this.#selection === undefined)
      reportFailure(this.chat, this.#loadSelection(event.currentTarget as HTMLElement));
  }

  async #loadSelection(scroller: HTMLElement): Promise<void> {
    this.#selection = null;
    const { ListSelection } = await import('../selection/list-selection.js');
    this.#selection = new ListSelection(this, scroller);
  }

  #onJump(): void {
    this.#focusRows();
    this.#jumpToEnd();
  }

  /** The browser would animate towards a position that rests on estimated heights. */
  #onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget && (event.target as Element).localName !== 'agent-message') return;
    const first = this.chat?.transcript.rows[0];
    if (event.key === 'End') this.#jumpToEnd();
    else if (event.key === 'Home' && first) void this.rows?.scrollTo(first);
    else return;
    event.preventDefault();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'message-list': MessageList;
  }
}
