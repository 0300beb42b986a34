import { isDateType, isQuantity } from '../types/reading.js';
import type { Column } from '../engine/column.js';
import type { ChartSpec } from '../engine/protocol.js';

const SAMPLE_ROWS = 2000;
const FEW_CATEGORIES = 30;
/** Numbers that name or place a row, and measure nothing. */
const LABEL_NAME =
  /(?:^|[^a-z])(?:id|no|nr|key|code|index|rank|row|month|day|week|quarter|lat|latitude|lon|lng|longitude)$|^column_\d+$|^#?$|编号|序号/;
const MONEY_NAME = /amount|revenue|sales|total|profit|cost|betrag|umsatz|montant|金额|销售/;
/** Quantities whose sum means nothing. */
const LEVEL_NAME =
  /(?:^|[^a-z])(?:rate|ratio|avg|average|mean|median|price|preis|prix|temp\w*|age|score|rating|pct|percent\w*|share|per|min|max)(?![a-z])|率|价/;
const YEAR_NAME = /year|jahr|année|season|年/;

/** What the first chart needs to know of a column, from rows spread over the table. */
function sketch(column: Column, index: number) {
  const size = Math.min(column.length, SAMPLE_ROWS);
  const rows = Array.from({ length: size }, (_, at) => Math.floor((at * column.length) / size));
  const cells = rows.filter((row) => !column.isMissing(row)).map((row) => column.cell(row));
  const name = column.name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
  const { type, currency } = column.format;
  const isYear = type === 'number' && YEAR_NAME.test(name) && cells.every((cell) => /^[12]\d{3}$/.test(cell));
  const countsRows = size > 3 && rows.every((row) => Number(column.cell(row)) === row + Number(column.cell(0)));
  return {
    index,
    distinct: new Set(cells).size,
    isTime: isDateType(type) || isYear,
    isCategory: type === 'text' || type === 'boolean',
    isMeasure: isQuantity(type) && cells.length > 0 && !isYear && !countsRows && !LABEL_NAME.test(name),
    isMoney: currency !== undefined || MONEY_NAME.test(name),
    isLevel: type === 'percent' || LEVEL_NAME.test(name),
  };
}

/** The chart that most people would want first: the main quantity over time, or else by a column of few values. */
export function suggestChart(columns: readonly Column[]): ChartSpec {
  const sketches = columns.map(sketch);
  const measures = sketches.filter(({ isMeasure }) => isMeasure);
  const y = measures.find(({ isMoney }) => isMoney) ?? measures[0];
  const measure = { y: y?.index, aggregate: y?.isLevel ? 'mean' : 'sum' } as const;

  const varied = sketches.filter(({ distinct }) => distinct > 1);
  const time = varied.find(({ isTime }) => isTime);
  if (time) return { kind: 'line', x: time.index, ...measure };
  const categories = varied.filter(({ isCategory }) => isCategory).sort((a, b) => a.distinct - b.distinct);
  const category = varied.find(({ isCategory, distinct }) => isCategory && distinct <= FEW_CATEGORIES) ?? categories[0];
  if (category) return { kind: 'bar', x: category.index, ...measure };
  const other = measures.find((sketch) => sketch !== y) ?? varied.find((sketch) => sketch !== y);
  if (!other || !y) return { kind: 'bar', x: 0, aggregate: 'sum' };
  return { kind: other.isMeasure ? 'scatter' : 'bar', x: other.index, ...measure };
}
