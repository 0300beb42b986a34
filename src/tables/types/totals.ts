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
