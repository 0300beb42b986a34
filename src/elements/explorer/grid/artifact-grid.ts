import { html, nothing, type CSSResultGroup, type PropertyValues } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import { ALL_ROWS, type ColumnReading, type Query } from '../../../tables/engine/protocol.js';
import type { ColumnFormat } from '../../../tables/types/column-type.js';
import { isMissing, isQuantity, plainCell } from '../../../tables/types/reading.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { explorerStrings } from '../../../i18n/en/explorer.js';
import { clip } from '../../base/clip.js';
import { Columns, type PlacedColumn } from './columns.js';
import { GridEvent } from './events.js';
import { headerContent } from './header-cell.js';
import { highlighted } from './highlight.js';
import { GridInput } from './input.js';
import { PAGE_ROWS, type RowCache } from './row-cache.js';
import { contains, HEADER } from './selection.js';
import { styles } from './styles.js';
import { Viewport } from './viewport.js';

const SCROLLBAR_EM = 1.2;
const EXTRA_ROWS = 8;
const EXTRA_WIDTH = 300;
/** Tables up to this many columns have them all in the DOM. */
const FEW_COLUMNS = 16;
const FIRST_PAGE_ROWS_PER_FRAME = 34;

const span = (first: number, end: number) => Array.from({ length: Math.max(0, end - first) }, (_, at) => first + at);
const ascending = (indexes: number[]) => [...new Set(indexes)].sort((a, b) => a - b);
const placeOf = ({ start, width }: PlacedColumn) =>
  `inset-inline-start:calc(var(--_gutter) + ${start}px);width:${width}px`;

/** Markers of missing values recede, and cells that do not fit their column's type stand out. */
function cellContent(text: string, format: ColumnFormat, search: string): unknown {
  const shown = clip(text);
  let fit = '';
  if (plainCell(text, format) === undefined) fit = isMissing(text) ? 'missing' : 'misfit';
  return html`<bdi class="truncate ${fit}">${highlighted(shown, search)}</bdi>`;
}

/**
 * A read-only ARIA grid over any number of rows and columns, of which it draws those near the view.
 * Focus stays on the grid itself, so it is never lost with a row that scrolls away.
 *
 * @internal
 */
@define('artifact-grid')
export class ArtifactGrid extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) label = '';
  @property({ attribute: false }) names: readonly string[] = [];
  @property({ attribute: false }) readings: readonly ColumnReading[] = [];
  @property({ attribute: false }) rows!: RowCache;
  /** What produced `rows`, for the marks in the header. */
  @property({ attribute: false }) query: Query = ALL_ROWS;
  /** The highest row number that can appear. */
  @property({ attribute: false }) lastRowNumber = 0;
  /** The rows are about to be replaced. */
  @property({ attribute: false }) stale = false;

  /** While in view, the first page is drawn whole, a part each frame, for screen readers and the browser's search. */
  @state() private firstPageRows = 0;

  @query('[role=grid]') private readonly box!: HTMLElement;
  @query('.corner') private readonly corner!: HTMLElement;

  readonly viewport: Viewport = new Viewport(this);
  readonly input = new GridInput(this);
  columns?: Columns;
  readonly #t = this.translator(explorerStrings);
  #stopListening?: () => void;
  #drawnColumns: PlacedColumn[] = [];
  #frame = 0;

  override focus(): void {
    this.box.focus({ preventScroll: true });
  }

  goToRow(row: number): void {
    this.viewport.scale.moveTo(row * this.viewport.rowHeight);
    this.input.select({ row, column: this.input.active.column });
    this.focus();
  }

  /** Scrolls a column into view, by default the active one. */
  revealColumn(column = this.input.active.column): void {
    this.viewport.measure();
    if (this.columns) this.viewport.revealColumn(this.columns.at(column));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopListening?.();
    this.rows.stop();
  }

  protected override willUpdate(changes: PropertyValues<this>): void {
    const { viewport, rows } = this;
    if (changes.has('rows')) {
      this.#stopListening?.();
      this.#stopListening = rows.on('change', () => this.requestUpdate());
      changes.get('rows')?.stop();
      this.firstPageRows = 0;
    }
    if (changes.has('query')) {
      viewport.scale.moveTo(0);
      this.input.returnToTop();
    }
    if (changes.has('names')) this.columns = undefined;
    if (!viewport.rowHeight) return;
    viewport.scale.resize(rows.length * viewport.rowHeight, viewport.height);
    this.columns ??= new Columns(
      this.names,
      span(0, rows.pageRows).map((index) => rows.at(index)?.cells ?? []),
      viewport.em,
      viewport.width - viewport.em * SCROLLBAR_EM,
    );
    const drawn = this.#columnsToDraw();
    if (JSON.stringify(drawn) === JSON.stringify(this.#drawnColumns)) return;
    this.#drawnColumns = drawn;
    // Changing the cells of the whole first page at once would be a long task.
    this.firstPageRows = 0;
  }

  protected override firstUpdated(): void {
    this.viewport.attach(this.box, this.corner);
    queueMicrotask(() => this.requestUpdate());
  }

  protected override updated(): void {
    if (!this.columns || !this.isConnected) return;
    const [first, end] = this.#rowsInView();
    this.rows.want(first, end);
    // Stale rows that are out of view go while the worker is busy, so that the new ones show sooner.
    const drawsFirstPage = first < PAGE_ROWS && !this.stale;
    const goal = drawsFirstPage ? Math.min(PAGE_ROWS, this.firstPageRows + FIRST_PAGE_ROWS_PER_FRAME) : 0;
    cancelAnimationFrame(this.#frame);
    // A timer runs after the frame has been painted.
    this.#frame = requestAnimationFrame(() => setTimeout(() => (this.firstPageRows = goal)));
  }

  protected override render(): unknown {
    const { rows, input, viewport } = this;
    const columns = this.#drawnColumns;
    const digits = this.env.locale.number(Math.max(this.lastRowNumber, rows.length)).length;
    const sizes = `--_digits:${digits};--_columns:${this.columns?.width ?? 0}px`;
    return html`
      <div
        role="grid"
        part="grid"
        tabindex="0"
        aria-label=${this.label}
        aria-readonly="true"
        aria-multiselectable="true"
        aria-busy=${this.stale}
        aria-rowcount=${rows.total === undefined ? -1 : rows.total + 1}
        aria-colcount=${this.names.length + 1}
        aria-activedescendant=${columns.length ? `cell${input.active.row}-${input.active.column}` : nothing}
        .style=${sizes}
        @keydown=${input.onKeyDown}
        @pointerdown=${input.onPointerDown}
        @dblclick=${input.onDoubleClick}
      >
        <div role="row" class="header" part="grid-header" aria-rowindex="1">
          <div role="columnheader" class="number corner" aria-colindex="1">
            <span class="visually-hidden">${this.#t('explorer.row')}</span>
          </div>
          ${repeat(
            columns,
            (column) => column.index,
            (column) => this.#renderHeader(column),
          )}
        </div>
        <div
          role="rowgroup"
          class=${this.stale ? 'stale' : nothing}
          .style=${`height:${viewport.scale.height}px;--_row:${viewport.rowHeight}px`}
        >
          ${repeat(
            this.#rowsToDraw(),
            (index) => index,
            (index) => this.#renderRow(index),
          )}
        </div>
      </div>
    `;
  }

  #rowsInView(): [first: number, end: number] {
    const { firstRow, pageRows } = this.viewport;
    return [Math.max(0, firstRow - EXTRA_ROWS), Math.min(this.rows.length, firstRow + pageRows + EXTRA_ROWS)];
  }

  #rowsToDraw(): number[] {
    if (!this.columns) return [];
    const firstPage = span(0, this.firstPageRows).filter((index) => this.rows.at(index));
    const indexes = [...firstPage, ...span(...this.#rowsInView()), this.input.active.row];
    return ascending(indexes).filter((index) => index !== HEADER && index < this.rows.length);
  }

  #columnsToDraw(): PlacedColumn[] {
    const { columns, names } = this;
    if (!columns) return [];
    const { start, width } = this.viewport;
    const near = span(columns.indexAt(start - EXTRA_WIDTH), columns.indexAt(start + width + EXTRA_WIDTH) + 1);
    const indexes = names.length > FEW_COLUMNS ? [...near, this.input.active.column] : span(0, names.length);
    return ascending(indexes).map((index) => columns.at(index));
  }

  #formatOf(column: number): ColumnFormat {
    return this.query.formats?.[column] ?? this.readings[column]?.format ?? { type: 'text' };
  }

  #classesOf(row: number, { index }: PlacedColumn): string {
    const { active } = this.input;
    const isNumeric = isQuantity(this.#formatOf(index).type);
    return `cell${isNumeric ? ' numeric' : ''}${active.row === row && active.column === index ? ' active' : ''}`;
  }

  #renderHeader(column: PlacedColumn): unknown {
    const { index, name } = column;
    const { sort, filters } = this.query;
    const order = sort?.column === index ? (sort.descending ? 'descending' : 'ascending') : undefined;
    const isFiltered = filters.some((filter) => filter.column === index);
    const { type } = this.#formatOf(index);
    const onAction = (kind: 'sort' | 'inspect') => this.dispatchEvent(new GridEvent({ kind, column: index }));
    return html`
      <div
        role="columnheader"
        id="cell${HEADER}-${index}"
        class=${this.#classesOf(HEADER, column)}
        aria-colindex=${index + 2}
        aria-label=${isFiltered ? this.#t('explorer.filtered', { name }) : name}
        aria-description=${this.#t(`explorer.type.${type}`)}
        aria-sort=${order ?? nothing}
        aria-keyshortcuts="Enter Alt+ArrowDown"
        .style=${placeOf(column)}
      >
        ${headerContent({ t: this.#t, name, type, order, isFiltered, onAction })}
      </div>
    `;
  }

  #renderRow(index: number): unknown {
    const columns = this.#drawnColumns;
    const row = this.rows.at(index);
    const { range, active } = this.input;
    const { scale, rowHeight } = this.viewport;
    const marks = index >= range.top &&
      index <= range.bottom && [range.left, range.right, active.row === index && active.column];
    const search = this.query.search.trim();
    const renderCell = (column: PlacedColumn) =>
      html`<div
        role="gridcell"
        id="cell${index}-${column.index}"
        class=${this.#classesOf(index, column)}
        aria-colindex=${column.index + 2}
        aria-selected=${contains(range, index, column.index)}
        .style=${placeOf(column)}
      >
        ${cellContent(row?.cells[column.index] ?? '', this.#formatOf(column.index), search)}
      </div>`;
    // Far from the view, a row only has to stay out of it.
    const top = Math.max(-rowHeight, Math.min(index * rowHeight - scale.shift, scale.height));
    return html`
      <div
        role="row"
        class=${row ? nothing : 'pending'}
        aria-rowindex=${index + 2}
        aria-busy=${!row}
        .style=${`top:${top}px`}
      >
        <div role="rowheader" class="number" aria-colindex="1">
          ${row ? this.env.locale.number(row.position + 1) : '…'}
        </div>
        ${guard([row, columns, String(marks), this.query, this.readings], () => repeat(columns, (column) => column.index, renderCell))}
      </div>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-grid': ArtifactGrid;
  }
}
