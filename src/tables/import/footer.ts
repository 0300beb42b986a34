import type { SourceRow } from './choices.js';
import { extentOf, isBlank } from './rows.js';

const TOTAL = /^\s*(?:(?:grand )?totals?|total général|sum|summe|gesamt(?:ergebnis|summe)?|合计|总计|合計|總計):?\s*$/i;

/** Watches rows go by, for a total or for notes at the end of the table. Taken for data, a total doubles every sum. */
export class FooterWatch {
  /** The first of the rows at the end that do not look like data. */
  start?: SourceRow;
  #previous?: SourceRow;

  add(row: SourceRow, width: number): void {
    const previous = this.#previous;
    this.#previous = row;
    if (!previous || width < 2) return;
    const label = row.cells.find((cell) => !isBlank(cell)) ?? '';
    const setApart = this.start !== undefined || row.number > previous.number + 1 || /^(#|```)/.test(label);
    const isFooter = TOTAL.test(label) || (setApart && extentOf(row.cells) === 1);
    this.start = isFooter ? (this.start ?? row) : undefined;
  }
}
