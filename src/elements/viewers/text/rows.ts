export const CHUNK_ROWS = 32;

export interface TextRow {
  /** Absent in a row that continues a long line. */
  number?: number;
  /** With its line feed, if it ends in one. */
  text: string;
}

/** Up to `CHUNK_ROWS` rows. It never changes: a text that grows gets a new last chunk. */
export interface Chunk {
  readonly text: string;
  /** The number of the line in which it starts. */
  readonly line: number;
  readonly startsLine: boolean;
}

const isLowSurrogate = (code: number) => code >= 0xdc00 && code <= 0xdfff;

/** A text as rows in chunks, which takes in more at a cost that does not depend on what it has. */
export class TextRows {
  readonly chunks: Chunk[] = [];
  rowCount = 0;
  lineCount = 0;
  #endedInReturn = false;

  /** A line of more than `longestRow` characters continues in the next row. */
  constructor(readonly longestRow = Infinity) {}

  append(piece: string): void {
    if (!piece) return;
    const fresh = this.#endedInReturn ? piece.replace(/^\n/, '') : piece;
    this.#endedInReturn = piece.endsWith('\r');
    const last = this.chunks.pop();
    const text = (last?.text ?? '') + fresh.replace(/\r\n?/g, '\n');
    let { line, startsLine } = last ?? { line: 1, startsLine: true };
    this.rowCount = this.chunks.length * CHUNK_ROWS;

    let start = 0;
    while (start < text.length) {
      const chunk = { line, startsLine };
      let end = start;
      for (let row = 0; row < CHUNK_ROWS && end < text.length; row++) {
        end = this.#endOfRow(text, end);
        this.rowCount++;
        this.lineCount = line;
        startsLine = text[end - 1] === '\n';
        if (startsLine) line++;
      }
      this.chunks.push({ ...chunk, text: text.slice(start, end) });
      start = end;
    }
  }

  rowsOf({ text, line, startsLine }: Chunk): TextRow[] {
    const rows: TextRow[] = [];
    let start = 0;
    while (start < text.length) {
      const end = this.#endOfRow(text, start);
      rows.push({ number: startsLine ? line : undefined, text: text.slice(start, end) });
      startsLine = text[end - 1] === '\n';
      if (startsLine) line++;
      start = end;
    }
    return rows;
  }

  #endOfRow(text: string, start: number): number {
    const feed = text.slice(start, start + this.longestRow + 1).indexOf('\n');
    if (feed >= 0) return start + feed + 1;
    const end = Math.min(text.length, start + this.longestRow);
    return isLowSurrogate(text.charCodeAt(end)) ? end - 1 : end;
  }
}
