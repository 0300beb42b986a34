// Reports often put several tables on a sheet. Read as one, their headers become data and their numbers one sum.
import { isMissing } from '../../../tables/types/reading.js';
import type { SheetRow } from './cells.js';
import { isQuantity } from './grid.js';
import type { Cell } from './number-format.js';

/** More are sections of one list. */
const MAX_TABLES = 20;
/** Fewer rows of numbers are a preamble, such as `Version: 3`. */
const FEWEST_ROWS = 2;

const filledIn = ({ cells }: SheetRow) => cells.filter((cell) => cell?.text.trim());
const hasQuantity = ({ cells }: SheetRow) => cells.some(isQuantity);
const isName = (cell?: Cell) =>
  cell !== undefined && !isMissing(cell.text) && !/^-?\d{0,3}(?:[.,]\d+)*$/.test(cell.text);

/** Whether a row has a name above each number of the next. */
function heads(names: SheetRow | undefined, data: SheetRow | undefined): boolean {
  if (!names || data?.number !== names.number + 1 || filledIn(names).length < 2) return false;
  const isNamed = data.cells.every((cell, column) => !isQuantity(cell) || isName(names.cells[column]));
  return !hasQuantity(names) && hasQuantity(data) && isNamed;
}

/** The rows of each table. A new one starts below a blank row, with a header and perhaps a title above that. */
export function stackedTables(allRows: readonly SheetRow[]): SheetRow[][] {
  const rows = allRows.filter((row) => row.cells.some((cell) => cell?.text.trim()));
  const starts = [0];
  let dataRows = 0;
  for (const [at, row] of rows.entries()) {
    if (dataRows >= FEWEST_ROWS && row.number > (rows[at - 1]?.number ?? 0) + 1) {
      const header = filledIn(row).length === 1 && !hasQuantity(row) ? at + 1 : at;
      if (heads(rows[header], rows[header + 1])) {
        starts.push(at);
        dataRows = 0;
      }
    }
    if (hasQuantity(row)) dataRows++;
  }
  return starts.length > MAX_TABLES ? [rows] : starts.map((start, index) => rows.slice(start, starts[index + 1]));
}
