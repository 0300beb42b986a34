// How the speakers of a language write values. It orders the answers to a question, and never settles one.
import type { ColumnFormat, DateOrder, DecimalMark } from './column-type.js';

export const decimalMarkOf = (lang: string): DecimalMark => ((0.5).toLocaleString(lang).includes(',') ? ',' : '.');

function dateOrderOf(lang: string): DateOrder {
  const [first] = new Intl.DateTimeFormat(lang).formatToParts(0).filter(({ type }) => type !== 'literal');
  if (first?.type === 'day') return 'dmy';
  return first?.type === 'month' ? 'mdy' : 'ymd';
}

/** Readings of one column, with the one that a speaker of this language would expect first. */
export function localFirst(formats: readonly ColumnFormat[], lang: string): ColumnFormat[] {
  const isLocal = ({ decimal, order }: ColumnFormat) => decimal === decimalMarkOf(lang) || order === dateOrderOf(lang);
  return formats.toSorted((a, b) => Number(isLocal(b)) - Number(isLocal(a)));
}
