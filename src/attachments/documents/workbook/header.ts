import { TableImportError } from '../../../tables/import/choices.js';
import { findHeaderRow } from '../../../tables/import/header.js';
import type { SheetRow } from './cells.js';
import { cellText } from './columns.js';
import { isQuantity, TOP_ROWS } from './grid.js';

const SAMPLE_ROWS = 60;
const NO_HEADER = 0;

const filledIn = ({ cells }: SheetRow) => cells.filter(Boolean).length;
const hasQuantity = ({ cells }: SheetRow) => cells.some(isQuantity);
/** Exports often store their numbers as text. */
const hasNumber = ({ cells }: SheetRow) =>
  cells.some((cell) => isQuantity(cell && /^-?\d[\d.,]*$/.test(cell.text) ? { ...cell, type: 'number' } : cell));

/** Numbers that count upwards, as months or sizes do, may head columns. */
function countsUp({ cells }: SheetRow): boolean {
  const [first = NaN, second = NaN, ...rest] = cells.filter(isQuantity).map((cell) => Number(cell?.text));
  const step = second - first;
  return step > 0 && rest.length > 0 && rest.every((value, index) => value === second + step * (index + 1));
}

const mayBeHeader = (row: SheetRow) => !hasQuantity(row) || (row.cells[0]?.type !== 'number' && countsUp(row));

/** A row of names over numbers, below lines such as `Author: Ada` that fill little of the sheet's width. */
function belowLabels(sample: readonly SheetRow[]): SheetRow | undefined {
  const fullest = Math.max(...sample.map(filledIn));
  const position = sample.findIndex((row) => filledIn(row) * 2 > fullest);
  const [names, data] = sample.slice(position);
  const isHeader = names && data && filledIn(names) === fullest && !hasNumber(names) && hasNumber(data);
  return position > 0 && position < TOP_ROWS && isHeader ? names : undefined;
}

/** The header that a CSV file of these rows would get, or the rows that its reader would be asked about. */
function likelyRows(sample: readonly SheetRow[]): { numbers: number[]; isSure: boolean } {
  try {
    const rows = sample.map(({ number, cells }) => ({ number, cells: cells.map((cell) => cellText(cell)) }));
    return { numbers: [findHeaderRow(rows)], isSure: true };
  } catch (error) {
    if (!(error instanceof TableImportError && error.problem.reason === 'header')) throw error;
    return { numbers: error.problem.candidates.map(({ number }) => number), isSure: false };
  }
}

/**
 * The number of the row with the column names, 0 if there is none, or undefined if the reader must be asked.
 * A sheet settles more than a CSV file does, because it knows which cells are values.
 */
export function findHeader(rows: readonly SheetRow[]): number | undefined {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const [first, second] = sample;
  if (!first || (first.cells.length === 1 && (!second || first.cells[0]?.type !== 'text'))) return NO_HEADER;
  if (!second) return first.cells.every((cell) => cell?.type === 'text') ? first.number : NO_HEADER;
  const labelled = belowLabels(sample);
  if (labelled) return labelled.number;

  const { numbers, isSure } = likelyRows(sample);
  const [candidate, rival] = sample.filter((row) => numbers.includes(row.number) && mayBeHeader(row));
  if (!candidate) return NO_HEADER;
  if (isSure) return candidate.number;
  if (rival || candidate !== first) return undefined;
  const isNames = first.cells.every((cell) => cell?.type === 'text');
  if (isNames) return numbers.length > 1 ? first.number : undefined;
  // A date above dates is data. Numbers that got this far are years, or count upwards.
  const isData = first.cells.every(
    (cell, column) => cell?.type !== 'number' && cell?.type === second.cells[column]?.type,
  );
  return isData ? NO_HEADER : undefined;
}
