import type { CellRange } from './selection.js';

export type GridAction =
  { kind: 'sort' | 'inspect'; column: number } | { kind: 'open' | 'move' } | { kind: 'copy'; range: CellRange };

/**
 * What the reader did in the grid, for its owner to act on.
 * @internal
 */
export class GridEvent extends Event {
  constructor(readonly action: GridAction) {
    super('artifact-grid-action');
  }
}
