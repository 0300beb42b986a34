import { Calendar, CalendarClock, Clock, Hash, Percent, Tag, Timer, ToggleLeft, Type } from 'lucide';
import type { explorerStrings } from '../../i18n/en/explorer.js';
import type { Translate } from '../../i18n/locale.js';
import type { ColumnFormat } from '../../tables/types/column-type.js';
import { yearsUpTo } from '../../tables/types/dates.js';

export const TYPE_ICONS = {
  text: Type,
  number: Hash,
  percent: Percent,
  id: Tag,
  date: Calendar,
  datetime: CalendarClock,
  time: Clock,
  duration: Timer,
  boolean: ToggleLeft,
};

const DATES = { ymd: '2030-12-31', dmy: '31/12/2030', mdy: '12/31/2030' };

/** A value as a column of this format would write it. */
export function exampleOf({ type, decimal = '.', order = 'ymd' }: ColumnFormat): string {
  return {
    text: '',
    number: decimal === '.' ? '1,234.5' : '1.234,5',
    percent: `12${decimal}5%`,
    id: '00420',
    date: DATES[order],
    datetime: `${DATES[order]} 18:00`,
    time: '18:30',
    duration: '36:30',
    boolean: 'true',
  }[type];
}

/** Such as "Number (1.234,5)". The example is there for the types that can be written in several ways. */
export function describeFormat(format: ColumnFormat, t: Translate<typeof explorerStrings>): string {
  const type = t(`explorer.type.${format.type}`);
  const hasVariants = ['number', 'percent', 'date', 'datetime'].includes(format.type);
  const { lastYear } = format;
  const example = lastYear ? `${exampleOf(format).replace('2030', '99')}, ${yearsUpTo(lastYear)}` : exampleOf(format);
  return hasVariants ? t('explorer.typeLike', { type, example }) : type;
}
