import { CODE_NAME, LIST_NAME, QUANTITY_NAME } from './column-names.js';
import { DATE_ORDERS, formatOf, type ColumnFormat, type ColumnTypes } from './column-type.js';
import type { DateOrder, DecimalMark } from './column-type.js';
import { possibleLastYears, usualOrders } from './dates.js';
import { ColumnSurvey, type DateEvidence, type NumberEvidence } from './survey.js';

/** A very wide table is judged by fewer rows, so that it opens as quickly as a narrow one. */
const [SAMPLE_CELLS, FEWEST_SAMPLE_ROWS] = [4000, 10];
const PHONE_DIGITS = 10;
/** Among this many decimals beside whole numbers, some would have fewer than three places. */
const GROUPS_THAT_SETTLE = 30;

export interface InferredType {
  format: ColumnFormat;
  /** Set where the cells can be read in more than one way. `format` is then only the first of `formats`. */
  doubt?: { example: string; formats: ColumnFormat[] };
  /** How many cells are neither missing nor of the type. */
  misfits: number;
}

/** What is known of a file beyond the cells of one column. */
interface Context {
  delimiter: string;
  /** The decimal mark and the order of dates, where all the columns that show one agree. */
  mark?: DecimalMark;
  order?: DateOrder;
}

const TEXT: InferredType = { format: { type: 'text' }, misfits: 0 };

const sum = (counts: Iterable<number>) => [...counts].reduce((total, count) => total + count, 0);

function soleValue<Value>(values: readonly (Value | undefined)[]): Value | undefined {
  const distinct = new Set(values.filter((value) => value !== undefined));
  return distinct.size === 1 ? [...distinct][0] : undefined;
}

/** The mark that a column's own cells prove. */
function shownMark({ only }: NumberEvidence): DecimalMark | undefined {
  if (only['.'] === 0 && only[','] === 0) return undefined;
  return only[','] > only['.'] ? ',' : '.';
}

/** The marks that a column of numbers may have, the likelier first. A wrong one is off by a factor of 1,000. */
function possibleMarks(numbers: NumberEvidence, { delimiter, mark }: Context): DecimalMark[] {
  const shown = shownMark(numbers);
  if (shown || numbers.native > 0) return [shown ?? '.'];
  if (numbers.twoWays === 0) return [mark ?? '.'];
  if (['$', '£', '¥'].some((currency) => numbers.units.has(currency))) return ['.'];

  const separator: DecimalMark = numbers.example.includes(',') ? ',' : '.';
  const other: DecimalMark = separator === ',' ? '.' : ',';
  const hasSmallWholes = sum(numbers.wholes.slice(0, 4)) > 0;
  if (hasSmallWholes && numbers.twoWays >= GROUPS_THAT_SETTLE && mark !== separator) return [other];
  // Beside `823 €`, `1.003 €` is more likely a thousand than a price with three decimals.
  if (numbers.smallSums > 0 && separator === '.' && mark !== ',') return [',', '.'];
  // Excel saves with semicolons where the comma marks decimals.
  const suggested = delimiter === ';' ? ',' : '.';
  if (mark === separator || (mark === undefined && separator === '.' && suggested === '.')) {
    // In a file of commas, a decimal comma elsewhere may have been a list.
    return separator === ',' && delimiter === ',' ? [',', '.'] : [separator];
  }
  if (mark === '.' && suggested === '.') return ['.'];
  // Even beside decimal commas, `52.520` is often a coordinate that a program wrote.
  if (mark === ',' && suggested === ',' && (hasSmallWholes || numbers.units.size > 0)) return [','];
  return separator === '.' || suggested === '.' ? ['.', ','] : [',', '.'];
}

/** How many have a separator that may part one thing from another. None has if all end in `.0`. */
function countSeparated({ only, twoWays, wholesWithPoint }: NumberEvidence): number {
  const count = only['.'] + only[','] + twoWays;
  return count === wholesWithPoint ? 0 : count;
}

function isId({ name, numbers }: ColumnSurvey): boolean {
  const { count, codes, wholes, native, only, twoWays, units } = numbers;
  if (units.size > 0 || only[','] > 0) return false;
  // `09.50` is padded, but beside other decimals it is still an amount.
  if (codes > 0) return only['.'] + twoWays <= codes;
  if (CODE_NAME.test(name)) return sum(wholes) + native + numbers.wholesWithPoint > 0;
  // Quantities vary in length, while phone and account numbers are long and nearly all alike.
  return count > 1 && Math.max(...wholes.slice(PHONE_DIGITS)) >= count * 0.9 && !QUANTITY_NAME.test(name);
}

/** Whether separators join several things, as in `101,102` or `555.123.456`, rather than the parts of a number. */
function holdsLists({ name, numbers }: ColumnSurvey, { delimiter, mark }: Context): boolean {
  const { lists, count, units } = numbers;
  const separated = countSeparated(numbers);
  if (units.size > 0 || separated === 0) return false;
  if (lists > count / 100) return true;
  if (LIST_NAME.test(name) || CODE_NAME.test(name)) return separated > count / 10;
  // Beside decimal points, in a file of commas, `1,2` is a list.
  return shownMark(numbers) === ',' && delimiter === ',' && mark === '.';
}

function inferNumbers(survey: ColumnSurvey, context: Context): InferredType {
  const { numbers, present } = survey;
  if (isId(survey)) return { format: { type: 'id' }, misfits: 0 };
  if (holdsLists(survey, context)) return TEXT;

  const withUnits = sum(numbers.units.values());
  const percentages = numbers.units.get('%') ?? 0;
  const isPercent = percentages > (numbers.count - numbers.zeros) / 2;
  const [currency, inCurrency = 0] =
    [...numbers.units].filter(([unit]) => unit !== '%').sort(([, a], [, b]) => b - a)[0] ?? [];
  const formats = possibleMarks(numbers, context).map((decimal): ColumnFormat =>
    isPercent ? { type: 'percent', decimal } : { type: 'number', decimal, ...(currency && { currency }) },
  );
  const format = formats[0] as ColumnFormat;
  const withRightUnit = isPercent ? percentages + numbers.zeros : numbers.count - withUnits + inCurrency;
  const misfits = present - withRightUnit + numbers.only[format.decimal === ',' ? '.' : ','];
  return { format, misfits, ...(formats.length > 1 && { doubt: { example: numbers.example, formats } }) };
}

/** The orders that fit the most dates of a column. */
function possibleOrders({ fits, ordered, example }: DateEvidence): DateOrder[] {
  if (ordered === 0) return ['ymd'];
  const most = Math.max(...Object.values(fits));
  const best = DATE_ORDERS.filter((order) => fits[order] === most);
  const usual = usualOrders(example).filter((order) => best.includes(order));
  const orders = usual.length > 0 ? usual : best;
  return example ? orders : orders.slice(0, 1);
}

function inferDates({ dates, present }: ColumnSurvey, context: Context): InferredType {
  const possible = possibleOrders(dates);
  const orders = context.order && possible.includes(context.order) ? [context.order] : possible;
  const type = dates.withTime > 0 ? 'datetime' : 'date';
  const formats = orders.flatMap((order): ColumnFormat[] =>
    dates.openCentury[order] ? possibleLastYears().map((lastYear) => ({ type, order, lastYear })) : [{ type, order }],
  );
  const example = orders.map((order) => dates.openCentury[order]).find(Boolean) ?? dates.example;
  const format = formats[0] as ColumnFormat;
  const misfits = present - dates.count + dates.ordered - dates.fits[format.order ?? 'ymd'];
  return { format, misfits, ...(formats.length > 1 && { doubt: { example, formats } }) };
}

const isMost = (count: number, { present }: ColumnSurvey) => count > present / 2;

function inferType(survey: ColumnSurvey, context: Context): InferredType {
  const { numbers, dates, times, durations, booleans, present } = survey;
  if (isMost(numbers.count, survey)) return inferNumbers(survey, context);
  if (isMost(dates.count, survey)) return inferDates(survey, context);
  if (times >= durations && isMost(times, survey)) return { format: { type: 'time' }, misfits: present - times };
  if (isMost(durations, survey)) return { format: { type: 'duration' }, misfits: present - durations };
  return booleans === present && isMost(booleans, survey) ? { format: { type: 'boolean' }, misfits: 0 } : TEXT;
}

/**
 * The type of each column: the one that most of its cells have, not counting those that are missing. A column's own
 * cells decide how it is written, and then the other columns. Where neither does, the result has a `doubt`.
 */
export function inferTypes(surveys: readonly ColumnSurvey[], delimiter = ','): InferredType[] {
  const numeric = surveys.filter(
    (survey) => isMost(survey.numbers.count, survey) && !holdsLists(survey, { delimiter }),
  );
  const marks = numeric.map(({ numbers }) => shownMark(numbers));
  const dated = surveys.filter((survey) => survey.dates.ordered > 0 && isMost(survey.dates.count, survey));
  const context = {
    delimiter,
    mark: delimiter === ',' && marks.includes('.') ? '.' : soleValue(marks),
    order: soleValue(dated.map(({ dates }) => soleValue(possibleOrders(dates)))),
  } satisfies Context;
  return surveys.map((survey) => inferType(survey, context));
}

/** The formats of a table of which only some rows are at hand. Declared types are taken as they are. */
export function formatsOfSample(
  names: readonly string[],
  rows: readonly (readonly string[])[],
  declared?: ColumnTypes,
): ColumnFormat[] {
  const sample = rows.slice(0, Math.max(FEWEST_SAMPLE_ROWS, SAMPLE_CELLS / names.length));
  const surveys = names.map((name, column) => {
    const survey = new ColumnSurvey(name);
    if (!declared?.[column]) for (const row of sample) survey.add(row[column] ?? '');
    return survey;
  });
  return inferTypes(surveys).map(({ format }, column) => formatOf(declared?.[column] ?? format));
}
