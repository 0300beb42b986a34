import { html, nothing, type CSSResultGroup } from 'lit';
import { query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { Copy, LoaderCircle, Maximize2, SearchX, X } from 'lucide';
import type { ArtifactReference } from '../../../artifacts/reference.js';
import { isFiltered } from '../../../tables/engine/protocol.js';
import '../grid/artifact-grid.js';
import type { ArtifactGrid } from '../grid/artifact-grid.js';
import type { GridEvent } from '../grid/events.js';
import type { Row, RowCache } from '../grid/row-cache.js';
import '../chart/chart-view.js';
import '../column/column-panel.js';
import { define } from '../../base/define.js';
import { sourceOf, type Environment } from '../../base/environment.js';
import { icon, iconButton } from '../../base/icon.js';
import { isComposing } from '../../base/keys.js';
import { ModalElement } from '../../base/modal.js';
import '../../download/artifact-download.js';
import { artifactStrings } from '../../../i18n/en/artifacts.js';
import { commonStrings } from '../../../i18n/en/common.js';
import { explorerStrings } from '../../../i18n/en/explorer.js';
import { cellView } from './cell-view.js';
import { Exploration } from '../exploration.js';
import { FocusKeeper } from '../../base/focus-keeper.js';
import { Jobs } from './jobs.js';
import { notices } from './notices.js';
import { problemNotice } from '../problems.js';
import { styles } from './styles.js';
import { filterChips, toolbar, type View } from './toolbar.js';

const SEARCH_DELAY_MS = 60;

/** Opens an artifact for reading and exploring. Resolves when the dialog has closed. */
export async function openPreview(env: Environment, artifact: ArtifactReference): Promise<void> {
  await document.createElement('artifact-preview').showArtifact(env, artifact);
}

/**
 * The preview dialog.
 *
 * @internal
 */
@define('artifact-preview')
export class PreviewDialog extends ModalElement {
  static override styles: CSSResultGroup = [ModalElement.styles, styles];

  @state() private view: View = 'table';
  /** The side panel shows a column, or follows the active cell. */
  @state() private side?: { column: number } | 'cell';
  @state() private rowShownWhole?: Row;

  @query('artifact-grid') private readonly grid!: ArtifactGrid | null;
  @query('[type=search]') private readonly search!: HTMLInputElement | null;

  readonly #t = this.translator({ ...explorerStrings, ...artifactStrings, ...commonStrings });
  readonly #copying = new Jobs(this);
  readonly #exporting = new Jobs(this);
  #exploration!: Exploration;
  #searchTimer?: ReturnType<typeof setTimeout>;
  #searchText = '';
  #hasOpened = false;

  constructor() {
    super();
    new FocusKeeper(this, () => this.#focusContent());
  }

  showArtifact(env: Environment, artifact: ArtifactReference): Promise<undefined> {
    const closed = this.show(env);
    this.setAttribute('exportparts', 'dialog, grid, grid-header, download, download-status');
    this.#exploration = new Exploration(artifact, {
      source: () => sourceOf(artifact, this.env),
      lang: () => this.env.locale.lang,
    });
    this.#exploration.on('change', () => this.requestUpdate());
    void this.#exploration.open();
    return closed;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.#searchTimer);
    this.#exploration.close();
  }

  protected get heading(): string {
    return this.#exploration.artifact.fileName;
  }

  protected override updated(): void {
    super.updated();
    const { rows, searchText } = this.#exploration;
    // The box is written only when the query changes, such as by a cancel, so that typing is never overwritten.
    if (this.search && searchText !== this.#searchText && !this.#searchTimer) this.search.value = searchText;
    this.#searchText = searchText;
    if (rows && !this.#hasOpened) void this.#focusContent();
    this.#hasOpened = rows !== undefined;
  }

  protected renderContent(): unknown {
    const exploration = this.#exploration;
    const { rows, artifact } = exploration;
    const t = this.#t;
    return html`
      ${
        rows &&
        toolbar({
          t,
          view: this.view,
          onSearch: this.#onSearch,
          onView: (view) => (this.view = view),
          onExport: (format) => this.#exporting.export(exploration, format),
        })
      }
      ${filterChips(exploration, t)}
      <div class="content">${rows ? this.#renderViews(rows) : this.#renderOpening()}</div>
      <div class="notices">
        ${notices(exploration, this.env.locale)}${this.#exporting.render()}${this.#copying.render()}
      </div>
      <div class="footer">
        <span class="meta status" role="status"><bdi>${this.#status}</bdi></span>
        ${rows && this.view === 'table' ? this.#renderGridControls(rows) : nothing}
        <artifact-download
          exportparts="download, download-status"
          variant="primary"
          label=${t('explorer.download')}
          .artifact=${artifact}
        ></artifact-download>
      </div>
    `;
  }

  get #status(): string {
    const { rows, query, totalRows, isBusy } = this.#exploration;
    if (!rows) return '';
    if (isBusy) return this.#t('explorer.working');
    if (totalRows === undefined) return this.#t('explorer.totalUnknown');
    const count = isFiltered(query)
      ? this.#t('explorer.matches', { count: rows.length, total: totalRows })
      : this.#t('explorer.total', { count: totalRows });
    return [count, this.#copying.confirmation].filter(Boolean).join(' · ');
  }

  #renderOpening(): unknown {
    const { failure } = this.#exploration;
    const retry = () => this.#exploration.retry();
    if (failure) return html`<div class="empty">${problemNotice(failure.error, this.env.locale, retry)}</div>`;
    return html`<div class="empty" role="status">${icon(LoaderCircle, 'spin')}${this.#t('common.loading')}</div>`;
  }

  #renderViews(rows: RowCache): unknown {
    const exploration = this.#exploration;
    const { columns, query, totalRows = 0, isBusy } = exploration;
    const isTable = this.view === 'table';
    return html`
      <div class="table ${isTable ? '' : 'concealed'}">
        <div class="rows">
          <artifact-grid
            exportparts="grid, grid-header"
            .label=${this.#t('artifacts.table', { name: this.heading })}
            .names=${columns}
            .rows=${rows}
            .query=${query}
            .lastRowNumber=${totalRows}
            .stale=${isBusy}
            @artifact-grid-action=${this.#onGridAction}
          ></artifact-grid>
          ${rows.length === 0 ? this.#renderNoRows() : nothing}
        </div>
        ${this.#renderSide(rows)}
      </div>
      <artifact-chart
        tabindex="-1"
        ?hidden=${isTable}
        .active=${!isTable}
        .exploration=${exploration}
        .query=${query}
      ></artifact-chart>
    `;
  }

  #renderNoRows(): unknown {
    if (!isFiltered(this.#exploration.query)) return html`<div class="empty">${this.#t('artifacts.noRows')}</div>`;
    const clear = () => this.#exploration.ask({ search: '', filters: [] });
    return html`
      <div class="empty">
        ${icon(SearchX)}<strong>${this.#t('explorer.noMatches')}</strong>
        <button type="button" class="outlined" @click=${clear}>${this.#t('explorer.clear')}</button>
      </div>
    `;
  }

  #renderSide(rows: RowCache): unknown {
    const { side, grid } = this;
    if (!side || !grid || (side === 'cell' && rows.length === 0)) return nothing;
    const exploration = this.#exploration;
    const { column } = side === 'cell' ? grid.input.active : side;
    const row = rows.at(grid.input.active.row);
    const onShowAll = () => (this.rowShownWhole = row);
    const content =
      side === 'cell'
        ? row && cellView({ t: this.#t, row, column, isWhole: row === this.rowShownWhole, onShowAll })
        : keyed(
            column,
            html`<artifact-column
              .exploration=${exploration}
              .query=${exploration.query}
              .column=${column}
            ></artifact-column>`,
          );
    return html`
      <section class="side" aria-labelledby="side-heading" tabindex="-1" @keydown=${this.#onSideKey}>
        <div class="side-header">
          <h3 id="side-heading" class="truncate"><bdi>${exploration.columns[column]}</bdi></h3>
          ${iconButton(X, this.#t('explorer.closePanel'), () => (this.side = undefined))}
        </div>
        ${content}
      </section>
    `;
  }

  #renderGridControls(rows: RowCache): unknown {
    const disabled = rows.length === 0;
    const copy = () => this.grid && this.#copying.copy(this.#exploration, this.grid.input.range);
    const goToRow = (event: SubmitEvent) => {
      event.preventDefault();
      this.grid?.goToRow(Number(new FormData(event.target as HTMLFormElement).get('row')) - 1);
    };
    return html`
      <div class="grid-controls">
        ${iconButton(Copy, this.#t('explorer.copy'), copy, { disabled })}
        ${iconButton(Maximize2, this.#t('explorer.showCell'), () => this.#openSide('cell'), { disabled })}
        <form @submit=${goToRow}>
          <input
            name="row"
            type="number"
            class="field"
            min="1"
            max=${rows.total ?? nothing}
            required
            enterkeyhint="go"
            aria-label=${this.#t('explorer.goToRow')}
            placeholder=${this.#t('explorer.goToRow')}
            ?disabled=${disabled}
          />
        </form>
      </div>
    `;
  }

  readonly #onSearch = (event: InputEvent) => {
    if (event.isComposing) return;
    clearTimeout(this.#searchTimer);
    this.#searchTimer = setTimeout(() => {
      this.#searchTimer = undefined;
      void this.#exploration.ask({ search: this.search?.value ?? '' });
    }, SEARCH_DELAY_MS);
  };

  #onGridAction({ action }: GridEvent): void {
    const exploration = this.#exploration;
    if (action.kind === 'copy') this.#copying.copy(exploration, action.range);
    else if (action.kind === 'inspect') void this.#openSide({ column: action.column });
    else if (action.kind === 'open') void this.#openSide('cell');
    else if (action.kind === 'sort') void exploration.cycleSort(action.column);
    else if (this.side === 'cell') this.requestUpdate();
  }

  /** Escape closes the panel before it closes the dialog. */
  #onSideKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || isComposing(event)) return;
    event.preventDefault();
    this.side = undefined;
  }

  async #openSide(side: PreviewDialog['side']): Promise<void> {
    this.side = side;
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('.side')?.focus();
  }

  async #focusContent(): Promise<void> {
    await this.grid?.updateComplete;
    if (this.grid && this.view === 'table') this.grid.focus();
    else this.renderRoot.querySelector<HTMLElement>('[aria-pressed=true], header button')?.focus();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-preview': PreviewDialog;
  }
}
