import Papa from 'papaparse';
import type { FileOptions } from './protocol.js';

const DELIMITERS = [',', ';', '\t', '|'];
/** The preview's header is looked for in this many lines and characters. */
const HEAD = { lines: 20, length: 65_536 };

export interface Layout {
  /** Where the header row begins. */
  start: number;
  delimiter: string;
  newline: '\n' | '\r';
}

/**
 * How to read a file that begins with `text`, or `undefined` until more of it has come. A backend need not say that
 * its files have semicolons or a title, so the reading that gives the header of its preview is the right one.
 */
export function layoutOf(
  text: string,
  { header, delimiter = ',' }: Omit<FileOptions, 'lang'>,
  isLast: boolean,
): Layout | undefined {
  if (header && text.length < HEAD.length && !isLast) return undefined;
  const newline = firstLineEnd(text, delimiter, isLast);
  if (!newline) return undefined;
  const found = header && findHeader(text.slice(0, HEAD.length), header, [delimiter, ...DELIMITERS], newline);
  return found ?? { start: 0, delimiter, newline };
}

function findHeader(
  head: string,
  header: readonly string[],
  delimiters: string[],
  newline: Layout['newline'],
): Layout | undefined {
  const namesOf = (cells: readonly string[] = []) => JSON.stringify(cells.map((cell) => cell.trim()));
  const names = namesOf(header);
  for (let line = 0, start = 0; line < HEAD.lines; line++) {
    const rest = head.slice(start);
    const delimiter = delimiters.find(
      (delimiter) => namesOf(Papa.parse<string[]>(rest, { delimiter, newline, preview: 1 }).data[0]) === names,
    );
    if (delimiter) return { start, delimiter, newline };
    start = head.indexOf(newline, start) + 1;
    if (start === 0) break;
  }
  return undefined;
}

/** The last character of the first line end, once that is certain. Papa would guess from however much has arrived. */
function firstLineEnd(text: string, delimiter: string, isLast: boolean): Layout['newline'] | undefined {
  let quoted = false;
  let mayQuote = true;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"' && (quoted || mayQuote)) quoted = !quoted;
    else if (!quoted && character === '\n') return '\n';
    else if (!quoted && character === '\r') {
      if (text[at + 1] === '\n') return '\n';
      return at + 1 < text.length || isLast ? '\r' : undefined;
    } else mayQuote = quoted || character === delimiter;
  }
  return isLast ? '\n' : undefined;
}
