import { EXCEL } from '../engine/protocol.js';
import type { ColumnFormat } from '../types/column-type.js';
import { exactDecimal, SAFE_DIGITS } from '../types/decimal.js';
import { DAY_LENGTH, DAY_MS, readInstant } from '../types/iso-dates.js';
import { plainCell } from '../types/reading.js';
import { millisecondsOf } from '../types/times.js';
import { STYLE } from './package.js';

const SERIAL_OF_1970 = 25_569;
/** Excel takes 1900 for a leap year, so programs disagree on the days before this one. */
const FIRST_SAFE_SERIAL = 61;
const LOCAL_TIME = /^.{11}[\d:]+$/;

// What XML cannot hold or would change, and text that already looks like the escape for it.
// eslint-disable-next-line no-control-regex
const UNSAFE = /[&<>\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[\da-f]{4})/gi;
const ENTITIES: Partial<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

const escape = (character: string) =>
  ENTITIES[character] ?? `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

/** A string cell is never a formula, and its text format keeps it so when it is edited. */
export function textCell(text: string, style: number = STYLE.text): string {
  const kept = text.length > EXCEL.cellLength ? text.slice(0, EXCEL.cellLength).replace(/[\ud800-\udbff]$/, '') : text;
  return `<c s="${style}" t="inlineStr"><is><t xml:space="preserve">${kept.replace(UNSAFE, escape)}</t></is></c>`;
}

const valueCell = (value: number, style?: number) => `<c${style ? ` s="${style}"` : ''}><v>${value}</v></c>`;

/** Takes a cell's plain form. Gives nothing for a value that Excel would change. */
type CellWriter = (plain: string) => string | undefined;

function isExactAsDouble(plain: string): boolean {
  if (plain.length <= SAFE_DIGITS && !/e/i.test(plain)) return true;
  const value = Number(plain);
  return (
    Number.isFinite(value) && exactDecimal(String(value)).digits === exactDecimal(plain).digits && !isLongInteger(plain)
  );
}

/** Excel shows zeros in place of the digits past the fifteenth. */
const isLongInteger = (plain: string) => !/[.e]/i.test(plain) && exactDecimal(plain).digits.length > SAFE_DIGITS;

const numberCell: CellWriter = (plain) => (isExactAsDouble(plain) ? valueCell(Number(plain)) : undefined);

const percentCell: CellWriter = (plain) => {
  if (!isExactAsDouble(plain)) return undefined;
  const { sign, digits, exponent } = exactDecimal(plain);
  return valueCell(
    sign * Number(`0.${digits}e${exponent - 2}`),
    plain.includes('.') ? STYLE.finePercent : STYLE.percent,
  );
};

/** Excel has no zones, and shows no fraction of a second. */
const dateCell: CellWriter = (plain) => {
  const serial = readInstant(plain) / DAY_MS + SERIAL_OF_1970;
  if (serial < FIRST_SAFE_SERIAL) return undefined;
  if (plain.length === DAY_LENGTH) return valueCell(serial, STYLE.date);
  return LOCAL_TIME.test(plain) ? valueCell(serial, STYLE.datetime) : undefined;
};

/** Nor can it show a negative duration. */
const clockCell =
  (style: number): CellWriter =>
  (plain) =>
    /[-.]/.test(plain) ? undefined : valueCell(millisecondsOf(plain) / DAY_MS, style);

const WRITERS: Partial<Record<ColumnFormat['type'], CellWriter>> = {
  number: numberCell,
  percent: percentCell,
  date: dateCell,
  datetime: dateCell,
  time: clockCell(STYLE.time),
  duration: clockCell(STYLE.duration),
  boolean: (plain) => `<c t="b"><v>${plain === 'true' ? 1 : 0}</v></c>`,
};

/** A cell that does not fit its column's type, or that Excel would change, stays text. */
export function cellXml(text: string, format: ColumnFormat): string {
  if (text === '') return '<c/>';
  const write = WRITERS[format.type];
  const plain = write && plainCell(text, format);
  return (plain && write(plain)) || textCell(text);
}
