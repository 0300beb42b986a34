import { cellText } from './cell-text.js';
import { DELIMITERS } from './delimiters.js';
import { guardFormula } from './formula-guard.js';

export const BOM = '\uFEFF';
/** A row whose only cell is empty. Most readers would skip a blank line, and so lose it. */
export const EMPTY_ROW = '""\r\n';

export interface CsvFormat {
  /** A comma (the default), semicolon, tab or `|`. */
  delimiter?: string;
  /** Whether text that a spreadsheet would run gets a leading `'`. On by default. */
  formulaGuard?: boolean;
}

const PIECE_LENGTH = 65_536;
const PIECES = new RegExp(`.{1,${PIECE_LENGTH}}`, 'gs');

/** `replaceAll` holds tens of bytes for each match, so long text is taken a piece at a time. */
const doubleQuotes = (text: string): string =>
  text.length <= PIECE_LENGTH
    ? text.replaceAll('"', '""')
    : text.replace(PIECES, (piece) => piece.split('"').join('""'));

/** The two steps from a value to a cell of the file: `textOf`, and then `quote`. */
export function cellFormat({ delimiter = ',', formulaGuard = true }: CsvFormat) {
  if (!DELIMITERS.some((known) => known === delimiter)) {
    throw new RangeError(`delimiter must be one of ${DELIMITERS.map((each) => JSON.stringify(each)).join(' ')}`);
  }
  // Parsers drop a bare U+FEFF that happens to start their input.
  const needsQuotes = new RegExp(`["\r\n${BOM}${delimiter}]`);
  return {
    delimiter,
    textOf: (value: unknown): string => {
      if (typeof value === 'number' && Number.isFinite(value)) return String(value);
      return formulaGuard ? guardFormula(cellText(value)) : cellText(value);
    },
    quote: (text: string): string => (needsQuotes.test(text) ? `"${doubleQuotes(text)}"` : text),
  };
}

/** Makes the function that turns a row into one RFC 4180 line, CRLF included. */
export function rowEncoder(format: CsvFormat = {}) {
  const { delimiter, textOf, quote } = cellFormat(format);
  return (cells: readonly unknown[]): string => {
    let line = quote(textOf(cells[0]));
    for (let column = 1; column < cells.length; column++) line += delimiter + quote(textOf(cells[column]));
    return line === '' ? EMPTY_ROW : `${line}\r\n`;
  };
}
