/** Row -1 is the header. */
export interface Cell {
  row: number;
  column: number;
}

export const HEADER = -1;

/** Inclusive on all sides. */
export interface CellRange {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

export const rangeBetween = (a: Cell, b: Cell): CellRange => ({
  top: Math.min(a.row, b.row),
  bottom: Math.max(a.row, b.row),
  left: Math.min(a.column, b.column),
  right: Math.max(a.column, b.column),
});

export const contains = ({ top, bottom, left, right }: CellRange, row: number, column: number): boolean =>
  row >= top && row <= bottom && column >= left && column <= right;

export const clampCell = ({ row, column }: Cell, last: Cell): Cell => ({
  row: Math.max(HEADER, Math.min(row, last.row)),
  column: Math.max(0, Math.min(column, last.column)),
});

/** 1 for the arrow key that points to later columns, -1 for the opposite one, 0 for any other key. */
export const inlineStep = (key: string, rtl: boolean): number =>
  (Number(key === 'ArrowRight') - Number(key === 'ArrowLeft')) * (rtl ? -1 : 1);

/** Where a key leads, as in the ARIA grid pattern and in spreadsheets. The result may lie outside the grid. */
export function cellAfterKey(event: KeyboardEvent, from: Cell, pageRows: number, rtl: boolean): Cell | undefined {
  const { row, column } = from;
  const far = event.ctrlKey || event.metaKey;
  switch (event.key) {
    case 'ArrowLeft':
    case 'ArrowRight':
      return { row, column: column + inlineStep(event.key, rtl) * (far ? Infinity : 1) };
    case 'ArrowUp':
      return { row: far ? 0 : row - 1, column };
    case 'ArrowDown':
      return { row: far ? Infinity : row + 1, column };
    case 'PageUp':
      return { row: Math.max(Math.min(0, row), row - pageRows), column };
    case 'PageDown':
      return { row: row + pageRows, column };
    case 'Home':
      return { row: far ? 0 : row, column: 0 };
    case 'End':
      return { row: far ? Infinity : row, column: Infinity };
    default:
      return undefined;
  }
}
