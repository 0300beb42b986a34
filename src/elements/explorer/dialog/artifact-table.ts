import { html, nothing, type CSSResultGroup } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { LoaderCircle, SearchX } from 'lucide';
import type { ArtifactReference } from '../../../artifacts/reference.js';
import { isFiltered, type ExportFormat } from '../../../tables/engine/protocol.js';
import '../grid/artifact-grid.js';
import type { ArtifactGrid } from '../grid/artifact-grid.js';
import type { GridEvent } from '../grid/events.js';
import type { GridRow, RowCache } from '../grid/row-cache.js';
import type { CellRange } from '../grid/selection.js';
import '../chart/chart-view.js';
import { askAbout, canAsk } from '../../base/ask-about.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { sourceOf } from '../../base/source-of.js';
import { icon } from '../../base/icon.js';
import { lazily } from '../../base/lazily.js';
import { artifactStrings } from '../../../i18n/en/artifacts.js';
import { commonStrings } from '../../../i18n/en/common.js';
import { explorerStrings } from '../../../i18n/en/explorer.js';
import { cellView } from './cell-view.js';
import { ExplorerState } from '../explorer-state.js';
import { FocusKeeper } from '../../base/focus-keeper.js';
import { handOver, visitOf, type Visit } from '../visits.js';
import { askJob } from './ask-job.js';
import { copyJob } from './copy-job.js';
import { exportJob } from './export-job.js';
import { filterChips } from './filter-chips.js';
import { footer } from './footer.js';
import { gridControls } from './grid-controls.js';
import { Jobs } from './jobs.js';
import { notices } from './notices.js';
import { problemNotice } from '../problems.js';
import { columnPanel, sidePanel, type InspectedColumn } from './side-panel.js';
import { styles } from './styles.js';
import { toolbar, type View } from './toolbar.js';

const SEARCH_DELAY_MS = 60;

/**
 * Where a reader explores a table, in the dialog or beside the chat. It shows one artifact for its whole life.
 *
 * @internal
 */
@define('artifact-table')
export class ArtifactTable extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) artifact!: ArtifactReference;
  /** Gets a dialog out of the composer's way. */
  @property({ attribute: false }) beforeAsking?: () => void;
  /** It shows a result inside a SQL tab, so it has no such tab itself and leaves the focus in the editor. */
  @property({ attribute: false }) isResult = false;

  @state() private view: View = 'table';
  /** The side panel shows a column, or follows the active cell. */
  @state() private side?: InspectedColumn | 'cell';
  @state() private rowShownWhole?: GridRow;

  @query('artifact-grid') private readonly grid!: ArtifactGrid | null;
  @query('[type=search]') private readonly search!: HTMLInputElement | null;

  readonly #t = this.translator({ ...explorerStrings, ...artifactStrings, ...commonStrings });
  readonly #copying = new Jobs();
  readonly #asking = new Jobs();
  #visit!: Visit;
  #cleanUps: (() => void)[] = [];
  #explorer!: ExplorerState;
  #searchTimer?: ReturnType<typeof setTimeout>;
  #searchText = '';
  #hasOpened = false;
  #hasShownSql = false;

  constructor() {
    super();
    new FocusKeeper(this, () => this.#focusContent());
  }

  /** Leaves the file and its filters, as they are, to the next element that shows this artifact. */
  handOver(): void {
    if (this.#searchTimer) this.#askSearch();
    handOver(this.#visit, { explorer: this.#explorer, view: this.view });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  protected override willUpdate(): void {
    if (this.#cleanUps.length === 0 && (this.isConnected || !this.hasUpdated)) this.#open();
  }

  #open(): void {
    const { artifact } = this;
    this.#visit = visitOf(this.env, artifact);
    const { handedOver } = this.#visit;
    const context = { source: () => sourceOf(artifact, this.env), lang: () => this.env.locale.lang };
    this.#explorer = handedOver?.explorer ?? new ExplorerState(artifact, context);
    this.view = handedOver?.view ?? this.view;
    const update = () => this.requestUpdate();
    const changing = [this.#explorer, this.#copying, this.#asking, this.#visit.exporting];
    this.#cleanUps = [this.#explorer.hold(), ...changing.map((part) => part.on('change', update))];
    if (handedOver) handedOver.release();
    else void this.#explorer.open(this.#visit.query);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.#searchTimer);
    if (this.#cleanUps.length === 0) return;
    this.#copying.stop();
    this.#asking.stop();
    // A query that failed is not tried again unasked.
    if (this.#explorer.rows) this.#visit.query = this.#explorer.wanted;
    for (const cleanUp of this.#cleanUps.splice(0)) cleanUp();
  }

  protected override updated(): void {
    const { rows, asked } = this.#explorer;
    const searchText = this.search ? asked.search : '';
    // The box is written only when the query changes, such as by a cancel, so that typing is never overwritten.
    if (this.search && searchText !== this.#searchText && !this.#searchTimer) this.search.value = searchText;
    this.#searchText = searchText;
    // Beside the chat, the reader may have gone back to the composer while the rows were on their way.
    const isAttended = (this.getRootNode() as Partial<ShadowRoot>).activeElement;
    if (rows && !this.#hasOpened && isAttended && !this.isResult) void this.#focusContent();
    this.#hasOpened = rows !== undefined;
  }

  protected override render(): unknown {
    const explorer = this.#explorer;
    const { rows } = explorer;
    const { locale } = this.env;
    const t = this.#t;
    const isSql = this.view === 'sql';
    return html`
      ${
        rows &&
        toolbar({
          t,
          view: this.view,
          hasSql: this.env.options.queryEngine !== undefined && !this.isResult,
          onSearch: this.#onSearch,
          onView: (view) => (this.view = view),
          onExport: (format) => this.#export(format),
        })
      }
      ${isSql ? nothing : filterChips(explorer, t, (editing) => this.#openSide({ column: editing.column, editing }))}
      <div class="content" tabindex="-1">${rows ? this.#renderViews(rows) : this.#renderOpening()}</div>
      <div class="notices">
        ${isSql ? nothing : notices(explorer, locale, typeof this.side === 'object' ? this.side.column : undefined)}
        ${this.#visit.exporting.render(locale)}${this.#copying.render(locale)}${this.#asking.render(locale)}
      </div>
      ${
        isSql
          ? nothing
          : footer({
              t,
              explorer,
              copying: this.#copying.state,
              gridControls: rows && this.view === 'table' ? this.#renderGridControls(rows) : nothing,
              onAsk: canAsk(this.env) ? this.#ask : undefined,
            })
      }
    `;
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
            .label=${this.#t('artifacts.table', { name: this.artifact.fileName })}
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
        ?hidden=${this.view !== 'chart'}
        .active=${this.view === 'chart'}
        .explorer=${explorer}
        .query=${query}
      ></artifact-chart>
      ${this.#renderSql()}
    `;
  }

  #renderSql(): unknown {
    const { chat, options } = this.env;
    this.#hasShownSql ||= this.view === 'sql';
    if (!this.#hasShownSql || !options.queryEngine) return nothing;
    return html`${lazily(chat, () => import('../sql/sql-view.js'))}
      <artifact-sql
        exportparts="grid, grid-header, download, download-status"
        ?hidden=${this.view !== 'sql'}
        .explorer=${this.#explorer}
        .engine=${options.queryEngine}
        .beforeAsking=${this.beforeAsking}
      ></artifact-sql>`;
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
    void exporting.run(exportJob(explorer, { query: explorer.wanted, format }, env)).then(async () => {
      // An export that cannot finish after the dialog has closed must not pass unnoticed.
      const isStuck = exporting.state?.status === 'failed' || exporting.state?.status === 'asking';
      if (isStuck && !exporting.isHeard('change') && env.root.isConnected && env.root.env.chat === env.chat) {
        await (await import('./explorer-dialog.js')).openExplorer(env.root.env, explorer.artifact);
      }
    });
  }

  readonly #ask = () => {
    const { env } = this;
    const ask = (artifact: ArtifactReference, text?: string) => {
      this.beforeAsking?.();
      askAbout(env, artifact, text);
    };
    if (this.#searchTimer) this.#askSearch();
    if (isFiltered(this.#explorer.wanted)) void this.#asking.run(askJob(this.#explorer, env, ask));
    else ask(this.artifact);
  };

  #onGridAction({ action }: GridEvent): void {
    const explorer = this.#explorer;
    if (action.kind === 'copy') this.#copy(action.range);
    else if (action.kind === 'inspect') void this.#openSide({ column: action.column });
    else if (action.kind === 'open') void this.#openSide('cell');
    else if (action.kind === 'sort') void explorer.cycleSort(action.column);
    else if (this.side === 'cell') this.requestUpdate();
  }

  async #openSide(side: ArtifactTable['side']): Promise<void> {
    this.side = side;
    this.view = 'table';
    await this.updateComplete;
    // The grid has just lost the width that the side panel takes.
    this.grid?.revealColumn(side === 'cell' ? undefined : side?.column);
    // The form of a filter that is being changed takes focus by itself.
    if (typeof side === 'object' && side.editing) return;
    this.renderRoot.querySelector<HTMLElement>('.side')?.focus();
  }

  async #focusContent(): Promise<void> {
    await this.grid?.updateComplete;
    if (this.grid && this.view === 'table') this.grid.focus();
    else this.renderRoot.querySelector<HTMLElement>('[aria-pressed=true], .content')?.focus();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-table': ArtifactTable;
  }
}
