import { parseCsv } from '../csv/reader.js';
import { DELIMITERS, TableImportError, NO_DELIMITER, type Delimiter } from './choices.js';
import { isBlank, mostCommon, SEP_LINE } from './rows.js';

const SAMPLE_ROWS = 500;

/** In `1,5;2,5` the commas belong to the numbers. */
function hasOnlyDecimalCommas(cells: string[]): boolean {
  const line = cells.join(',');
  return /[;\t|]/.test(line) && !/(?<!\d),|,(?!\d)/.test(line);
}

function fitOf(sample: string, delimiter: Delimiter, plainQuotes?: boolean) {
  const parsed = parseCsv(sample, { delimiter, plainQuotes });
  const rows = parsed.filter((cells) => !cells.every(isBlank)).slice(0, SAMPLE_ROWS);
  const splits = rows.map((cells) => cells.length > 1 && !(delimiter === ',' && hasOnlyDecimalCommas(cells)));
  const widths = rows.filter((_, index) => splits[index]).map(({ length }) => length);
  const width = mostCommon(widths);
  const shareOf = (count: number) => (rows.length > 0 ? count / rows.length : 1);
  return {
    delimiter,
    split: shareOf(widths.length),
    even: shareOf(widths.filter((other) => other === width).length),
    // A comma here and there does not make a list of names a table.
    incidental: splits[0] === false && !splits.some((split, index) => split && splits[index + 1]),
  };
}

/** The delimiter that splits the largest share of rows, and of those the one that splits them most evenly. */
export function findDelimiter(sample: string, plainQuotes?: boolean): Delimiter {
  const named = SEP_LINE.exec(sample)?.[1];
  if (named) return named as Delimiter;

  const fits = DELIMITERS.map((delimiter) => fitOf(sample, delimiter, plainQuotes))
    .filter(({ incidental }) => !incidental)
    .sort((a, b) => b.split - a.split || b.even - a.even);
  const [best] = fits;
  if (!best) return NO_DELIMITER;
  const candidates = fits.filter((fit) => fit.split === best.split && fit.even === best.even).map((f) => f.delimiter);
  if (candidates.length === 1) return best.delimiter;
  // People do not type a tab into every row.
  if (candidates.includes('\t')) return '\t';
  throw new TableImportError({ reason: 'delimiter', candidates });
}
