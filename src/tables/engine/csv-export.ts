import { BOM, rowEncoder } from '../csv/encode.js';
import type { Column } from './column.js';
import type { ExportPart } from './protocol.js';

const PART_LENGTH = 500_000;

/** Formulas are guarded whether or not the original file was, since an export is made for a spreadsheet. */
export function* csvParts(columns: readonly Column[], rows: Uint32Array, delimiter?: string): Generator<ExportPart> {
  const encodeRow = rowEncoder({ delimiter });
  const utf8 = new TextEncoder();
  let text = BOM + encodeRow(columns.map(({ name }) => name));
  let written = 0;
  for (const row of rows) {
    text += encodeRow(columns.map((column) => column.cell(row)));
    written++;
    if (text.length < PART_LENGTH) continue;
    yield { bytes: utf8.encode(text), rows: written };
    text = '';
  }
  yield { bytes: utf8.encode(text), rows: written };
}
