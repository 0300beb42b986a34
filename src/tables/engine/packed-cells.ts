/** Stands for a cell that is written `""`. Decoded text never holds half of a surrogate pair. */
export const EMPTY_TEXT = '\ud800';

/** Cells joined by line feeds. Cell `n` runs from `starts[n]` to just before the line feed at `starts[n + 1] - 1`. */
export interface PackedCells {
  text: string;
  starts: Uint16Array | Uint32Array;
  /** 1 for each cell that is empty text rather than missing, if there is any. */
  emptyTexts?: Uint8Array;
}

/** Packs cells, with one buffer for all of them. */
export class CellPacker {
  readonly #encoder = new TextEncoder();
  readonly #decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  #bytes = new Uint8Array();

  pack(cells: readonly string[]): PackedCells {
    if (cells.includes(EMPTY_TEXT)) {
      const emptyTexts = new Uint8Array(cells.map((cell) => Number(cell === EMPTY_TEXT)));
      return { ...this.pack(cells.map((cell) => (cell === EMPTY_TEXT ? '' : cell))), emptyTexts };
    }
    const text = cells.join('\n');
    const starts = new (text.length < 0xffff ? Uint16Array : Uint32Array)(cells.length + 1);
    let start = 0;
    for (let at = 0; at < cells.length; at++) {
      start += (cells[at] as string).length + 1;
      starts[at + 1] = start;
    }
    return { text: this.#compact(text), starts };
  }

  /** Cut from text that has one wide character, even ASCII takes two bytes each. Decoded afresh, it takes one. */
  #compact(text: string): string {
    if (this.#bytes.length < text.length) this.#bytes = new Uint8Array(text.length * 2);
    // Only ASCII fits into as many bytes as it has characters.
    const room = this.#bytes.subarray(0, text.length);
    return this.#encoder.encodeInto(text, room).read === text.length ? this.#decoder.decode(room) : text;
  }
}
