import Papa from 'papaparse';

const [QUOTE, SPACE, CARRIAGE_RETURN] = [0x22, 0x20, 0x0d];

export interface Dialect {
  delimiter: string;
  /** Quotation marks are ordinary characters. */
  plainQuotes?: boolean;
  /** Whether to fill in `emptyTexts`. */
  findsEmptyText?: boolean;
}

export interface ParsedRows {
  /** A blank line is a row of one empty cell. */
  rows: string[][];
  /** The first of `rows` in which a quotation mark is misplaced or never closed. From there on, cells may be merged. */
  misquoted?: number;
  /** By row, the columns that are written `""`. That is empty text, while a cell with nothing in it is missing. */
  emptyTexts?: (number[] | undefined)[];
}

/** Turns CSV text, cut anywhere, into rows. Lines may end in LF, CRLF or CR; inside quotes, each stays as it is. */
export class CsvReader {
  readonly #dialect: Dialect;
  /** Text that has not made a whole row yet, and how long it must grow before it is tried again. */
  #rest = '';
  #retryLength = 0;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  /** The text of the row that is not finished. */
  get unfinished(): string {
    return this.#rest;
  }

  /** The rows that this text completes. With `isLast`, all that remain. */
  read(text: string, isLast = false): ParsedRows {
    this.#rest += text;
    if (!isLast && this.#rest.length <= this.#retryLength) return { rows: [] };
    const whole = this.#parse(false, isLast);
    // Doubling keeps one very long row from being parsed again with every piece.
    this.#retryLength = this.#rest.length * 2;
    if (!isLast || this.#rest === '') return whole;
    // In one step, Papa would take the file's last line end for the start of an empty row.
    const { rows, misquoted, emptyTexts = [] } = this.#parse(true, true);
    return {
      rows: whole.rows.concat(rows),
      emptyTexts: [...whole.rows.map((_, row) => whole.emptyTexts?.[row]), ...emptyTexts],
      misquoted: whole.misquoted ?? (misquoted === undefined ? undefined : whole.rows.length + misquoted),
    };
  }

  #parse(takesUnfinished: boolean, isLast: boolean): ParsedRows {
    const { delimiter, plainQuotes, findsEmptyText } = this.#dialect;
    // A CR at the very end may be half of a CRLF.
    const held = !isLast && this.#rest.endsWith('\r') ? '\r' : '';
    let text = held ? this.#rest.slice(0, -1) : this.#rest;
    // Papa takes one kind of line end, and a file that was appended to may have two.
    const newline = soleLineEnd(text);
    if (!newline) text = withLineFeeds(text, this.#dialect);

    const parser = new Papa.Parser({ delimiter, newline: newline ?? '\n', fastMode: plainQuotes || undefined });
    const { data, errors, meta } = parser.parse(text, 0, !takesUnfinished) as Papa.ParseResult<string[]>;
    this.#rest = text.slice(meta.cursor) + held;
    const emptyTexts = findsEmptyText && text.includes('""') ? findEmptyTexts(data, text) : undefined;
    // An error in the unfinished row may only mean that its line end has not arrived.
    return {
      rows: data,
      misquoted: errors.find(({ row = 0 }) => row < data.length)?.row,
      ...(emptyTexts && { emptyTexts }),
    };
  }
}

/** All the rows of a text that is at hand as a whole. */
export const parseCsv = (text: string, dialect: Dialect): string[][] => new CsvReader(dialect).read(text, true).rows;

/** Papa does not say which cells were quoted, so this follows its rows through their text. */
function findEmptyTexts(rows: string[][], text: string): (number[] | undefined)[] {
  let at = 0;
  return rows.map((cells) => {
    let columns: number[] | undefined;
    for (let column = 0; column < cells.length; column++) {
      const cell = cells[column] as string;
      if (text.charCodeAt(at) === QUOTE) {
        if (cell === '') (columns ??= []).push(column);
        at += '""'.length;
        for (let quote = cell.indexOf('"'); quote >= 0; quote = cell.indexOf('"', quote + 1)) at++;
        while (text.charCodeAt(at + cell.length) === SPACE) at++;
      }
      at += cell.length + 1;
    }
    if (text.charCodeAt(at - 1) === CARRIAGE_RETURN) at++;
    return columns;
  });
}

/** The line end that a text has throughout, if it is one of the two usual ones. */
function soleLineEnd(text: string): '\n' | '\r\n' | undefined {
  let carriageReturn = text.indexOf('\r');
  if (carriageReturn < 0) return '\n';
  for (let lineFeed = text.indexOf('\n'); lineFeed >= 0; lineFeed = text.indexOf('\n', lineFeed + 1)) {
    if (carriageReturn < 0 || carriageReturn !== lineFeed - 1) return undefined;
    carriageReturn = text.indexOf('\r', lineFeed);
  }
  return carriageReturn < 0 ? '\r\n' : undefined;
}

/** Turns CRLF and CR into LF outside quotes, in text that begins with a row. */
function withLineFeeds(text: string, { delimiter, plainQuotes }: Dialect): string {
  const isCellStart = (at: number) => at === 0 || [delimiter, '\n', '\r'].includes(text.charAt(at - 1));
  let quoted = false;
  let closedAt = NaN;
  return text.replace(/"|\r\n?/g, (mark, at: number) => {
    if (mark !== '"') return quoted ? mark : '\n';
    if (quoted) closedAt = at;
    quoted = !quoted && !plainQuotes && (closedAt === at - 1 || isCellStart(at));
    return mark;
  });
}
