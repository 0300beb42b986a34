import { cellText } from '../tables/csv/cell-text.js';
import { isRecord } from '../shared/checks.js';

// A string ends at a quote after an even number of backslashes. Matching each escape would overflow on a large cell.
const STRING_OR_NUMBER = /"[^]*?(?:(?<!\\)(?:\\\\)*"|$)|-?\d[\d.eE+-]*/g;
/** A quick look, which text inside a string may also satisfy. Short integers always parse exactly. */
const MAY_BE_INEXACT = /(?:^|[[,:])\s*(?:-0|-?\d+[.eE]|-?\d{16})/;

/** Puts quotes around the numbers in a JSON text that parsing would change, such as `7.50` or an 18-digit id. */
export const quoteInexactNumbers = (json: string): string =>
  MAY_BE_INEXACT.test(json)
    ? json.replace(STRING_OR_NUMBER, (token) =>
        token.startsWith('"') || String(Number(token)) === token ? token : `"${token}"`,
      )
    : json;

/** Rows from any backend, whether arrays or objects, as text. */
export function toTable(names: unknown, records: unknown[]): { columns: string[]; rows: string[][] } {
  const keysOf = (row: unknown) => (isRecord(row) ? Object.keys(row) : []);
  const columns = Array.isArray(names) ? names.map(cellText) : [...new Set(records.flatMap(keysOf))];
  const cellOf = (row: unknown, name: string) => (isRecord(row) && Object.hasOwn(row, name) ? row[name] : '');
  const rows = records.map((row) =>
    columns.map((name, at) => cellText(Array.isArray(row) ? row[at] : cellOf(row, name))),
  );
  return { columns, rows };
}
