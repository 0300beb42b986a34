import Papa from 'papaparse';
import { unguardFormula } from '../csv/formula-guard.js';
import { BlockPacker } from './block.js';
import { BLOCK_ROWS, Column } from './column.js';
import { layoutOf, type Layout } from './layout.js';
import { ExploreError, type FileOptions } from './protocol.js';

/** Small enough that a piece's cells are collected young. */
const PIECE_BYTES = 65_536;

/** Turns the bytes of a CSV file, cut anywhere, into columns. */
export class TableReader {
  readonly #decoder = new TextDecoder('utf-8', { fatal: true });
  readonly #packer = new BlockPacker();
  readonly #options: Omit<FileOptions, 'lang'>;
  #layout?: Layout;
  #columns?: Column[];
  #pending: string[][] = [];
  #rows = 0;
  /** Text that has not made a whole row yet, and how long it must grow before it is tried again. */
  #text = '';
  #retryLength = 0;

  constructor(options: Omit<FileOptions, 'lang'>) {
    this.#options = options;
  }

  write(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      this.#decode(bytes.subarray(at, at + PIECE_BYTES));
      if (this.#text.length <= this.#retryLength) continue;
      this.#layout ??= this.#findLayout(false);
      this.#parse(false);
      // Doubling keeps one very long row from being parsed again with every piece.
      this.#retryLength = this.#text.length * 2;
    }
  }

  end(): Column[] {
    this.#decode();
    this.#layout ??= this.#findLayout(true);
    // In one step, Papa would take the file's last line end for the start of an empty row.
    this.#parse(false);
    this.#parse(true);
    if (this.#rows % BLOCK_ROWS) this.#flush();
    return this.#columns ?? [];
  }

  #decode(bytes?: Uint8Array): void {
    try {
      this.#text += this.#decoder.decode(bytes, { stream: bytes !== undefined });
    } catch (cause) {
      throw new ExploreError('encoding', 0, { cause });
    }
  }

  #findLayout(isLast: boolean): Layout | undefined {
    const layout = layoutOf(this.#text, this.#options, isLast);
    if (layout) this.#text = this.#text.slice(layout.start);
    return layout;
  }

  #parse(isLast: boolean): void {
    if (!this.#layout) return;
    const { delimiter } = this.#layout;
    let newline: Papa.ParseConfig['newline'] = this.#layout.newline;
    // Papa takes one kind of line end, and a file that was appended to may have two.
    if (newline === '\n' && this.#text.includes('\r\n')) {
      if (hasBareLineFeed(this.#text)) this.#text = withLineFeeds(this.#text, delimiter);
      else newline = '\r\n';
    }
    const parser = new Papa.Parser({ delimiter, newline });
    const { data, errors, meta } = parser.parse(this.#text, 0, !isLast) as Papa.ParseResult<string[]>;
    // An error in the unfinished row may only mean that its line end has not arrived.
    const broken = errors.find(({ row = 0 }) => row < data.length)?.row;
    const mayBeGuarded = this.#options.formulaGuard && this.#text.includes("'");
    for (const cells of data.slice(0, broken)) this.#add(mayBeGuarded ? cells.map(unguardFormula) : cells);
    if (broken !== undefined) throw new ExploreError('quotes', this.#rows + 1);
    this.#text = this.#text.slice(meta.cursor);
  }

  #add(cells: string[]): void {
    const width = this.#columns?.length;
    if (width === undefined) {
      this.#columns = cells.map((name) => new Column(name));
      this.#pending = cells.map(() => []);
      return;
    }
    if (width > 1 && cells.length === 1 && cells[0] === '') return;
    if (cells.length > width && cells.slice(width).some(Boolean)) throw new ExploreError('ragged', this.#rows + 1);
    const row = this.#rows % BLOCK_ROWS;
    for (let at = 0; at < width; at++) (this.#pending[at] as string[])[row] = cells[at] ?? '';
    if (++this.#rows % BLOCK_ROWS === 0) this.#flush();
  }

  #flush(): void {
    this.#pending.forEach((cells, at) => {
      cells.length = this.#rows % BLOCK_ROWS || BLOCK_ROWS;
      this.#columns?.[at]?.append(this.#packer.pack(cells));
    });
  }
}

function hasBareLineFeed(text: string): boolean {
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) if (text[at - 1] !== '\r') return true;
  return false;
}

/** Turns CRLF into LF outside quotes, in text that begins with a row. */
function withLineFeeds(text: string, delimiter: string): string {
  const isCellStart = (at: number) => at === 0 || text[at - 1] === '\n' || text.endsWith(delimiter, at);
  let quoted = false;
  let closedAt = NaN;
  return text.replace(/"|\r\n/g, (mark, at: number) => {
    if (mark !== '"') return quoted ? mark : '\n';
    if (quoted) closedAt = at;
    quoted = !quoted && (closedAt === at - 1 || isCellStart(at));
    return mark;
  });
}
