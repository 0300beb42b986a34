import { CellTooLongError, MAX_CELL_LENGTH } from './cell-limit.js';
import { BOM, cellFormat, EMPTY_ROW, type CsvFormat } from './encode.js';
import { BLOCK_BYTES } from './layout.js';

const CARRIAGE_RETURN = 0x0d;
const LINE_FEED = 0x0a;
const BOM_CODE = BOM.charCodeAt(0);
/** Past this length, `TextEncoder` is faster than a loop. */
const MAX_COPIED_LENGTH = 256;

const isSurrogate = (code: number) => code >= 0xd800 && code < 0xe000;

/**
 * The same CSV as `rowEncoder` gives, built as bytes. Short cells that need no quotes, which most are, are checked and
 * encoded in one loop. That saves a regular expression, a joined string and a call to `TextEncoder`.
 */
export class Block {
  length = 0;

  readonly #utf8 = new TextEncoder();
  readonly #format: ReturnType<typeof cellFormat>;
  /** 1 for each ASCII character that needs no quotes. */
  readonly #plain: Uint8Array;
  #bytes = new Uint8Array(2 * BLOCK_BYTES);

  constructor(format: CsvFormat) {
    const { quote } = (this.#format = cellFormat(format));
    this.#plain = Uint8Array.from({ length: 128 }, (_, code) => Number(quote(String.fromCharCode(code)).length === 1));
  }

  addRow(cells: readonly unknown[]): void {
    const { delimiter, textOf, quote } = this.#format;
    const start = this.length;
    for (const cell of cells) {
      const text = textOf(cell);
      if (text.length > MAX_CELL_LENGTH) throw new CellTooLongError(text.length);
      if (!this.#copyCell(text)) this.addText(quote(text) + delimiter);
    }

    // The line end takes the place of the last delimiter.
    if (--this.length === start) {
      this.addText(EMPTY_ROW);
      return;
    }
    this.#reserve(2);
    this.#bytes[this.length++] = CARRIAGE_RETURN;
    this.#bytes[this.length++] = LINE_FEED;
  }

  addText(text: string): void {
    // A UTF-16 unit takes three bytes at most.
    this.#reserve(3 * text.length);
    this.length += this.#utf8.encodeInto(text, this.#bytes.subarray(this.length)).written;
  }

  take(): Uint8Array<ArrayBuffer> {
    const bytes = this.#bytes.slice(0, this.length);
    this.length = 0;
    return bytes;
  }

  /** Adds `text` as UTF-8 and a delimiter, or nothing at all if it is long, needs quotes or has a surrogate. */
  #copyCell(text: string): boolean {
    const { length } = text;
    if (length > MAX_COPIED_LENGTH) return false;
    this.#reserve(3 * length + 1);
    const bytes = this.#bytes;
    const plain = this.#plain;
    let end = this.length;
    for (let at = 0; at < length; at++) {
      const code = text.charCodeAt(at);
      if (code < 0x80) {
        if (plain[code] === 0) return false;
        bytes[end++] = code;
      } else if (code < 0x800) {
        bytes[end++] = 0xc0 | (code >> 6);
        bytes[end++] = 0x80 | (code & 0x3f);
      } else if (isSurrogate(code) || code === BOM_CODE) {
        return false;
      } else {
        bytes[end++] = 0xe0 | (code >> 12);
        bytes[end++] = 0x80 | ((code >> 6) & 0x3f);
        bytes[end++] = 0x80 | (code & 0x3f);
      }
    }
    bytes[end++] = this.#format.delimiter.charCodeAt(0);
    this.length = end;
    return true;
  }

  #reserve(count: number): void {
    if (this.length + count <= this.#bytes.length) return;
    const grown = new Uint8Array(2 * this.length + count);
    grown.set(this.#bytes.subarray(0, this.length));
    this.#bytes = grown;
  }
}
