import { html, nothing, type CSSResultGroup, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { ChevronLeft, ChevronRight, Eye, LoaderCircle, Maximize2, TriangleAlert, type IconNode } from 'lucide';
import { firstRowsOf } from '../../../artifacts/first-rows.js';
import { essenceOf, isChart, isTable } from '../../../artifacts/media-type.js';
import type { ArtifactReference } from '../../../artifacts/reference.js';
import type { ArtifactPage } from '../../../artifacts/source/source.js';
import { isUser, type Message, type ToolOutput } from '../../../chat/messages.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { icon } from '../../base/icon.js';
import { lazily } from '../../base/lazily.js';
import '../../download/artifact-download.js';
import { failureContent, failureStyles } from '../../download/failure.js';
import { KeptState } from '../../download/kept-state.js';
import { artifactStrings } from '../../../i18n/en/artifacts.js';
import { commonStrings } from '../../../i18n/en/common.js';
import { Copier } from '../../base/copier.js';
import { Catalogue } from '../catalogue.js';
import { chartBox } from '../chart/chart-box.js';
import { iconOf } from '../labels.js';
import { chip, chipStyles } from './chip.js';
import { copyExact } from './copy-exact.js';
import { describeExpiry, expiryStyles } from './expiry.js';
import { describeFile, fileStyles, previewButton, titleIn } from './file.js';
import { figure, oneValueOf, oneValueStyles, type OneValue } from './one-value.js';
import { PAGE_ROWS, Pager } from './pager.js';
import { readableColumns, type ReadableColumn } from './readable.js';
import { styles } from './styles.js';
import { MAX_COLUMNS, pageTable } from './table.js';
import { FocusKeeper } from '../../base/focus-keeper.js';

/**
 * An artifact under the message that produced it: its file, and its image or a table that pages through it.
 *
 * @internal
 */
@define('artifact-card')
export class ArtifactCard extends AgentElement {
  static override styles: CSSResultGroup = [
    AgentElement.styles,
    fileStyles,
    expiryStyles,
    failureStyles,
    chipStyles,
    styles,
    oneValueStyles,
  ];

  @property({ attribute: false }) artifact?: ArtifactReference;
  /** The tool's result, which may hold the first rows. */
  @property({ attribute: false }) output?: ToolOutput;
  /** Draws it as a chip that opens the artifact. */
  @property({ type: Boolean, reflect: true }) compact = false;

  readonly #t = this.translator({ ...artifactStrings, ...commonStrings });
  readonly #pager = new KeptState(
    this,
    'pagers',
    (artifact) => new Pager(artifact, this.output && firstRowsOf(artifact, this.output)),
  );
  readonly #copier = new Copier(this);
  /** Until the reader pages, the card says nothing to a screen reader by itself. */
  #paged = false;

  constructor() {
    super();
    // Retry goes away when pressed.
    new FocusKeeper(this, () => this.renderRoot.querySelector<HTMLElement>('.rows')?.focus());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#pager.value?.stop();
  }

  protected override update(changes: PropertyValues): void {
    const showsRows = this.artifact && isTable(this.artifact) && !this.compact;
    if (this.isConnected && showsRows) this.#pager.value?.open(this.env);
    super.update(changes);
  }

  protected override render(): unknown {
    const { artifact } = this;
    const pager = this.#pager.value;
    if (!artifact || !pager) return nothing;
    // A file that the user attached stays a file, however little it holds.
    const isResult = isTable(artifact) && !isUser(this.output as Message | undefined);
    const value = isResult ? oneValueOf(artifact, pager, this.env.locale) : undefined;
    if (this.compact) return chip(this, artifact, value);
    if (value) return this.#renderValue(artifact, value);
    if (isChart(artifact)) return this.#renderChart(artifact);
    const name = titleIn(this.env.chat, artifact);
    return html`
      <div class="card" part="card" @copy=${copyExact}>
        <div class="file">
          <span class="tile">${icon(iconOf(artifact))}</span>
          <div class="label">
            <span class="name truncate" dir="auto" title=${name}>${name}</span>
            <div class="facts">
              ${describeFile(this.env, artifact, this.#versionOf(artifact))} ${describeExpiry(this.env, artifact)}
            </div>
          </div>
          ${previewButton(this, artifact, 'outlined', [icon(Eye), this.#t('artifacts.preview')])}
          <artifact-download exportparts="download, download-status" .artifact=${artifact}></artifact-download>
        </div>
        ${
          artifact.truncated
            ? html`<div class="notice warning">${icon(TriangleAlert)}<span>${this.#t('artifacts.cut')}</span></div>`
            : nothing
        }
        ${isTable(artifact) ? this.#renderTable(name, pager) : this.#renderPicture(artifact)}
        ${this.#renderQuery(artifact)}
      </div>
    `;
  }

  #renderValue(artifact: ArtifactReference, value: OneValue): unknown {
    const buttons = [
      value.cell?.exact ? this.#copier.button(this.env, value.cell.exact) : nothing,
      previewButton(this, artifact, 'icon-button', icon(Maximize2)),
    ];
    return html`
      <div class="card one" part="card" @copy=${copyExact}>
        ${figure(value, this.env.locale, buttons)} ${this.#renderQuery(artifact)}
      </div>
    `;
  }

  #renderQuery({ query }: ArtifactReference): unknown {
    if (!query) return nothing;
    return html`${lazily(this.env.chat, () => import('./card-query.js'))}
      <artifact-query .origin=${query}></artifact-query>`;
  }

  /** Tells the card of an edit from that of the version before. */
  #versionOf(artifact: ArtifactReference): string {
    const { chat } = this.env;
    const versions = (artifact.supersedes && chat && Catalogue.of(chat).itemOf(artifact)?.versions) || [];
    const position = versions.findIndex((version) => version.artifact.id === artifact.id) + 1;
    return position > 1 ? this.#t('artifacts.versionBadge', { position }) : '';
  }

  #renderChart(artifact: ArtifactReference): unknown {
    const { env } = this;
    return html`
      <div class="card" part="card">
        <div class="chart-title">
          <strong dir="auto">${titleIn(env.chat, artifact)}</strong>
          ${previewButton(this, artifact, 'icon-button', icon(Maximize2))}
        </div>
        ${chartBox(env, artifact)}
      </div>
    `;
  }

  #renderPicture(artifact: ArtifactReference): unknown {
    const type = essenceOf(artifact.mediaType);
    if (!type.startsWith('image/')) return nothing;
    // It is markup, which only its viewer can show safely.
    if (type === 'image/svg+xml') {
      return html`${lazily(this.env.chat, () => import('../../viewers/artifact-viewer.js'))}
        <artifact-viewer in-card .artifact=${artifact}></artifact-viewer>`;
    }
    return html`${lazily(this.env.chat, () => import('./card-picture.js'))}
      <artifact-picture .artifact=${artifact}></artifact-picture>`;
  }

  #renderTable(name: string, pager: Pager): unknown {
    const { page, failure, showsExact } = pager;
    const columns = page ? readableColumns(page, MAX_COLUMNS, this.env.locale) : [];
    return html`
      <div
        class="rows"
        part="card-table"
        role="group"
        tabindex="0"
        aria-label=${this.#t('artifacts.table', { name })}
        aria-busy=${pager.loading}
        ?hidden=${page ? page.columns.length === 0 : failure !== undefined}
      >
        ${page ? pageTable(columns, showsExact) : this.#renderLoading(pager)}
      </div>
      ${page ? this.#renderFooter(pager, page, columns) : nothing}
      ${pager.isStuck ? html`<div class="notice" role="status">${this.#t('artifacts.endOfPages')}</div>` : nothing}
      ${
        failure
          ? html`<div class="notice error">${failureContent(this.env.locale, failure, this.#next, this.#paged)}</div>`
          : nothing
      }
    `;
  }

  /** As tall as the table and footer to come, so that the chat does not jump. */
  #renderLoading({ totalRows = PAGE_ROWS }: Pager): unknown {
    return html`
      <div class="loading meta" .style=${`--_lines: ${Math.min(totalRows, PAGE_ROWS) + 1}`}>
        ${icon(LoaderCircle, 'spin')}${this.#t('common.loading')}
      </div>
    `;
  }

  #renderFooter(pager: Pager, { columns, rows, offset }: ArtifactPage, shown: ReadableColumn[]): unknown {
    const { totalRows: total, hasPrevious, hasNext, loading } = pager;
    const range = { first: offset + 1, last: offset + rows.length };
    const position =
      total === undefined ? this.#t('artifacts.range', range) : this.#t('artifacts.rangeOf', { ...range, total });
    // Not `disabled`, which would drop the focus on the first and last page.
    const pageButton = (shape: IconNode, label: string, enabled: boolean, turn: () => unknown) => html`
      <button
        type="button"
        class="icon-button"
        title=${label}
        aria-label=${label}
        aria-disabled=${!enabled}
        @click=${turn}
      >
        ${icon(shape, shape === LoaderCircle ? 'spin' : 'chevron')}
      </button>
    `;
    return html`
      <div class="footer meta">
        <span class="position" aria-live=${this.#paged ? 'polite' : nothing}
          >${rows.length > 0 ? position : this.#t('artifacts.noRows')}</span
        >
        ${
          columns.length > MAX_COLUMNS
            ? html`<span class="truncate"
                >${this.#t('artifacts.someColumns', { shown: MAX_COLUMNS, total: columns.length })}</span
              >`
            : nothing
        }
        ${this.#renderExactToggle(pager, shown)}
        ${
          hasPrevious || hasNext || this.#paged
            ? [
                pageButton(ChevronLeft, this.#t('artifacts.previousPage'), hasPrevious, this.#previous),
                pageButton(loading ? LoaderCircle : ChevronRight, this.#t('artifacts.nextPage'), hasNext, this.#next),
              ]
            : nothing
        }
      </div>
    `;
  }

  #renderExactToggle(pager: Pager, columns: ReadableColumn[]): unknown {
    const { showsExact } = pager;
    if (!showsExact && !columns.some(({ cells }) => cells.some(({ isRounded }) => isRounded))) return nothing;
    return html`
      <button type="button" class="exact" aria-pressed=${showsExact} @click=${() => pager.toggleExact()}>
        ${this.#t('artifacts.exact')}
      </button>
    `;
  }

  readonly #previous = () => {
    this.#paged = true;
    this.#pager.value?.previous();
  };

  readonly #next = () => {
    this.#paged = true;
    return this.#pager.value?.next(this.env);
  };
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-card': ArtifactCard;
  }
}
