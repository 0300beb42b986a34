import Papa from 'papaparse';
import { ImportError, type Delimiter, type SourceRow } from './choices.js';

/** Also bounds what an unclosed quotation mark can make the parser hold. */
const MAX_ROW_LENGTH = 5_000_000;
/** Excel's way to name the delimiter, on a line above the table. */
export const SEP_LINE = /^"?sep=([,;\t|])"?\n/i;

export interface Dialect {
  delimiter: Delimiter;
  plainQuotes?: boolean;
}

export const isBlank = (cell = ''): boolean => cell.trim() === '';

/** How many cells a row has, not counting blank ones at its end. */
export const extentOf = (cells: readonly string[]): number => cells.findLastIndex((cell) => !isBlank(cell)) + 1;

export function mostCommon<Value>(values: readonly Value[]): Value | undefined {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}

/** Unless `text` is `complete`, its last row may be cut and is left out. `length` is how much of it was used. */
export function parseRows(text: string, { delimiter, plainQuotes }: Dialect, complete: boolean, firstNumber = 1) {
  const parser = new Papa.Parser({ delimiter, newline: '\n', fastMode: plainQuotes || undefined });
  const { data, errors, meta } = parser.parse(text, 0, !complete) as Papa.ParseResult<string[]>;
  const rows = data.map((cells, index) => ({ number: firstNumber + index, cells }));
  const misquoted = errors.find(({ row = 0 }) => row < data.length)?.row;
  return {
    rows: rows.filter(({ cells }) => !cells.every(isBlank)),
    nextNumber: firstNumber + data.length,
    misquotedRow: misquoted === undefined ? undefined : firstNumber + misquoted,
    length: meta.cursor,
  };
}

/** The rows of a whole text, a batch for each piece. */
export async function* readRows(pieces: AsyncIterable<string>, dialect: Dialect): AsyncGenerator<SourceRow[], void> {
  let rest: string | undefined;
  let number = 1;
  function take(text: string, complete: boolean) {
    const { rows, nextNumber, misquotedRow, length } = parseRows(text, dialect, complete, number);
    if (misquotedRow) throw new ImportError({ reason: 'quotes', row: misquotedRow });
    rest = text.slice(length);
    number = nextNumber;
    return rows;
  }

  for await (const piece of pieces) {
    const rows = take(rest === undefined ? piece.replace(SEP_LINE, '') : rest + piece, false);
    if (rest && rest.length > MAX_ROW_LENGTH) {
      const unclosed = rest.includes('\n');
      throw new ImportError(
        unclosed ? { reason: 'quotes', row: number } : { reason: 'huge-row', row: number, limit: MAX_ROW_LENGTH },
      );
    }
    yield rows;
  }
  if (rest) yield take(`${rest}\n`, true);
}
