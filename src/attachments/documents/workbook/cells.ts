import { getFormatFromId } from 'numfmt';
import { LIMITS } from '../../limits.js';
import { Refusal } from '../../refusal.js';
import { child, children, isTrue, type Attributes, type XmlElement, type XmlListener } from '../office/xml.js';
import { numberReader, type Cell, type NumberReader } from './number-format.js';

const MAX_ROWS = 1_048_576;
const MAX_COLUMNS = 16_384;

/** A row that holds a value. Rows count from 1, and columns from 0. */
export interface SheetRow {
  number: number;
  cells: (Cell | undefined)[];
}

export interface Range {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** What the sheets of a workbook share. */
export interface Book {
  strings: (Cell | undefined)[];
  /** By the index of a cell's style. */
  numberReaders: NumberReader[];
  cellCount: number;
}

export function countCells(book: Book, count: number): void {
  book.cellCount += count;
  if (book.cellCount > LIMITS.sheetCells) throw new Refusal('too-many-cells', { limit: LIMITS.sheetCells });
}

export function numberReadersOf(styles: XmlElement | undefined, date1904: boolean): NumberReader[] {
  const own = new Map(
    children(child(styles, 'numFmts'), 'numFmt').map(({ attributes: a }) => [a.numFmtId, a.formatCode]),
  );
  // The currency of a built-in format is that of whoever opens the file, so it says nothing.
  const builtIn = (id: string) => (getFormatFromId(Number(id)) || 'General').replaceAll('$', '');
  const readers = new Map<string, NumberReader>();
  return children(child(styles, 'cellXfs'), 'xf').map(({ attributes: { numFmtId = '0' } }) => {
    const reader = readers.get(numFmtId) ?? numberReader(own.get(numFmtId) ?? builtIn(numFmtId), date1904);
    readers.set(numFmtId, reader);
    return reader;
  });
}

/** The column of an address such as `AB12`, or -1 if it names none. */
function columnOf(address: string): number {
  let column = 0;
  for (const letter of /[A-Z]*/iy.exec(address)?.[0] ?? '') column = column * 26 + parseInt(letter, 36) - 9;
  return column - 1;
}

export function toRange(reference: string): Range {
  const [first = '', last = first] = reference.replaceAll('$', '').split(':');
  const rowOf = (address: string) => Number(address.replace(/\D+/, ''));
  return { top: rowOf(first), left: columnOf(first), bottom: rowOf(last), right: columnOf(last) };
}

/** XML cannot hold control characters, so Excel writes them as `_x000D_`. */
function textCell(written: string): Cell | undefined {
  const text = written.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  return text === '' ? undefined : { text, type: 'text' };
}

/** Gathers a string's runs, without the readings that Japanese Excel stores beside them. */
class RichText implements XmlListener {
  #text = '';
  #inText = false;
  #inReading = false;

  open(name: string): void {
    if (name === 'rPh') this.#inReading = true;
    this.#inText = name === 't' && !this.#inReading;
  }

  text(text: string): void {
    if (this.#inText) this.#text += text;
  }

  close(name: string): void {
    if (name === 'rPh') this.#inReading = false;
    this.#inText = false;
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return text;
  }
}

export class SharedStrings extends RichText {
  readonly strings: Book['strings'] = [];

  override close(name: string): void {
    super.close(name);
    if (name === 'si') this.strings.push(textCell(this.take()));
  }
}

function isoCell(stored: string): Cell {
  const text = stored.replace(/T00:00:00(\.0+)?Z?$/, '');
  if (/^\d{4}-/.test(text)) return { text, type: text.includes('T') ? 'datetime' : 'date' };
  return { text, type: /^\d\d:/.test(text) ? 'time' : 'text' };
}

/** Collects a worksheet's values as its XML goes by. A formula gives its last result. */
export class SheetCells implements XmlListener {
  readonly merges: Range[] = [];
  /** The cells under filter buttons, whose first row names the columns. */
  filtered?: Range;
  readonly #book: Book;
  readonly #rows = new Map<number, SheetRow>();
  readonly #inline = new RichText();
  readonly #general = numberReader('General', false);
  #row = 0;
  #column = -1;
  #cell: Attributes = {};
  #element = '';
  #value?: string;
  #formula = '';

  constructor(book: Book) {
    this.#book = book;
  }

  get rows(): SheetRow[] {
    return [...this.#rows.values()].sort((a, b) => a.number - b.number);
  }

  open(name: string, attributes: () => Attributes): void {
    this.#element = name;
    this.#inline.open(name);
    // A row or cell without an address follows the one before it.
    if (name === 'c') {
      this.#cell = attributes();
      this.#column = this.#cell.r ? columnOf(this.#cell.r) : this.#column + 1;
      this.#value = undefined;
      this.#formula = '';
    } else if (name === 'v') {
      this.#value = '';
    } else if (name === 'row') {
      this.#row = Number(attributes().r ?? this.#row + 1);
      this.#column = -1;
    } else if (name === 'mergeCell') this.merges.push(toRange(attributes().ref ?? ''));
    else if (name === 'autoFilter') this.filtered ??= toRange(attributes().ref ?? '');
  }

  text(text: string): void {
    if (this.#element === 'v') this.#value = (this.#value ?? '') + text;
    else if (this.#element === 'f') this.#formula += text;
    else this.#inline.text(text);
  }

  close(name: string): void {
    this.#element = '';
    this.#inline.close(name);
    const cell = name === 'c' && this.#toCell();
    if (!cell) return;
    const number = this.#row;
    if (!(number >= 1 && number <= MAX_ROWS && this.#column >= 0 && this.#column < MAX_COLUMNS)) {
      throw new Error('A cell lies outside its sheet');
    }
    countCells(this.#book, 1);
    const row = this.#rows.get(number) ?? { number, cells: [] };
    row.cells[this.#column] = cell;
    this.#rows.set(number, row);
  }

  #toCell(): Cell | undefined {
    const { t: type, s: style = 0 } = this.#cell;
    const inline = this.#inline.take();
    const stored = this.#value?.trim() ?? '';
    if (inline) return textCell(inline);
    if ((type === 'str' || type === 'inlineStr') && this.#value !== undefined) return textCell(this.#value);
    // A program that writes formulas may leave it to Excel to calculate them.
    if (stored === '') return textCell(this.#formula && `=${this.#formula}`);
    switch (type) {
      case 's':
        if (!(Number(stored) < this.#book.strings.length)) throw new Error(`The workbook lacks string ${stored}`);
        return this.#book.strings[Number(stored)];
      case 'b':
        return { text: String(isTrue(stored)), type: 'boolean' };
      case 'e':
        return textCell(stored);
      case 'd':
        return isoCell(stored);
      default:
        return (this.#book.numberReaders[Number(style)] ?? this.#general)(stored);
    }
  }
}
