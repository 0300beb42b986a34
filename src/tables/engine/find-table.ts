import { DELIMITERS } from '../csv/delimiters.js';
import { parseCsv } from '../csv/reader.js';
import type { FileOptions } from './protocol.js';

/** The preview's header is looked for in this many lines and characters. */
export const HEAD = { lines: 20, length: 65_536 };

const namesOf = (cells: readonly string[] = []) => JSON.stringify(cells.map((cell) => cell.trim()));

/**
 * Where the table begins in a file that starts with `text`, and its delimiter. A back end need not say that its files
 * have semicolons or a title, so the reading that gives the header of its preview is the right one.
 */
export function findTable(text: string, { header, delimiter: declared = ',' }: Omit<FileOptions, 'lang'>) {
  const head = text.slice(0, HEAD.length);
  const lineEnd = /\r\n?|\n/g;
  for (let line = 0; header && line < HEAD.lines; line++) {
    const start = lineEnd.lastIndex;
    const delimiter = [declared, ...DELIMITERS].find(
      (delimiter) => namesOf(parseCsv(head.slice(start), { delimiter })[0]) === namesOf(header),
    );
    if (delimiter) return { start, delimiter };
    if (!lineEnd.test(head)) break;
  }
  return { start: 0, delimiter: declared };
}
