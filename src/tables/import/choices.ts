import { DELIMITERS } from '../csv/delimiters.js';

export { DELIMITERS };
/** Stands for a file of one column. Decoded text never holds this character. */
export const NO_DELIMITER = '\0';
export type Delimiter = (typeof DELIMITERS)[number] | typeof NO_DELIMITER;

/** What only the file's owner can settle. Each answers one kind of `ImportError`. */
export interface ImportChoices {
  /** A label that `TextDecoder` knows. UTF-8 by default. */
  encoding?: string;
  delimiter?: Delimiter;
  /** The row with the column names, counted from 1, or 0 if there is none. */
  headerRow?: number;
  /** The first row below the table, or 0 if the table runs to the end. */
  footerRow?: number;
  /** For numbers such as `1,234` in a file that shows no other. `none` leaves them as written. */
  decimalMark?: ',' | '.' | 'none';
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

export type ImportProblem =
  | { reason: 'empty' }
  | { reason: 'encoding'; encoding: string }
  | { reason: 'delimiter'; candidates: Delimiter[] }
  | { reason: 'header'; candidates: SourceRow[] }
  | { reason: 'footer'; row: number; value: string }
  | { reason: 'decimal'; row: number; value: string }
  | { reason: 'quotes'; row: number }
  | { reason: 'long-row'; row: number; cells: number; columns: number }
  | { reason: 'huge-row'; row: number; limit: number }
  | { reason: 'too-wide'; limit: number };

export class ImportError extends Error {
  override readonly name = 'ImportError';

  constructor(readonly problem: ImportProblem) {
    super(`The file cannot be imported: ${JSON.stringify(problem)}`);
  }
}
