import { cellText } from '../csv/cell-text.js';
import { judgeTotal, NOTE_ROWS } from '../types/totals.js';
import { ColumnTally } from './column-facts.js';

const MIN_ROWS = 3;

/** Whether a row has nothing beyond its first cell. */
function isNote(values: readonly unknown[]): boolean {
  for (let at = 1; at < values.length; at++) if ((values[at] ?? '') !== '') return false;
  return true;
}

function judge(values: readonly unknown[], columns: readonly ColumnTally[]) {
  const cells = columns.map((_, at) => cellText(values[at] ?? ''));
  const figures = columns.flatMap(({ facts, sum, terms }, at) => {
    const own = new ColumnTally(facts.format);
    own.add(cells[at] as string);
    return own.terms > 0 ? { value: own.sum, sum: sum - own.sum, terms: terms - 1 } : [];
  });
  return judgeTotal(cells, figures);
}

/** Watches rows go by, for the total that the explorer would leave out. */
export class TotalWatch {
  #count = 0;
  #first: readonly unknown[] = [];
  /** The last row that is no note, and its number. */
  #last: readonly unknown[] = [];
  #lastNumber = 0;

  add(values: readonly unknown[]): void {
    if (++this.#count === 1) this.#first = values.map((value) => cellText(value ?? ''));
    if (isNote(values)) return;
    this.#last = values;
    this.#lastNumber = this.#count;
  }

  /** The number of that row, from 1, given the tallies of all rows. */
  find(columns: readonly ColumnTally[]): number | undefined {
    if (this.#count < MIN_ROWS) return undefined;
    const isAtEnd = this.#lastNumber >= Math.max(MIN_ROWS, this.#count - NOTE_ROWS);
    const last = isAtEnd ? judge(this.#last, columns) : undefined;
    if (last) return last === 'likely' ? this.#lastNumber : undefined;
    return judge(this.#first, columns) === 'likely' ? 1 : undefined;
  }
}
