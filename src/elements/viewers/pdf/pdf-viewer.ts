import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { query, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { PageSize } from '../../../attachments/documents/pdf/drawing/drawer.js';
import { define } from '../../base/define.js';
import { FileViewer } from '../file-viewer.js';
import { loadingState, warning } from '../states.js';
import { styleProperties } from '../style-properties.js';
import { whileConnected } from '../while-connected.js';
import { MARGIN, Zoom } from '../zoom.js';
import { overlayOf, pictureOf } from './page-content.js';
import { openPdf, type PdfFile } from './pdf-file.js';
import { PAGE_GAP, pdfStyles } from './styles.js';

const PIXELS_PER_POINT = 96 / 72;
/** The most that one page's picture may have. */
const MOST_PIXELS = 12_000_000;

interface Page extends PageSize {
  number: number;
  /** The heights of the pages above it, in points. */
  above: number;
}

interface PageView {
  /** The zoom that it was drawn for. */
  scale: number;
  picture?: Node;
  overlay?: Node;
  isIncomplete: boolean;
}

/**
 * A PDF, with text that can be selected. Only the pages near the view are in the DOM.
 *
 * @internal
 */
@define('viewer-pdf')
export class PdfViewer extends FileViewer<Blob> {
  static override styles: CSSResultGroup = [FileViewer.styles, pdfStyles];

  @state() private pages: Page[] = [];
  @query('.scroller') private readonly scroller?: HTMLElement;

  #file?: PdfFile;
  #widest = 1;
  #isDrawing = false;
  #view = { top: 0, height: 0 };
  readonly #drawn = new Map<Page, PageView>();
  readonly #zoom: Zoom = new Zoom(this, ({ width }) => Math.min(1.5, width / (this.#usualWidth * PIXELS_PER_POINT)));
  /** That of most pages, so that one fold-out does not shrink all the others. */
  #usualWidth = 1;

  constructor() {
    super();
    whileConnected(this, (signal) => void this.#open(signal).catch(this.fail));
  }

  async #open(signal: AbortSignal): Promise<void> {
    signal.addEventListener('abort', () => (this.#file = undefined));
    this.#file = await openPdf(this.body, signal);
    const widths = this.#file.sizes.map(({ width }) => width).sort((a, b) => a - b);
    this.#widest = widths.at(-1) ?? 1;
    this.#usualWidth = widths[widths.length >> 1] ?? 1;
    let below = 0;
    this.pages = this.#file.sizes.map((size, index) => {
      const above = below;
      below += size.height;
      return { ...size, number: index + 1, above };
    });
  }

  #pixels(points: number): number {
    return points * PIXELS_PER_POINT * this.#zoom.scale;
  }

  #topOf({ above, number }: Page): number {
    return this.#pixels(above) + (number - 1) * PAGE_GAP;
  }

  #pageAt(top: number): Page | undefined {
    return this.pages.findLast((page) => this.#topOf(page) <= top) ?? this.pages[0];
  }

  /** The pages within a screen of the view. */
  get #near(): Page[] {
    const { top, height } = this.#view;
    return this.pages.slice((this.#pageAt(top - height)?.number ?? 1) - 1, this.#pageAt(top + 2 * height)?.number);
  }

  get #current(): number {
    const { top, height } = this.#view;
    const last = this.pages.at(-1);
    const isAtEnd = last && top > 0 && top + height >= this.#topOf(last) + this.#pixels(last.height);
    return (isAtEnd ? last : this.#pageAt(top + Math.min(height / 3, 100)))?.number ?? 1;
  }

  protected override updated(): void {
    this.#follow();
    const near = this.#near;
    for (const page of this.#drawn.keys()) if (!near.includes(page)) this.#drawn.delete(page);
    const current = this.#current;
    const [next] = near
      .filter((page) => this.#drawn.get(page)?.scale !== this.#zoom.scale)
      .sort((a, b) => Math.abs(a.number - current - 0.4) - Math.abs(b.number - current - 0.4));
    if (next && this.#file && this.#zoom.isReady && !this.#isDrawing) void this.#draw(this.#file, next);
  }

  readonly #follow = () => {
    const { scrollTop: top = 0, clientHeight: height = 0 } = this.scroller ?? {};
    if (top === this.#view.top && height === this.#view.height) return;
    this.#view = { top, height };
    queueMicrotask(() => this.requestUpdate());
  };

  async #draw(file: PdfFile, page: Page): Promise<void> {
    const { scale } = this.#zoom;
    const sharpest = Math.sqrt(MOST_PIXELS / (page.width * page.height));
    this.#isDrawing = true;
    try {
      const drawn = await file.draw(page.number, Math.min(this.#pixels(devicePixelRatio), sharpest));
      const links = { labelOf: (number: number) => this.t('viewers.page', { page: number }), goTo: this.#goTo };
      // The text stays as it is, and a selection with it.
      const overlay = this.#drawn.get(page)?.overlay ?? overlayOf(drawn, page, links);
      this.#drawn.set(page, { scale, picture: pictureOf(drawn.bitmap), overlay, isIncomplete: drawn.isIncomplete });
    } catch {
      if (file === this.#file) this.#drawn.set(page, { scale, isIncomplete: true });
    }
    this.#isDrawing = false;
    this.requestUpdate();
  }

  readonly #goTo = (number: number) => {
    const page = this.pages[Math.max(1, Math.min(number, this.pages.length)) - 1];
    if (page) this.scroller?.scrollTo({ top: this.#topOf(page) + MARGIN - PAGE_GAP });
  };

  protected override renderTools(): TemplateResult | undefined {
    if (this.pages.length === 0) return undefined;
    const onChange = ({ target }: Event) => {
      const field = target as HTMLInputElement;
      this.#goTo(parseInt(field.value) || this.#current);
      this.#follow();
      field.value = String(this.#current);
    };
    return html`
      <span class="lead pager meta">
        <input
          class="field"
          inputmode="numeric"
          aria-label=${this.t('viewers.pageNumber')}
          .value=${String(this.#current)}
          @change=${onChange}
        />
        ${this.t('viewers.ofPages', { total: this.pages.length })}
      </span>
      ${this.#zoom.renderTools()}
    `;
  }

  protected renderBody(): unknown {
    const last = this.pages.at(-1);
    if (!last) return loadingState(this.env.locale);
    const size = {
      width: `${this.#pixels(this.#widest)}px`,
      height: `${this.#topOf(last) + this.#pixels(last.height)}px`,
    };
    return html`
      <div
        class="scroller"
        role="region"
        tabindex="0"
        aria-label=${this.label}
        @scroll=${this.#follow}
        @wheel=${this.#zoom.onWheel}
      >
        <div class="zoomed" ${styleProperties(size)}>
          ${repeat(
            this.#zoom.isReady ? this.#near : [],
            ({ number }) => number,
            (page) => this.#renderPage(page),
          )}
        </div>
      </div>
    `;
  }

  #renderPage(page: Page): unknown {
    const view = this.#drawn.get(page);
    const [top, width, height] = [this.#topOf(page), this.#pixels(page.width), this.#pixels(page.height)];
    return html`
      <div
        class="page"
        role="group"
        aria-label=${this.t('viewers.page', { page: page.number })}
        ${styleProperties({ top: `${top}px`, width: `${width}px`, height: `${height}px` })}
      >
        ${view?.picture}${view?.overlay}${view?.isIncomplete ? warning(this.t('viewers.pageFailed')) : nothing}
      </div>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'viewer-pdf': PdfViewer;
  }
}
