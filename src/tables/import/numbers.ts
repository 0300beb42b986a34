import { ImportError, type Delimiter, type ImportChoices } from './choices.js';

type Mark = ',' | '.';

/** Digits with an optional sign, currency and unit around them. The digits are group 2. */
const AMOUNT = /^([-+−(]?\p{Sc}?\s?-?)(\d(?:[\d.,'’\s]*\d)?)((?:e[-+]?\d+)?\s?[%\p{Sc}]?[-)]?)$/iu;
const FORMS: Record<Mark, RegExp> = {
  ',': /^(?:\d+|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,\d+)?$/,
  '.': /^(?:\d+|[1-9]\d{0,2}(?:[,'’\s]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/,
};
const IP_ADDRESS = /^\d{1,3}(?:\.\d{1,3}){3}$/;
const GROUPING: Record<Mark, RegExp> = { ',': /[.'’\s]/g, '.': /[,'’\s]/g };

/** What the cells of one column tell about how its numbers are written. */
export class NumberEvidence {
  /** The marks that some cell can only be read with. */
  readonly marks = new Set<Mark>();
  /** The first cell, such as `1,234`, that is a number with either mark. */
  twoWays?: { row: number; value: string };
  /** Whether any number is not already written plainly with a point. */
  styled = false;
  /** Whether any number is grouped by a character that has no other use, unlike the space in a phone number. */
  grouped = false;
  #numbersOverTexts = 0;
  #holdsLists = false;

  get isNumeric(): boolean {
    return this.#numbersOverTexts >= 0 && this.marks.size < 2 && !this.#holdsLists;
  }

  get mark(): Mark | undefined {
    return this.isNumeric ? [...this.marks][0] : undefined;
  }

  add(cell: string, row: number): void {
    if (cell === '') return;
    const digits = AMOUNT.exec(cell)?.[2];
    const isNumber = digits !== undefined && (!/\D/.test(digits) || this.#weigh(digits, cell, row));
    this.#numbersOverTexts += isNumber ? 1 : -1;
  }

  /** Notes what the separators among `digits` show, and returns whether they make a number at all. */
  #weigh(digits: string, cell: string, row: number): boolean {
    const asComma = FORMS[','].test(digits) && !IP_ADDRESS.test(digits);
    const asPoint = FORMS['.'].test(digits);
    if (!asComma && !asPoint) {
      this.#holdsLists ||= /,.*,/.test(digits);
      return false;
    }
    this.styled ||= /[^\d.]/.test(digits);
    this.grouped ||= /['’\u00a0\u202f]/.test(digits);
    // Only a decimal part is proof: 555.123.456 may be a phone number, and 100,200,300 a list.
    if (asComma !== asPoint && digits.includes(asComma ? ',' : '.')) this.marks.add(asComma ? ',' : '.');
    else if (/[.,]/.test(digits)) this.twoWays ??= { row, value: cell };
    return true;
  }
}

/**
 * The decimal mark of each column that has to be rewritten. A column's own cells decide first, then the other columns,
 * unless the delimiter speaks against them: `"1,2"` may be a list and `12.30` a time, and a wrong mark is off by 1,000.
 * With nothing to go by, `1.234` has a decimal point, except in a file with semicolons, which is how Excel saves
 * where the comma marks decimals.
 */
export function settleMarks(
  columns: NumberEvidence[],
  delimiter: Delimiter,
  chosen: ImportChoices['decimalMark'],
): (Mark | undefined)[] {
  const shown = new Set(columns.flatMap(({ mark }) => mark ?? []));
  const shared = shown.size === 1 ? [...shown][0] : undefined;
  const hasPoints = shown.has('.') || chosen === '.';
  return columns.map((column) => {
    const { isNumeric, twoWays, styled, grouped } = column;
    // Beside decimal points, in a file with commas, "1,2" is a list.
    if (!isNumeric || (column.mark === ',' && delimiter === ',' && hasPoints)) return;
    const doubtful = shared === ',' ? delimiter === ',' : delimiter === ';' && styled;
    const mark = column.mark ?? (twoWays ? (chosen ?? (doubtful ? undefined : shared)) : grouped ? '.' : undefined);
    if (!mark && twoWays && (doubtful || styled || delimiter === ';')) {
      throw new ImportError({ reason: 'decimal', ...twoWays });
    }
    return mark === 'none' || (mark === '.' && !styled) ? undefined : mark;
  });
}

/** Writes a number with a decimal point and no grouping, keeping all its digits. Anything else stays as it is. */
export function plainNumber(cell: string, mark: Mark): string {
  const [, before = '', digits = '', after = ''] = AMOUNT.exec(cell) ?? [];
  return FORMS[mark].test(digits) ? before + digits.replace(GROUPING[mark], '').replace(',', '.') + after : cell;
}
