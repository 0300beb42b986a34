// How the speakers of a language write values. It orders the answers to a question, and never settles one.
import type { DateOrder, DecimalMark } from './column-type.js';

export const decimalMarkOf = (lang: string): DecimalMark => ((0.5).toLocaleString(lang).includes(',') ? ',' : '.');

export function dateOrderOf(lang: string): DateOrder {
  const [first] = new Intl.DateTimeFormat(lang).formatToParts(0).filter(({ type }) => type !== 'literal');
  if (first?.type === 'day') return 'dmy';
  return first?.type === 'month' ? 'mdy' : 'ymd';
}
