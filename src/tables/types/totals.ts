// What makes a row a total. Taken for data, it doubles every sum.

const WORDS =
  '(?:grand )?totals?|total général|sum|summe|insgesamt|gesamt(?:ergebnis|summe)?|合\\s*[计計]|[总總]\\s*[计計]';
const LABEL = new RegExp(`^\\s*(?:${WORDS})\\s*[:：]?\\s*$`, 'i');
const HINT = new RegExp(`(?<![a-z])(?:${WORDS}|all|overall|alle|tous|toutes|ensemble|全部)(?![a-z])`, 'i');
/** How far a total of rounded decimals may be off, as a share of itself. */
const ROUNDING = 1e-4;
/** A smaller number can equal the sum of the others by chance. */
const TELLING_FROM = 100;

/** A row's number in one column, with the sum and the count of that column's others. Zeros are left out. */
export interface Figure {
  value: number;
  sum: number;
  terms: number;
}

export const isTotalLabel = (cell: string): boolean => LABEL.test(cell);

/** `Total 2024` and `All regions` do, but so does `Total Energies`. */
export const hintsAtTotal = (cell: string): boolean => HINT.test(cell);

export function isSum({ value, sum, terms }: Figure): boolean {
  const slack = Number.isInteger(value) && Number.isInteger(sum) ? 0 : Math.abs(value) * ROUNDING;
  // Rows that are numbered 1, 2, 3 add up too.
  return terms >= 2 && Math.abs(value - sum) <= slack && !(terms === 2 && value === 3);
}

/** Not every figure need be a sum, since the others may be means. */
export function sumsTheRest(figures: readonly Figure[]): boolean {
  const sums = figures.filter(isSum);
  return sums.some(({ value }) => Math.abs(value) >= TELLING_FROM) || sums.length * 2 >= Math.max(1, figures.length);
}

/** How many blank rows and notes may follow a total. */
export const NOTE_ROWS = 10;

/** Whether a row is a total. One that is `likely` is left out of sums unless the reader says otherwise. */
export function judgeTotal(cells: readonly string[], figures: readonly Figure[]): 'likely' | 'possible' | undefined {
  const label = cells.find((cell) => cell.trim()) ?? '';
  if (figures.length > 0 && isTotalLabel(label)) return 'likely';
  if (!sumsTheRest(figures)) return undefined;
  // SQL's ROLLUP leaves the label empty.
  return hintsAtTotal(label) || cells[0] === '' || figures.filter(isSum).length > 1 ? 'likely' : 'possible';
}
