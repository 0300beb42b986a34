const LINE_FEED = 0x0a;

/** Cells joined by line feeds. Cell `n` runs from `starts[n]` to just before the line feed at `starts[n + 1] - 1`. */
export interface PackedCells {
  text: string;
  starts: Uint16Array | Uint32Array;
  /** 1 for each cell that is empty text rather than missing, if there is any. */
  emptyTexts?: Uint8Array;
}

/** Packs cells, with one buffer for all of them. */
export class CellPacker {
  readonly #latin1 = new TextDecoder('latin1');
  #bytes = new Uint8Array();

  pack(cells: readonly string[], emptyTexts?: Uint8Array): PackedCells {
    let end = 0;
    for (const cell of cells) end += cell.length + 1;
    const starts = new (end <= 0xffff ? Uint16Array : Uint32Array)(cells.length + 1);
    let start = 0;
    for (let at = 0; at < cells.length; at++) {
      start += (cells[at] as string).length + 1;
      starts[at + 1] = start;
    }
    if (this.#bytes.length < end) this.#bytes = new Uint8Array(end * 2);
    // Cut from text that has one wide character, even Latin letters take two bytes each. Decoded afresh, they take one.
    const isNarrow = copyAsLatin1(cells, this.#bytes);
    const text = isNarrow ? this.#latin1.decode(this.#bytes.subarray(0, end - 1)) : cells.join('\n');
    return { text, starts, emptyTexts };
  }
}

/** Gives up at the first character that the decoder, which is really for Windows-1252, would not give back. */
function copyAsLatin1(cells: readonly string[], bytes: Uint8Array): boolean {
  let length = 0;
  for (const cell of cells) {
    for (let at = 0; at < cell.length; at++) {
      const unit = cell.charCodeAt(at);
      if (unit > 0x7f && (unit < 0xa0 || unit > 0xff)) return false;
      bytes[length++] = unit;
    }
    bytes[length++] = LINE_FEED;
  }
  return true;
}
