import { html, nothing, type CSSResultGroup } from 'lit';
import { query, state } from 'lit/decorators.js';
import { LoaderCircle, SearchX } from 'lucide';
import type { ArtifactReference } from '../../../artifacts/reference.js';
import { isFiltered, type ExportFormat } from '../../../tables/engine/protocol.js';
import '../grid/artifact-grid.js';
import type { ArtifactGrid } from '../grid/artifact-grid.js';
import type { GridEvent } from '../grid/events.js';
import type { GridRow, RowCache } from '../grid/row-cache.js';
import type { CellRange } from '../grid/selection.js';
import '../chart/chart-view.js';
import { define } from '../../base/define.js';
import { sourceOf, type Environment } from '../../base/environment.js';
import { icon } from '../../base/icon.js';
import { ModalElement } from '../../base/modal.js';
import '../../download/artifact-download.js';
import { artifactStrings } from '../../../i18n/en/artifacts.js';
import { commonStrings } from '../../../i18n/en/common.js';
import { explorerStrings } from '../../../i18n/en/explorer.js';
import { cellView } from './cell-view.js';
import { ExplorerState } from '../explorer-state.js';
import { FocusKeeper } from '../../base/focus-keeper.js';
import { visitOf, type Visit } from '../visits.js';
import { copyJob } from './copy-job.js';
import { exportJob } from './export-job.js';
import { filterChips } from './filter-chips.js';
import { gridControls } from './grid-controls.js';
import { Jobs } from './jobs.js';
import { notices } from './notices.js';
import { problemNotice } from '../problems.js';
import { columnPanel, sidePanel, type InspectedColumn } from './side-panel.js';
import { styles } from './styles.js';
import { toolbar, type View } from './toolbar.js';

const SEARCH_DELAY_MS = 60;

/** Opens an artifact for reading and exploring. Resolves when the dialog has closed. */
export async function openExplorer(env: Environment, artifact: ArtifactReference): Promise<void> {
  await document.createElement('artifact-explorer').showArtifact(env, artifact);
}

/**
 * The dialog in which a reader explores a table.
 *
 * @internal
 */
@define('artifact-explorer')
export class ExplorerDialog extends ModalElement {
  static override styles: CSSResultGroup = [ModalElement.styles, styles];

  @state() private view: View = 'table';
  /** The side panel shows a column, or follows the active cell. */
  @state() private side?: InspectedColumn | 'cell';
  @state() private rowShownWhole?: GridRow;

  @query('artifact-grid') private readonly grid!: ArtifactGrid | null;
  @query('[type=search]') private readonly search!: HTMLInputElement | null;

  readonly #t = this.translator({ ...explorerStrings, ...artifactStrings, ...commonStrings });
  readonly #copying = new Jobs();
  #visit!: Visit;
  #cleanUps: (() => void)[] = [];
  #explorer!: ExplorerState;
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
    this.#explorer = new ExplorerState(artifact, {
      source: () => sourceOf(artifact, this.env),
      lang: () => this.env.locale.lang,
    });
    this.#visit = visitOf(env, artifact);
    const update = () => this.requestUpdate();
    this.#cleanUps = [
      this.#explorer.hold(),
      this.#explorer.on('change', update),
      this.#copying.on('change', update),
      this.#visit.exporting.on('change', update),
    ];
    void this.#explorer.open(this.#visit.query);
    return closed;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.#searchTimer);
    this.#copying.stop();
    // A query that failed is not tried again unasked.
    if (this.#explorer.rows) this.#visit.query = this.#explorer.wanted;
    for (const cleanUp of this.#cleanUps) cleanUp();
  }

  protected get heading(): string {
    return this.#explorer.artifact.fileName;
  }

  protected override updated(): void {
    super.updated();
    const { rows, asked } = this.#explorer;
    const searchText = this.search ? asked.search : '';
    // The box is written only when the query changes, such as by a cancel, so that typing is never overwritten.
    if (this.search && searchText !== this.#searchText && !this.#searchTimer) this.search.value = searchText;
    this.#searchText = searchText;
    if (rows && !this.#hasOpened) void this.#focusContent();
    this.#hasOpened = rows !== undefined;
  }

  protected renderContent(): unknown {
    const explorer = this.#explorer;
    const { rows, artifact } = explorer;
    const { locale } = this.env;
    const t = this.#t;
    return html`
      ${
        rows &&
        toolbar({
          t,
          view: this.view,
          onSearch: this.#onSearch,
          onView: (view) => (this.view = view),
          onExport: (format) => this.#export(format),
        })
      }
      ${filterChips(explorer, t, (editing) => this.#openSide({ column: editing.column, editing }))}
      <div class="content">${rows ? this.#renderViews(rows) : this.#renderOpening()}</div>
      <div class="notices">
        ${notices(explorer, locale, typeof this.side === 'object' ? this.side.column : undefined)}
        ${this.#visit.exporting.render(locale)}${this.#copying.render(locale)}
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
    const { rows, query, totalRows, isBusy } = this.#explorer;
    if (!rows) return '';
    if (isBusy) return this.#t('explorer.working');
    if (totalRows === undefined) return this.#t('explorer.totalUnknown');
    const count = isFiltered(query)
      ? this.#t('explorer.matches', { count: rows.length, total: totalRows })
      : this.#t('explorer.total', { count: totalRows });
    const { state } = this.#copying;
    return state?.status === 'done' ? `${count} · ${state.text}` : count;
  }

  #renderOpening(): unknown {
    const { failure } = this.#explorer;
    const retry = () => this.#explorer.retry();
    if (failure) return html`<div class="empty">${problemNotice(failure.error, this.env.locale, retry)}</div>`;
    return html`<div class="empty" role="status">${icon(LoaderCircle, 'spin')}${this.#t('common.loading')}</div>`;
  }

  #renderViews(rows: RowCache): unknown {
    const explorer = this.#explorer;
    const { columns, query, totalRows = 0, isBusy } = explorer;
    const isTable = this.view === 'table';
    return html`
      <div class="table ${isTable ? '' : 'concealed'}">
        <div class="rows">
          <artifact-grid
            exportparts="grid, grid-header"
            .label=${this.#t('artifacts.table', { name: this.heading })}
            .names=${columns}
            .readings=${explorer.readings}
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
        .explorer=${explorer}
        .query=${query}
      ></artifact-chart>
    `;
  }

  #renderNoRows(): unknown {
    if (!isFiltered(this.#explorer.query)) return html`<div class="empty">${this.#t('artifacts.noRows')}</div>`;
    const clear = () => this.#explorer.ask({ search: '', filters: [] });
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
    const explorer = this.#explorer;
    const { column } = side === 'cell' ? grid.input.active : side;
    const row = rows.at(grid.input.active.row);
    const onShowAll = () => (this.rowShownWhole = row);
    const content =
      side === 'cell'
        ? row && cellView({ t: this.#t, row, column, isWhole: row === this.rowShownWhole, onShowAll })
        : columnPanel(explorer, side);
    return sidePanel({
      t: this.#t,
      heading: explorer.columns[column],
      content,
      onClose: () => (this.side = undefined),
    });
  }

  #renderGridControls(rows: RowCache): unknown {
    return gridControls({
      t: this.#t,
      rows,
      onCopy: () => this.grid && this.#copy(this.grid.input.range),
      onShowCell: () => this.#openSide('cell'),
      onGoTo: (row) => this.grid?.goToRow(row),
    });
  }

  readonly #onSearch = (event: InputEvent) => {
    if (event.isComposing) return;
    clearTimeout(this.#searchTimer);
    this.#searchTimer = setTimeout(() => this.#askSearch(), SEARCH_DELAY_MS);
  };

  #askSearch(): void {
    clearTimeout(this.#searchTimer);
    this.#searchTimer = undefined;
    void this.#explorer.ask({ search: this.search?.value ?? '' });
  }

  #copy(range: CellRange): void {
    const { columns, rows } = this.#explorer;
    if (rows) void this.#copying.run(copyJob(range, { columns, rows }, this.env.locale));
  }

  /** Exports what the reader has asked for, and brings the view there if it is behind or has failed. */
  #export(format: ExportFormat): void {
    const explorer = this.#explorer;
    if (this.#searchTimer) this.#askSearch();
    if (explorer.failure) void explorer.retry();
    const { env } = this;
    const { exporting } = this.#visit;
    void exporting.run(exportJob(explorer, { query: explorer.wanted, format }, env.locale)).then(() => {
      // An export that cannot finish after the dialog has closed must not pass unnoticed.
      const isStuck = exporting.state?.status === 'failed' || exporting.state?.status === 'asking';
      const isShown = env.root.renderRoot.querySelector('artifact-explorer') !== null;
      if (isStuck && !isShown && env.root.isConnected && env.root.env.chat === env.chat) {
        return openExplorer(env.root.env, explorer.artifact);
      }
    });
  }

  #onGridAction({ action }: GridEvent): void {
    const explorer = this.#explorer;
    if (action.kind === 'copy') this.#copy(action.range);
    else if (action.kind === 'inspect') void this.#openSide({ column: action.column });
    else if (action.kind === 'open') void this.#openSide('cell');
    else if (action.kind === 'sort') void explorer.cycleSort(action.column);
    else if (this.side === 'cell') this.requestUpdate();
  }

  async #openSide(side: ExplorerDialog['side']): Promise<void> {
    this.side = side;
    this.view = 'table';
    await this.updateComplete;
    // The form of a filter that is being changed takes focus by itself.
    if (typeof side === 'object' && side.editing) return;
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
    'artifact-explorer': ExplorerDialog;
  }
}
