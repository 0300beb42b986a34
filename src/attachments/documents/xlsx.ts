import readWorkbook from 'read-excel-file/universal';
import { cellText } from '../../tables/csv/cell-text.js';
import { csvText } from '../../tables/csv/encoder.js';
import { LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import { repack, type Parts } from './package.js';
import type { Section } from './protocol.js';

const ROW_OR_CELL = /(<(?:\w+:)?(?:row|c))(?=[\s/>])([^>]*)>/g;
const ADDRESS = /\sr=["']([A-Z]*)(\d+)["']/;
/** Where a spreadsheet starts to count days. A time of day, or a duration, is a date just after it. */
const EPOCH = Date.UTC(1899, 11, 30);

const columnNumber = (letters: string) =>
  Array.from(letters).reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0);

const columnLetters = (number: number): string =>
  number > 0 ? columnLetters(Math.floor((number - 1) / 26)) + String.fromCharCode(65 + ((number - 1) % 26)) : '';

/** Gives an address to each cell that lacks one, which the format allows and the reader does not. */
function addressCells(xml: string): { xml: string; area: number } {
  let [row, column, rows, columns] = [0, 0, 0, 0];
  const addressed = xml.replace(ROW_OR_CELL, (tag, start: string, attributes: string) => {
    const [address, letters = '', digits] = ADDRESS.exec(attributes) ?? [];
    if (start.endsWith('row')) {
      [row, column] = [address ? Number(digits) : row + 1, 0];
      return address ? tag : `${start} r="${row}"${attributes}>`;
    }
    column = address ? columnNumber(letters) : column + 1;
    if (!attributes.endsWith('/'))
      [rows, columns] = [Math.max(rows, row, Number(digits ?? 0)), Math.max(columns, column)];
    return address ? tag : `${start} r="${columnLetters(column)}${row}"${attributes}>`;
  });
  return { xml: addressed, area: rows * columns };
}

/** The reader would give empty cells for errors such as `#DIV/0!`, and for formulas that were never calculated. */
const keepAllCells = (xml: string) =>
  xml
    .replace(/(<(?:\w+:)?c\s[^>]*?\bt=)"e"/g, '$1"str"')
    .replace(/(<c r="\w+")(?: s="\d+")?><f>([^<]+)<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/g, '$1 t="str"><v>=$2</v></c>');

/** Spreadsheets show 15 digits, and store 0.1 + 0.2 with 17. */
const parseNumber = (digits: string) => (/^-?\d+$/.test(digits) ? digits : String(+Number(digits).toPrecision(15)));

function dateText(date: Date): string {
  const time = Math.round(date.getTime() / 1000) * 1000;
  const iso = new Date(time).toISOString().slice(0, 19);
  if (time < EPOCH || date.getUTCFullYear() > 1900) return iso.replace('T00:00:00', '');
  return String(Math.floor((time - EPOCH) / 3_600_000)).padStart(2, '0') + iso.slice(13);
}

/** Each sheet as CSV. A formula gives its last result. */
export async function* readXlsx(parts: Parts): AsyncGenerator<Section> {
  let cells = 0;
  const workbook = repack(parts, (part) => {
    if (!part.includes('sheetData')) return part;
    const { xml, area } = addressCells(part);
    // The reader fills in every cell from A1 on, so one stray value in a far corner would exhaust memory.
    if ((cells += area) > LIMITS.sheetCells) throw new Refusal('too-many-cells');
    return keepAllCells(xml);
  });

  for (const { sheet, data } of await readWorkbook(workbook, { parseNumber, trim: false })) {
    const rows = data.filter((row) => row.some((cell) => cell !== null));
    const lines = rows.map((row) => row.map((cell) => (cell instanceof Date ? dateText(cell) : cellText(cell))));
    yield { heading: `Sheet ${sheet}`, text: csvText(lines, { formulaGuard: false }).replaceAll('\r\n', '\n') };
  }
}
