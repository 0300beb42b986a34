import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { query, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import { WrapText } from 'lucide';
import { PIECE_BYTES } from '../../../tables/import/decode.js';
import { define } from '../../base/define.js';
import { icon } from '../../base/icon.js';
import { ScrollScale } from '../../explorer/grid/scroll-scale.js';
import { codeColours } from '../../markdown/code-colours.js';
import { Copier } from '../../base/copier.js';
import { FileViewer } from '../file-viewer.js';
import { followGrowth } from '../follow-growth.js';
import { languageOf } from '../kinds.js';
import { decoderFor } from '../read.js';
import { SizeWatcher } from '../size-watcher.js';
import { warning } from '../states.js';
import { styleProperties } from '../style-properties.js';
import { Colours, type Run } from './colours.js';
import { CHUNK_ROWS, TextRows, type Chunk } from './rows.js';
import { rowStyles, textStyles } from './styles.js';

/** Up to here all of a text is in the page, where it wraps and the browser can search it. */
const WHOLE = { characters: 300_000, rows: 5000 };
const LONGEST_ROW = 1000;
// eslint-disable-next-line no-control-regex
const TERMINAL_COLOUR = /\x1b\[[\d;]*[mK]/g;

const renderRun = ({ text, className }: Run) => (className ? html`<span class=${className}>${text}</span>` : text);

/**
 * Code and text in numbered lines. Of a long text, only the rows in view are drawn.
 *
 * @internal
 */
@define('viewer-text')
export class TextViewer extends FileViewer<string | Blob> {
  static override styles: CSSResultGroup = [FileViewer.styles, rowStyles, textStyles, codeColours];

  @state() private wraps = true;
  @query('.scroller') private readonly scroller?: HTMLElement;
  @query('.probe') private readonly probe?: HTMLElement;

  readonly #scale = new ScrollScale();
  readonly #copier = new Copier(this);
  #rows = new TextRows();
  #colours?: Colours;
  #isReading = false;
  #hasUnreadable = false;
  #rowHeight = 20;
  #viewHeight = 0;
  /** The position that the scroller and the scale last agreed on. */
  #followed = 0;

  constructor() {
    super();
    followGrowth(this, () => this.scroller);
    new SizeWatcher(this, '.scroller, .probe', () => {
      this.#rowHeight = this.probe?.offsetHeight || this.#rowHeight;
      this.#viewHeight = this.scroller?.clientHeight ?? 0;
      this.requestUpdate();
    });
  }

  get #isWhole(): boolean {
    return this.#rows.longestRow === Infinity && this.#rows.rowCount <= WHOLE.rows;
  }

  protected override willUpdate(changes: PropertyValues<this>): void {
    if (changes.has('fileName') || changes.has('mediaType')) {
      const language = languageOf(this);
      this.#colours = language ? new Colours(language, () => this.requestUpdate()) : undefined;
    }
    if (changes.has('body')) this.#takeIn(this.body, changes.get('body'));
    this.#scale.resize(this.#rows.rowCount * this.#rowHeight, this.#viewHeight);
  }

  protected override updated(): void {
    const { scroller } = this;
    if (scroller && this.#scale.scrollTop !== this.#followed) scroller.scrollTop = this.#scale.scrollTop;
    this.#followed = this.#scale.scrollTop;
  }

  #takeIn(body: string | Blob, before?: string | Blob): void {
    const longestRow = typeof body === 'string' && body.length <= WHOLE.characters ? Infinity : LONGEST_ROW;
    const hasGrown = typeof body === 'string' && typeof before === 'string' && body.startsWith(before);
    if (hasGrown && longestRow === this.#rows.longestRow && !this.#isReading) {
      this.#append(body.slice(before.length));
      return;
    }
    this.#rows = new TextRows(longestRow);
    this.#hasUnreadable = this.#isReading = false;
    if (typeof body === 'string' && body.length <= 4 * PIECE_BYTES) this.#append(body);
    else this.#read(new Blob([body])).catch(this.fail);
  }

  #append(text: string): void {
    this.#rows.append(text);
    this.#hasUnreadable ||= text.includes('\uFFFD');
  }

  /** Takes in a piece at a time, so that the page stays alive. */
  async #read(blob: Blob): Promise<void> {
    const rows = this.#rows;
    this.#isReading = true;
    const decoder = await decoderFor(blob);
    for (let start = 0; start < blob.size; start += PIECE_BYTES) {
      const end = start + PIECE_BYTES;
      const bytes = await blob.slice(start, end).arrayBuffer();
      if (rows !== this.#rows) return;
      this.#append(decoder.decode(bytes, { stream: end < blob.size }));
      this.#isReading = end < blob.size;
      this.requestUpdate();
    }
  }

  protected override renderTools(): TemplateResult {
    const { body, t } = this;
    const wrap = html`
      <button
        type="button"
        class="icon-button"
        aria-label=${t('viewers.wrap')}
        title=${t('viewers.wrap')}
        aria-pressed=${this.wraps}
        @click=${() => (this.wraps = !this.wraps)}
      >
        ${icon(WrapText)}
      </button>
    `;
    return html`
      <span class="lead meta truncate">
        ${this.#isReading ? t('common.loading') : t('viewers.lines', { count: this.#rows.lineCount })}
      </span>
      ${this.#isWhole ? wrap : nothing} ${typeof body === 'string' ? this.#copier.button(this.env, body) : nothing}
    `;
  }

  protected renderBody(): unknown {
    const isWhole = this.#isWhole;
    const { chunks, lineCount } = this.#rows;
    const { top, shift, height } = this.#scale;
    const chunkHeight = CHUNK_ROWS * this.#rowHeight;
    const first = isWhole ? 0 : Math.max(0, Math.floor(top / chunkHeight - 0.5));
    const shown = isWhole ? chunks : chunks.slice(first, Math.ceil((top + this.#viewHeight) / chunkHeight + 0.5));
    this.#colours?.want(shown);
    const sheet = { '--_digits': String(Math.max(2, String(lineCount).length)) };
    return html`
      ${this.#hasUnreadable ? warning(this.t('viewers.notUtf8')) : nothing}
      <div
        class="scroller code ${isWhole && this.wraps ? 'wrapped' : ''}"
        role="region"
        tabindex="0"
        aria-label=${this.label}
        ${styleProperties(sheet)}
        @scroll=${this.#onScroll}
      >
        <div class="sheet" ${styleProperties({ height: isWhole ? '' : `${height}px` })}>
          <div class="probe"></div>
          <div
            class=${isWhole ? 'whole' : 'windowed'}
            ${styleProperties({ 'margin-top': isWhole ? '' : `${first * chunkHeight - shift}px` })}
          >
            ${repeat(
              shown,
              (_, index) => first + index,
              (chunk) => this.#renderChunk(chunk),
            )}
          </div>
        </div>
      </div>
    `;
  }

  #renderChunk(chunk: Chunk): unknown {
    const coloured = this.#colours?.of(chunk);
    return guard([chunk, coloured], () => {
      const rows = this.#rows.rowsOf(chunk).map(({ number, text }, index) => {
        const content = coloured?.[index]?.map(renderRun) ?? text.replace(TERMINAL_COLOUR, '');
        return html`<div class="row" data-number=${number ?? nothing}>${content}</div>`;
      });
      return html`<div class="chunk">${rows}</div>`;
    });
  }

  readonly #onScroll = ({ currentTarget }: Event) => {
    if (this.#isWhole) return;
    this.#followed = (currentTarget as HTMLElement).scrollTop;
    this.#scale.follow(this.#followed);
    this.requestUpdate();
  };
}

declare global {
  interface HTMLElementTagNameMap {
    'viewer-text': TextViewer;
  }
}
