const LINE_FEED = 0x0a;

/** Cells joined by line feeds. Cell `n` runs from `starts[n]` to just before the line feed at `starts[n + 1] - 1`. */
export interface Block {
  text: string;
  starts: Uint16Array | Uint32Array;
}

/** Packs cells into blocks, with one buffer for all of them. */
export class BlockPacker {
  readonly #latin1 = new TextDecoder('latin1');
  #bytes = new Uint8Array();

  pack(cells: readonly string[]): Block {
    let end = 0;
    for (const cell of cells) end += cell.length + 1;
    const starts = new (end <= 0xffff ? Uint16Array : Uint32Array)(cells.length + 1);
    for (let at = 0, start = 0; at < cells.length; at++) starts[at + 1] = start += (cells[at] as string).length + 1;
    if (this.#bytes.length < end) this.#bytes = new Uint8Array(end * 1.25);

    // Cut from text that has one wide character, even ASCII takes two bytes each, and `join` would keep it so.
    const isNarrow = copyAsLatin1(cells, this.#bytes);
    return { text: isNarrow ? this.#latin1.decode(this.#bytes.subarray(0, end - 1)) : cells.join('\n'), starts };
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
