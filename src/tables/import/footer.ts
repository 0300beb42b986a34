import { plainAmount, splitAmount } from '../types/amounts.js';
import type { ColumnFormat, DecimalMark } from '../types/column-type.js';
import { readDecimal } from '../types/decimal.js';
import { amountRule, readingByLayout, type Rule } from '../types/layouts.js';
import { isTotalLabel, sumsTheRest } from '../types/totals.js';
import type { SourceRow } from './choices.js';
import { extentOf, isBlank } from './rows.js';

/** No amount has a word as long. Text is kept from the readers, which would fill up with its layouts. */
const WORD = /\p{L}{4}/u;

/** Reads amounts of any unit with this decimal mark. Any other cell adds nothing. */
function amountReader(mark: DecimalMark): (cell: string) => number {
  function plainOf(cell: string): string | undefined {
    const amount = splitAmount(cell);
    return amount && plainAmount(amount, mark);
  }
  function learn(cell: string): Rule {
    const plain = plainOf(cell);
    return plain === undefined ? () => 0 : amountRule(cell, plain);
  }
  return readingByLayout((cell) => Number(plainOf(cell) ?? 0), learn);
}

/** Watches rows go by, for a total or for notes at the end of the table. */
export class FooterWatch {
  /** The first of the rows at the end that are labelled as a total or set apart as notes. */
  #labelled?: SourceRow;
  #previous?: SourceRow;
  /** The last row that is neither, and what the rows above it add up to. */
  #last?: SourceRow;
  readonly #sums: (Record<DecimalMark, number> & { terms: number })[] = [];
  readonly #readers = { '.': amountReader('.'), ',': amountReader(',') };

  add(row: SourceRow, width: number): void {
    if (this.#isLabelled(row, width)) this.#labelled ??= row;
    else {
      if (this.#last) this.#addUp(this.#last);
      this.#last = row;
      this.#labelled = undefined;
    }
    this.#previous = row;
  }

  /** The first of the rows at the end that do not look like data. */
  start(formats: readonly ColumnFormat[]): SourceRow | undefined {
    return this.#last && this.#sumsTheRest(this.#last, formats) ? this.#last : this.#labelled;
  }

  #isLabelled({ number, cells }: SourceRow, width: number): boolean {
    if (!this.#previous || width < 2) return false;
    const label = cells.find((cell) => !isBlank(cell)) ?? '';
    const isSetApart = this.#labelled !== undefined || number > this.#previous.number + 1 || /^(#|```)/.test(label);
    return isTotalLabel(label) || (isSetApart && extentOf(cells) === 1);
  }

  /** A cell's value with each decimal mark, since the column's is known only at its end. */
  #valuesOf(cell: string): Record<DecimalMark, number> | undefined {
    const plain = readDecimal(cell);
    if (!Number.isNaN(plain) && cell.at(-4) !== '.') return { '.': plain, ',': plain };
    return WORD.test(cell) ? undefined : { '.': this.#readers['.'](cell), ',': this.#readers[','](cell) };
  }

  #addUp({ cells }: SourceRow): void {
    for (let column = 0; column < cells.length; column++) {
      const values = this.#valuesOf(cells[column] ?? '');
      if (!values || (values['.'] === 0 && values[','] === 0)) continue;
      const sums = (this.#sums[column] ??= { '.': 0, ',': 0, terms: 0 });
      sums['.'] += values['.'];
      sums[','] += values[','];
      sums.terms++;
    }
  }

  #sumsTheRest({ cells }: SourceRow, formats: readonly ColumnFormat[]): boolean {
    const figures = formats.flatMap(({ type, decimal = '.' }, column) => {
      const value =
        type === 'number' || type === 'percent' ? this.#valuesOf(cells[column] ?? '')?.[decimal] : undefined;
      const { [decimal]: sum = 0, terms = 0 } = this.#sums[column] ?? {};
      return value ? { value, sum, terms } : [];
    });
    return sumsTheRest(figures);
  }
}
