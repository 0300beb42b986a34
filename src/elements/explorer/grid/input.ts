import type { ArtifactGrid } from './artifact-grid.js';
import { drag } from './drag.js';
import { GridEvent, type GridAction } from './events.js';
import { cellAfterKey, clampCell, HEADER, inlineStep, rangeBetween, type Cell, type CellRange } from './selection.js';

const RESIZE_STEP = 16;

/** The grid's selection, and what the keyboard and the pointer do to it. */
export class GridInput {
  readonly #grid: ArtifactGrid;
  #active: Cell = { row: 0, column: 0 };
  /** The corner of the selection opposite the active cell. */
  #anchor = this.#active;

  constructor(grid: ArtifactGrid) {
    this.#grid = grid;
  }

  get active(): Cell {
    return this.#clamp(this.#active);
  }

  get range(): CellRange {
    return rangeBetween(this.active, this.#clamp(this.#anchor));
  }

  select(cell: Cell, { extend = false, reveal = true } = {}): void {
    const { viewport, columns } = this.#grid;
    const { row, column } = (this.#active = this.#clamp(cell));
    if (!extend) this.#anchor = this.#active;
    if (reveal && row !== HEADER) viewport.revealRow(row);
    if (reveal && columns) viewport.revealColumn(columns.at(column));
    this.#grid.requestUpdate();
    this.#tell({ kind: 'move' });
  }

  returnToTop(): void {
    this.#anchor = this.#active = { row: Math.min(0, this.#active.row), column: this.#active.column };
  }

  readonly onKeyDown = (event: KeyboardEvent): void => {
    if (this.#grid.names.length === 0 || !this.#handleKey(event)) return;
    event.preventDefault();
    event.stopPropagation();
  };

  readonly onPointerDown = (event: PointerEvent): void => {
    const { target, cell } = this.#hit(event);
    const { columns, viewport } = this.#grid;
    if (event.button !== 0 || !cell || !columns) return;
    if (target.matches('.resizer')) {
      const { width } = columns.at(cell.column);
      const direction = viewport.rtl ? -1 : 1;
      drag(event, ({ clientX }) => this.#resize(cell.column, width + (clientX - event.clientX) * direction));
    } else if (cell.column < 0) {
      if (cell.row === HEADER) this.#selectRows(HEADER, Infinity);
      else this.#selectRows(event.shiftKey ? this.#anchor.row : cell.row, cell.row);
    } else if (cell.row === HEADER || event.pointerType !== 'mouse') {
      // Scrolling now would move a control from under the pointer, or fight a finger that is about to pan.
      this.select(cell, { reveal: false });
    } else {
      this.select(cell, { extend: event.shiftKey });
      drag(event, (pointer) => this.#extendTo(pointer));
    }
  };

  readonly onDoubleClick = (event: MouseEvent): void => {
    const { target, cell } = this.#hit(event);
    if (!cell || cell.column < 0) return;
    if (target.matches('.resizer')) {
      this.#grid.columns?.fit(cell.column);
      this.#grid.requestUpdate();
    } else if (cell.row !== HEADER) this.#tell({ kind: 'open' });
  };

  #handleKey(event: KeyboardEvent): boolean {
    const { key, altKey, shiftKey } = event;
    const { active } = this;
    const { columns, viewport } = this.#grid;
    const inHeader = active.row === HEADER;
    // The code serves layouts whose keys give no Latin letters.
    const letter = /^[a-z]$/i.test(key) ? key.toLowerCase() : event.code.replace('Key', '').toLowerCase();
    const shortcut = (event.ctrlKey || event.metaKey) && !altKey && !shiftKey && letter;
    const step = inlineStep(key, viewport.rtl);
    const next = cellAfterKey(event, active, viewport.pageRows, viewport.rtl);

    if (altKey && key === 'ArrowDown') this.#tell({ kind: 'inspect', column: active.column });
    else if (altKey) return false;
    else if (shortcut === 'a') this.#selectRows(HEADER, Infinity);
    else if (shortcut === 'c') this.#tell({ kind: 'copy', range: this.range });
    else if (step && shiftKey && inHeader && this.#anchor.row === HEADER && columns) {
      this.#resize(active.column, columns.at(active.column).width + step * RESIZE_STEP);
    } else if (next) this.select(next, { extend: shiftKey });
    else if (key !== 'Enter' && key !== ' ') return false;
    else if (event.target !== event.currentTarget) return false;
    else this.#tell(inHeader ? { kind: 'sort', column: active.column } : { kind: 'open' });
    return true;
  }

  #hit(event: MouseEvent): { target: Element; cell?: Cell } {
    const target = event.target as Element;
    const indexOf = (name: string) => Number(target.closest(`[${name}]`)?.getAttribute(name)) - 2;
    const cell = { row: indexOf('aria-rowindex'), column: indexOf('aria-colindex') };
    return { target, cell: Number.isNaN(cell.column) ? undefined : cell };
  }

  #extendTo(pointer: PointerEvent): void {
    const { row, distance } = this.#grid.viewport.locate(pointer);
    this.select({ row: Math.max(0, row), column: this.#grid.columns?.indexAt(distance) ?? 0 }, { extend: true });
  }

  #selectRows(from: number, to: number): void {
    // Selecting everything leaves the view where it is, so the active cell takes the near corner.
    [this.#anchor, this.#active] = [
      { row: to === Infinity ? to : from, column: Infinity },
      { row: to === Infinity ? from : to, column: 0 },
    ];
    this.#grid.requestUpdate();
  }

  #resize(column: number, width: number): void {
    this.#grid.columns?.resize(column, width);
    this.#grid.requestUpdate();
  }

  #clamp(cell: Cell): Cell {
    return clampCell(cell, { row: this.#grid.rows.length - 1, column: this.#grid.names.length - 1 });
  }

  #tell(action: GridAction): void {
    this.#grid.dispatchEvent(new GridEvent(action));
  }
}
