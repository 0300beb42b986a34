import { tableRow } from '../marks.js';
import { columnsOf, continues, hasColumns, indexIn, overlap, partCells, type Extent } from './columns.js';
import type { Line } from './lines.js';

/** As a share of the font's size: the widest gap between two rows of a table. */
const ROW_GAP = 4;
/** How many lines of wrapped text may lie between two rows. */
const WRAPPED_LINES = 6;
/** Longer cells are not padded to, since that would fill the page with spaces. */
const PADDED_WIDTH = 40;

function tableText(rows: readonly Line[], columns: readonly Extent[]): string {
  const table = rows.map(({ phrases, size }) => {
    const cells = columns.map((): string[] => []);
    const parts = phrases.flatMap((phrase) => partCells(phrase, columns, size));
    for (const part of parts) cells[indexIn(columns, part)]?.push(part.text);
    return cells.map((texts) => texts.join(' '));
  });
  const widths = columns.map((_, column) =>
    Math.max(0, ...table.map((cells) => cells[column]?.length ?? 0).filter((length) => length <= PADDED_WIDTH)),
  );
  return table.map((cells) => tableRow(cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)))).join('\n');
}

/** Where the table that starts at this line ends. A line of one phrase belongs to it if it keeps to one column. */
function endOfTable(lines: readonly Line[], start: number): number {
  let end = start + 1;
  for (let index = end; index <= end + WRAPPED_LINES; index++) {
    const [above, line, lastRow] = [lines[index - 1], lines[index], lines[end - 1]];
    if (!above || !line || !lastRow || line.baseline - above.baseline > line.size * ROW_GAP) break;
    const [phrase] = line.phrases;
    if (hasColumns(line)) end = index + 1;
    else if (phrase && lastRow.phrases.every((cell) => overlap(cell, phrase) > 0)) break;
  }
  return end;
}

/** Writes a document's lines as text. Those that share columns become a table, where an empty cell keeps its place. */
export class LineWriter {
  /** A table may go on overleaf without its header, and with nothing in one of its columns. */
  #lastColumns: Extent[] = [];

  textOf(lines: readonly Line[]): string {
    const texts: string[] = [];
    for (let start = 0; start < lines.length;) {
      const end = hasColumns(lines[start]) ? endOfTable(lines, start) : start + 1;
      texts.push(this.#rowsText(lines.slice(start, end)));
      start = end;
    }
    return texts.join('\n');
  }

  #rowsText(rows: readonly Line[]): string {
    const columns = columnsOf(rows);
    // Two phrases alone, such as a page's title and number, may line up with a table by chance.
    const goesOn = columns.length + rows.length > 3 && continues(columns, this.#lastColumns);
    if (goesOn) return tableText(rows, this.#lastColumns);
    if (rows.length === 1) return rows.flatMap(({ phrases }) => phrases.map(({ text }) => text)).join(' | ');
    if (columns.length > 2) this.#lastColumns = columns;
    return tableText(rows, columns);
  }
}
