import { DAY_LENGTH, DAY_MS, exactDecimal, readDate, SAFE_DIGITS, type ColumnType } from '../types/cells.js';
import { EXCEL } from '../engine/protocol.js';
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

/** A number that a double would change stays text. */
function numberCell(text: string): string {
  const value = Number(text);
  const isShort = text.length <= SAFE_DIGITS && !/e/i.test(text);
  const isExact = () => Number.isFinite(value) && exactDecimal(String(value)).digits === exactDecimal(text).digits;
  return isShort || isExact() ? `<c><v>${value}</v></c>` : textCell(text);
}

/** Excel has no zones, and shows no fraction of a second, so a time with either stays text. */
function dateCell(text: string): string {
  const serial = readDate(text) / DAY_MS + SERIAL_OF_1970;
  const style = text.length === DAY_LENGTH ? STYLE.date : LOCAL_TIME.test(text) && STYLE.time;
  return style && serial >= FIRST_SAFE_SERIAL ? `<c s="${style}"><v>${serial}</v></c>` : textCell(text);
}

const WRITERS = { number: numberCell, date: dateCell, id: textCell, text: textCell };

export const cellXml = (text: string, type: ColumnType): string => (text ? WRITERS[type](text) : '<c/>');
