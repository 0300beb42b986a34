import { html, nothing, type CSSResultGroup } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import { SearchX, Sheet, TriangleAlert } from 'lucide';
import { madeFile } from '../../../artifacts/source/made-file.js';
import { artifactStrings } from '../../../i18n/en/artifacts.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { sourceOf } from '../../base/source-of.js';
import { icon } from '../../base/icon.js';
import { expiryStyles } from '../card/expiry.js';
import { fileStyles } from '../card/file.js';
import { CatalogueController } from '../catalogue-controller.js';
import type { Item } from '../catalogue.js';
import { matches } from '../labels.js';
import { row } from './row.js';
import { styles } from './styles.js';

const BATCH = 30;
/** A shorter list is taken in at a glance. */
const SEARCH_FROM = 6;
const ZIP = { id: 'agent-interface.all', fileName: 'artifacts.zip', mediaType: 'application/zip' };

/**
 * The panel's rows, newest first. Older ones are drawn as the reader nears the end.
 *
 * @internal
 */
@define('artifact-list')
export class ArtifactList extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, fileStyles, expiryStyles, styles];

  @property({ attribute: false }) onReveal: (entryId: string) => unknown = () => undefined;

  @state() private drawn = BATCH;
  @state() private search = '';
  /** The names of the files that the last zip had to do without. */
  @state() private leftOut: readonly string[] = [];

  @query('ul') private readonly list!: HTMLElement | null;

  readonly #t = this.translator(artifactStrings);
  readonly #catalogue = new CatalogueController(this);
  readonly #zip = madeFile(ZIP, (signal) => this.#makeZip(signal));
  #observer?: IntersectionObserver;
  #size = 0;
  /** Whether the reader has scrolled down, so that a new row must push no other out. */
  #isBrowsing = false;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#observer = new IntersectionObserver((changes) => {
      if (changes.at(-1)?.isIntersecting) this.drawn += BATCH;
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#observer?.disconnect();
  }

  /** Moves focus to an item's row, or else to the first control. */
  async focusRow(key = ''): Promise<void> {
    await this.updateComplete;
    const find = (selector: string) => this.renderRoot.querySelector<HTMLElement>(selector);
    (find(`li[data-key="${CSS.escape(key)}"] button`) ?? find('input, button'))?.focus();
  }

  protected override willUpdate(): void {
    const size = this.#catalogue.value?.size ?? 0;
    if (this.#isBrowsing) this.drawn += Math.max(0, size - this.#size);
    this.#size = size;
  }

  protected override render(): unknown {
    const t = this.#t;
    const { items: all = [], arrived } = this.#catalogue.value ?? {};
    if (all.length === 0) {
      return html`<div class="empty">
        ${icon(Sheet)}<strong>${t('artifacts.empty')}</strong> ${t('artifacts.emptyHint')}
      </div>`;
    }
    const items = this.search ? all.filter(({ latest }) => matches(latest, this.search)) : all;
    const renderRow = (item: Item) => {
      const isNew = item.latest.entryId === arrived?.entryId;
      return guard([item, this.env, isNew], () => row(this, item, { isNew, reveal: this.onReveal }));
    };
    return html`
      ${all.length > 1 || this.search ? this.#renderTools(all.length) : nothing}
      <ul ?hidden=${items.length === 0} @scroll=${this.#onScroll}>
        ${repeat(items.slice(0, this.drawn), ({ key }) => key, renderRow)}
      </ul>
      ${items.length === 0 ? html`<div class="empty" role="status">${icon(SearchX)}${t('artifacts.noMatches')}</div>` : nothing}
    `;
  }

  protected override updated(): void {
    const last = this.renderRoot.querySelector(`li:nth-of-type(${this.drawn})`);
    this.#observer?.disconnect();
    if (last) this.#observer?.observe(last);
  }

  #renderTools(count: number): unknown {
    const t = this.#t;
    const hasSearch = count >= SEARCH_FROM || this.search !== '';
    const search = html`<input
      type="search"
      class="field"
      dir="auto"
      autocomplete="off"
      aria-label=${t('artifacts.search')}
      placeholder=${t('artifacts.search')}
      @input=${this.#onSearch}
    />`;
    const leftOut = () => html`
      <div class="notice warning" tabindex="0">
        ${icon(TriangleAlert)}<span role="alert">${t('artifacts.leftOut', { names: this.leftOut.join(', ') })}</span>
      </div>
    `;
    return html`
      <div class="tools">
        ${hasSearch ? search : nothing}
        <artifact-download
          exportparts="download, download-status"
          variant=${hasSearch ? 'icon-button' : 'outlined'}
          label=${t('artifacts.downloadAll')}
          .artifact=${this.#zip}
        ></artifact-download>
        ${this.leftOut.length > 0 ? leftOut() : nothing}
      </div>
    `;
  }

  readonly #onSearch = ({ target }: InputEvent) => {
    this.search = (target as HTMLInputElement).value;
    this.drawn = BATCH;
    this.list?.scrollTo({ top: 0 });
  };

  readonly #onScroll = () => {
    this.#isBrowsing = Boolean(this.list?.scrollTop);
    if (!this.#isBrowsing && !this.list?.matches(':focus-within')) this.drawn = BATCH;
  };

  async #makeZip(signal?: AbortSignal) {
    const { env } = this;
    const artifacts = this.#catalogue.value?.items.map(({ latest }) => latest.artifact).reverse() ?? [];
    this.leftOut = [];
    const { zipOf } = await import('../../../artifacts/source/zip.js');
    return zipOf(artifacts, {
      sourceOf: (artifact) => sourceOf(artifact, env),
      onGone: ({ fileName }) => (this.leftOut = [...this.leftOut, fileName]),
      signal,
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-list': ArtifactList;
  }
}
