import { cellText } from '../csv/cell-text.js';
import { formatOf, shorten, type ColumnFormat, type ColumnTypes } from '../types/column-type.js';
import { TableSurvey } from '../types/table-survey.js';
import { ColumnTally, type ColumnFacts } from './column-facts.js';
import { TotalWatch } from './total-watch.js';

/** A column whose type is not declared is held back until it has this many values, or this many characters. */
const [SAMPLE_VALUES, SAMPLE_LENGTH] = [200, 20_000];
const TEXT: ColumnFormat = { type: 'text' };

export interface TableFacts {
  columns: ColumnFacts[];
  /** The number, from 1, of a row that adds up the others. */
  totalRow?: number;
}

/** The first values of a column, from which its format is guessed. */
class Sample {
  readonly values: unknown[] = [];
  nulls = 0;
  #length = 0;

  get isFull(): boolean {
    return this.values.length >= SAMPLE_VALUES || this.#length >= SAMPLE_LENGTH;
  }

  add(value: unknown): void {
    if (value === null || value === undefined) this.nulls++;
    else if (typeof value === 'number' || typeof value === 'bigint') this.values.push(value);
    else {
      // As text, since a producer may use an object again.
      const text = cellText(value);
      this.values.push(text);
      this.#length += text.length;
    }
  }

  guess(name: string): ColumnFormat {
    const survey = new TableSurvey([name]);
    for (const value of this.values) survey.add([value]);
    return formatOf(survey.types?.[0] ?? TEXT);
  }

  tally(format: ColumnFormat): ColumnTally {
    const tally = new ColumnTally(format);
    tally.facts.missing = this.nulls;
    for (const value of this.values) tally.addValue(value);
    return tally;
  }
}

const isSame = (a: ColumnFormat, b: ColumnFormat) => JSON.stringify(shorten(a)) === JSON.stringify(shorten(b));

/** Gathers the facts of a table while it is written, before its types are certain. */
export class TableTally {
  readonly #names: readonly string[];
  readonly #columns: (ColumnTally | Sample)[];
  readonly #totals = new TotalWatch();

  constructor(names: readonly string[], declared?: ColumnTypes) {
    this.#names = names;
    this.#columns = names.map((_, at) => (declared?.[at] ? new ColumnTally(formatOf(declared[at])) : new Sample()));
  }

  add(values: readonly unknown[]): void {
    this.#totals.add(values);
    for (let at = 0; at < values.length; at++) {
      const column = this.#columns[at] as ColumnTally | Sample;
      if (column instanceof ColumnTally) column.addValue(values[at]);
      else {
        column.add(values[at]);
        if (column.isFull) this.#columns[at] = column.tally(column.guess(this.#names[at] as string));
      }
    }
  }

  /**
   * The facts, given the types that the table turned out to have. `undefined` if a column's first values misled, or
   * can be read in two ways: the file must then be read again.
   */
  factsFor(types?: ColumnTypes): TableFacts | undefined {
    const tallies: ColumnTally[] = [];
    for (const [at, column] of this.#columns.entries()) {
      const type = types?.[at];
      const format = formatOf(type ?? TEXT);
      const tally = column instanceof Sample ? column.tally(format) : column;
      const { facts } = tally;
      if (type ? !isSame(facts.format, format) : facts.min !== undefined) return undefined;
      tallies.push(tally);
    }
    return { columns: tallies.map(({ facts }) => facts), totalRow: this.#totals.find(tallies) };
  }
}
