import { Explorer } from '../../src/tables/engine/explorer.ts';
import { ALL_ROWS } from '../../src/tables/engine/protocol.ts';
import { BOM, csvText } from '../../src/tables/csv/encoder.ts';

/** An `Explorer` that has read these pieces of a file. `shape` is what it found. */
export function explorerOfFile(chunks, options) {
  const explorer = new Explorer();
  explorer.open({ lang: 'en', ...options });
  for (const chunk of chunks) explorer.write(typeof chunk === 'string' ? new TextEncoder().encode(chunk) : chunk);
  return Object.assign(explorer, { shape: explorer.end() });
}

/** The same for rows, which go through the library's own encoder. */
export function explorerOf(columns, rows, options) {
  const text = BOM + csvText([columns, ...Array.from(rows, (row) => row.map(String))]);
  return explorerOfFile([text], { formulaGuard: true, ...options });
}

export const queryOf = (fields) => ({ ...ALL_ROWS, ...fields });

export function exported(explorer, format, query = ALL_ROWS) {
  const parts = [];
  explorer.startExport(query, format);
  for (let part; (part = explorer.nextExportPart());) parts.push(part.bytes);
  return Buffer.concat(parts);
}
