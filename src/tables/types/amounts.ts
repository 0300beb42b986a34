// Numbers as people write them: grouped, with a decimal comma, a currency, a percent sign or accountants' brackets.
import type { DecimalMark } from './column-type.js';

/** No amount is longer, and the patterns below would be slow on text that is. */
const MAX_LENGTH = 80;
/** A quick sign that a cell is no amount. */
const DATE_OR_TIME = /[:/]/;
/** Chinese and Japanese keyboards type digits and signs at full width. */
const FULL_WIDTH = /[！-～￠-￦]/g;
const PARTS = /^([^\d.,]*)([.,]?\d(?:[\d.,'’\s]*\d)?)(e[+-]\d{1,3}|(?<=[.,]\d+)e\d{1,3})?(\D*)$/i;
const CODES = 'USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|NZD|HKD|SGD|INR|KRW|BRL|MXN|SEK|NOK|DKK|PLN|CZK|HUF|RUB|ZAR';
const UNIT = new RegExp(`%|(?:US|CA|AU|NZ|HK|MX|CN|JP|NT|[ACRS])?\\p{Sc}|${CODES}|kr\\.?|zł|Kč|[元円원]`, 'u');
/** What may stand around the digits, `#`, once the unit is taken away. */
const SIGNS: Partial<Record<string, string>> = { '#': '', '+#': '', '-#': '-', '#-': '-', '(#)': '-' };
/** Excel's accounting format writes zero as a dash beside the currency. */
const ACCOUNTING_ZERO = /^(\p{Sc})\s*-$|^-\s*(\p{Sc})$/u;

const SPACES = ' \t\u00a0\u2000-\u200a\u202f\u205f\u3000';
/** Patterns for what may group digits beside each decimal mark. A line break parts two numbers. */
export const GROUP_MARKS: Record<DecimalMark, string> = { ',': `[.'’${SPACES}]`, '.': `[,'’${SPACES}]` };
const FORMS: Record<DecimalMark, RegExp> = {
  ',': new RegExp(String.raw`^(?:\d*|[1-9]\d{0,2}(?:${GROUP_MARKS[',']}\d{3})+)(?:,\d+)?$`),
  // The last way to group is the Indian one: 12,34,567.
  '.': new RegExp(String.raw`^(?:\d*|[1-9]\d{0,2}(?:${GROUP_MARKS['.']}\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$`),
};
const GROUPING: Record<DecimalMark, RegExp> = {
  ',': new RegExp(GROUP_MARKS[','], 'g'),
  '.': new RegExp(GROUP_MARKS['.'], 'g'),
};

export interface Amount {
  sign: string;
  /** With the separators as written. */
  digits: string;
  exponent: string;
  /** A currency, `%`, or empty. */
  unit: string;
}

/** Takes a cell apart, without yet deciding what its separators mean. */
export function splitAmount(cell: string): Amount | undefined {
  const trimmed = cell.trim();
  if (trimmed.length > MAX_LENGTH || DATE_OR_TIME.test(trimmed)) return undefined;
  // Searching first takes under half the time for a cell that has none.
  const text = trimmed.search(FULL_WIDTH) < 0 ? trimmed : trimmed.replace(FULL_WIDTH, (wide) => wide.normalize('NFKC'));
  const parts = PARTS.exec(text);
  if (!parts) {
    const zero = ACCOUNTING_ZERO.exec(text);
    return zero ? { sign: '', digits: '0', exponent: '', unit: zero[1] ?? zero[2] ?? '' } : undefined;
  }
  const [, before = '', digits = '', exponent = '', after = ''] = parts;
  if (before === '' && after === '') return { sign: '', digits, exponent, unit: '' };
  const frame = `${before}#${after}`.replace(/\s/g, '').replace(/[−–]/, '-');
  const unit = UNIT.exec(frame)?.[0] ?? '';
  const sign = SIGNS[frame.replace(unit, '')];
  return sign === undefined ? undefined : { sign, digits, exponent, unit };
}

/** The amount as a plain decimal with all its digits, or `undefined` if its separators make no sense with `mark`. */
export function plainAmount({ sign, digits, exponent }: Amount, mark: DecimalMark): string | undefined {
  if (!FORMS[mark].test(digits)) return undefined;
  return sign + digits.replace(GROUPING[mark], '').replace(',', '.') + exponent;
}
