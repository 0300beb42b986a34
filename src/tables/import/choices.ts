import { DELIMITERS } from '../csv/delimiters.js';
import type { ColumnFormat, DateOrder, DecimalMark } from '../types/column-type.js';

export { DELIMITERS };
/** Stands for a file of one column. Decoded text never holds this character. */
export const NO_DELIMITER = '\0';
export type Delimiter = (typeof DELIMITERS)[number] | typeof NO_DELIMITER;

/** What only the file's owner can settle. Each answers one kind of `TableImportError`. */
export interface ImportChoices {
  /** A label that `TextDecoder` knows. By default, the one that a byte order mark names, or else UTF-8. */
  encoding?: string;
  delimiter?: Delimiter;
  /** The row with the column names, counted from 1, or 0 if there is none. */
  headerRow?: number;
  /** The first row below the table, or 0 if the table runs to the end. */
  footerRow?: number;
  /** How to read single columns, by their index. */
  columnTypes?: Partial<Record<number, ColumnFormat>>;
  /** For all other columns in which nothing settles `1,234`, or `01/02/2030`. */
  decimalMark?: DecimalMark;
  dateOrder?: DateOrder;
  /** Quotation marks are ordinary characters. */
  plainQuotes?: boolean;
  /** Rows that are longer than the header add columns. */
  keepExtraCells?: boolean;
}

/** A row that is not blank, numbered as a spreadsheet would show it. */
export interface SourceRow {
  number: number;
  cells: string[];
}

/** Enough of a row for a person to know it. */
export const summarize = ({ cells }: SourceRow): string => cells.filter(Boolean).join(' | ').slice(0, 80);

/** A column whose cells can be read in more than one way. */
export interface ColumnInDoubt {
  column: number;
  name: string;
  example: string;
  formats: ColumnFormat[];
  /** How many columns, this one included, raise the same question. */
  alike: number;
  /** The answers for earlier columns. */
  answered: ImportChoices['columnTypes'];
}

export type ImportProblem =
  | { reason: 'empty' }
  | { reason: 'encoding'; encoding: string; sample: Uint8Array }
  | { reason: 'delimiter'; candidates: Delimiter[] }
  | { reason: 'header'; candidates: SourceRow[] }
  | { reason: 'footer'; row: number; value: string }
  | ({ reason: 'decimal' | 'date-order' | 'century' } & ColumnInDoubt)
  | { reason: 'quotes'; row: number }
  | { reason: 'long-row'; row: number; cells: number; columns: number }
  | { reason: 'huge-row'; row: number; limit: number }
  | { reason: 'too-wide'; limit: number };

export class TableImportError extends Error {
  override readonly name = 'TableImportError';

  constructor(readonly problem: ImportProblem) {
    super(`The file cannot be imported: ${problem.reason}`);
  }
}
