import { css, html, type CSSResultGroup } from 'lit';
import { property, state } from 'lit/decorators.js';
import { ChevronDown, ChevronUp, X } from 'lucide';
import type { PagedHistory } from '../../../chat/server-link.js';
import { adoptStyles } from '../../base/adopt-styles.js';
import { ChatController } from '../../base/chat-controller.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { iconButton } from '../../base/icon.js';
import { isComposing } from '../../base/keys.js';
import { chatStrings } from '../../../i18n/en/chat.js';
import { commonStrings } from '../../../i18n/en/common.js';
import { findStrings } from '../../../i18n/en/find.js';
import { serverStrings } from '../../../i18n/en/server.js';
import { sessionStrings } from '../../../i18n/en/sessions.js';
import type { MessageList } from '../list/message-list.js';
import { Marks, markStyles } from './marks.js';
import { scrollToRange } from './scroll-to-range.js';
import { MAX_MATCHES, Search, type Match } from './search.js';
import { passagesOf } from './shown-text.js';

/** How often the count follows a reply that is being written. */
const REFRESH_MS = 300;
/** Text that comes into view is laid out, and may move, over the next frames. */
const [STILL_FRAMES, MOST_FRAMES] = [3, 30];

const isSame = (a: Match, b?: Match) =>
  a.row === b?.row && a.section.name === b.section.name && a.ordinal === b.ordinal;

const styles = css`
  search {
    display: flex;
    align-items: center;
    gap: var(--_space);
    width: min(100%, var(--_measure) + var(--_8));
    margin-inline: auto;
    padding: var(--_2) var(--_4);
  }

  :host {
    border-bottom: 1px solid var(--_border);
  }

  input {
    flex: 1;
  }

  .meta {
    padding-inline: var(--_space);
    max-width: 45%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
`;

/**
 * Searches the whole transcript, most of which is not in the DOM for the browser's own search to see.
 * @internal
 */
@define('agent-find-bar')
export class AgentFindBar extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) list!: MessageList;
  @property({ attribute: false }) close!: () => void;

  @state() private found: Match[] = [];
  @state() private position = 0;
  /** Set while a search that the reader is waiting for takes more than a moment. */
  @state() private isSlow = false;
  /** Set while messages that are only on the server are missing from the search. */
  @state() private earlier?: 'loading' | 'failed';

  readonly #t = this.translator({
    ...chatStrings,
    ...commonStrings,
    ...findStrings,
    ...serverStrings,
    ...sessionStrings,
  });
  readonly #all = new Marks('agent-find');
  readonly #current = new Marks('agent-find-current');
  #search?: Search;
  #searching?: AbortController;
  #refreshTimer?: ReturnType<typeof setTimeout>;
  /** The match that the list is being scrolled to. */
  #goal?: Match;
  /** Rows come and go as the list scrolls. */
  readonly #observer = new MutationObserver(() => this.#paint());
  #query = '';
  /** Whether `found` is the result of a search, and not of an empty field. */
  #hasSearched = false;

  constructor() {
    super();
    const refresh = () => this.#refreshSoon();
    new ChatController(this, { rewrite: () => this.#search?.forget(), transcript: refresh, stream: refresh });
  }

  override focus(): void {
    this.renderRoot.querySelector('input')?.focus();
    this.renderRoot.querySelector('input')?.select();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#observer.disconnect();
    this.#searching?.abort();
    clearTimeout(this.#refreshTimer);
    this.#goal = undefined;
    this.#all.set([]);
    this.#current.set([]);
  }

  protected override firstUpdated(): void {
    adoptStyles(this, markStyles);
    this.#observer.observe(this.list.renderRoot, { childList: true, characterData: true, subtree: true });
    this.focus();
  }

  protected override render(): unknown {
    const t = this.#t;
    const { length } = this.found;
    const total = this.env.locale.number(length) + (length === MAX_MATCHES ? '+' : '');
    const none = this.#hasSearched ? t('find.none') : '';
    const counted = length > 0 ? t('find.count', { position: this.position + 1, total }) : none;
    const progress = this.earlier && t(this.earlier === 'loading' ? 'server.loadingEarlier' : 'server.earlierFailed');
    const count = progress ?? (this.isSlow ? t('sessions.searching') : counted);
    const disabled = length === 0;
    return html`
      <search @keydown=${this.#onKeyDown}>
        <input
          class="field"
          type="search"
          dir="auto"
          aria-label=${t('chat.find')}
          placeholder=${t('chat.find')}
          @input=${this.#onInput}
        />
        <span class="meta" role="status">${this.#query.trim() && count}</span>
        ${iconButton(ChevronUp, t('find.previous'), () => this.#step(-1), { disabled })}
        ${iconButton(ChevronDown, t('find.next'), () => this.#step(1), { disabled })}
        ${iconButton(X, t('common.close'), this.close)}
      </search>
    `;
  }

  #onInput(event: InputEvent): void {
    this.#query = (event.target as HTMLInputElement).value;
    const history = this.env.chat?.conversation.server?.history;
    if (history?.hasEarlier && this.#query.trim()) void this.#searchWithEarlier(history);
    else void this.#goToFirst();
    if (!history?.hasEarlier) this.earlier = undefined;
  }

  async #searchWithEarlier(history: PagedHistory): Promise<void> {
    if (this.earlier === 'loading') return;
    this.earlier = 'loading';
    this.earlier = await history.loadAll().then(
      () => undefined,
      () => 'failed' as const,
    );
    await this.list.updateComplete;
    if (this.isConnected) await this.#goToFirst();
  }

  async #goToFirst(): Promise<void> {
    if (!(await this.#count(() => (this.isSlow = true)))) return;
    this.position = 0;
    this.#step(0);
  }

  #onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === 'Escape') this.close();
    else if (event.key === 'Enter' && event.target instanceof HTMLInputElement) this.#step(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Resolves to false if a later search has taken over. */
  async #count(onSlow: () => void): Promise<boolean> {
    if (this.earlier === 'loading') return false;
    this.#searching?.abort();
    const { signal } = (this.#searching = new AbortController());
    this.#search ??= new Search(this.list);
    const found = await this.#search.run(this.#query, signal, () => signal.aborted || onSlow());
    if (signal.aborted) return false;
    const current = this.found[this.position];
    const position = found.findIndex((match) => isSame(match, current));
    this.position = position >= 0 ? position : Math.max(0, Math.min(this.position, found.length - 1));
    this.found = found;
    this.#hasSearched = this.#query.trim() !== '';
    this.isSlow = false;
    this.#searching = undefined;
    return true;
  }

  /** Counts again without moving the view. It gives way to a search that is under way. */
  #refreshSoon(): void {
    this.#refreshTimer ??= setTimeout(() => {
      this.#refreshTimer = undefined;
      if (this.#searching) this.#refreshSoon();
      else void this.#count(() => undefined).then((isCounted) => isCounted && this.#paint());
    }, REFRESH_MS);
  }

  #step(by: number): void {
    this.position = (this.position + by + this.found.length) % this.found.length || 0;
    this.#goal = this.found[this.position];
    this.#paint();
    if (this.#goal) void this.#show(this.#goal);
  }

  async #show(match: Match): Promise<void> {
    const { list } = this;
    list.chat?.reveal(match.row, match.section.opens);
    await list.drawRow(match.row);
    const scroller = list.renderRoot.querySelector('.scroller');
    for (let frame = 0, still = 0; scroller && frame < MOST_FRAMES && still < STILL_FRAMES; frame++) {
      if (this.#goal !== match) return;
      const range = this.#paint();
      still = range && !scrollToRange(range, scroller) ? still + 1 : 0;
      await new Promise(requestAnimationFrame);
    }
  }

  /** Marks the matches in the rows that are drawn, and returns the current one. */
  #paint(): Range | undefined {
    const match = this.found[this.position];
    const others: Range[] = [];
    let current: Range | undefined;
    for (const element of match ? this.list.renderRoot.querySelectorAll('agent-message') : []) {
      for (const [name, passage] of passagesOf(element)) {
        const wanted = element.row === match?.row && name === match.section.name ? match.ordinal : -1;
        let ordinal = 0;
        for (const range of passage.ranges(this.#query)) {
          if (ordinal === wanted) current = range;
          else others.push(range);
          if (++ordinal === MAX_MATCHES) break;
        }
      }
    }
    this.#all.set(others);
    this.#current.set(current ? [current] : []);
    return current;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    /** @internal */
    'agent-find-bar': AgentFindBar;
  }
}
