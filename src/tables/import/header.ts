import { splitAmount } from '../types/amounts.js';
import { plainDate } from '../types/dates.js';
import { isMissing } from '../types/reading.js';
import { TableImportError, type SourceRow } from './choices.js';
import { extentOf, isBlank, mostCommon } from './rows.js';

const MAX_CANDIDATES = 12;
/** How many of a file's first rows `findHeaderRow` should be given. */
export const SAMPLE_ROWS = 60;

/** Whether a space was typed after each delimiter. */
export const isPadded = (header: readonly string[]): boolean =>
  header.length > 1 && header.slice(1).every((name) => name.startsWith(' '));

/** Years and dates are told from other numbers because they often head columns of them. */
function kindOf(cell = ''): 'missing' | 'year' | 'date' | 'number' | 'text' {
  const text = cell.trim();
  if (isMissing(text)) return 'missing';
  if (/^(?:19|20)\d\d$/.test(text)) return 'year';
  if (/^\d{1,4}([-/])\d|^\d\d?\.\d\d?\.\d/.test(text) || plainDate(text)) return 'date';
  return splitAmount(text) || (/\d/.test(text) && !/\p{L}/u.test(text)) ? 'number' : 'text';
}

/** Tells names from data by the columns that hold numbers or dates. In a table of text alone, it cannot. */
function classifier(sample: SourceRow[], width: number) {
  const body = sample.slice(Math.min(Math.ceil(sample.length / 2), MAX_CANDIDATES));
  const typed = Array.from({ length: width }, (_, column) => {
    const kinds = body.map(({ cells }) => kindOf(cells[column])).filter((kind) => kind !== 'missing');
    return { column, kind: mostCommon(kinds) ?? 'text' };
  }).filter(({ kind }) => kind !== 'text');

  return ({ cells }: SourceRow): 'names' | 'data' | undefined => {
    const named = typed.some(({ column }) => kindOf(cells[column]) === 'text');
    const valued = typed.some(({ column, kind }) => kindOf(cells[column]) === kind);
    if (named !== valued) return named ? 'names' : 'data';
  };
}

/** Finds the row with the column names among a file's first rows, below any title. */
export function findHeaderRow(sample: SourceRow[]): number {
  const extents = sample.map(({ cells }) => extentOf(cells));
  const width = mostCommon(extents.filter((extent) => extent > 1).sort((a, b) => b - a)) ?? 1;
  const classify = classifier(sample, width);
  const top = sample.slice(0, MAX_CANDIDATES);
  const followsGap = (index: number) => (sample[index]?.number ?? 0) - (sample[index - 1]?.number ?? Infinity) > 1;
  const isSetApart = (index: number) => followsGap(index) && !followsGap(index + 1);
  const unclear = (last: number) => new TableImportError({ reason: 'header', candidates: top.slice(0, last + 1) });

  const index = extents.findIndex((extent) => extent >= width);
  const first = sample[index];
  if (!first) throw new TableImportError({ reason: 'empty' });
  const above = sample[index - 1];
  if (classify(first) === 'data') {
    // A header whose last names are blank.
    if (above && above.cells.length >= width && extentOf(above.cells) > 1 && classify(above) === 'names') {
      return above.number;
    }
    throw unclear(index);
  }

  // A title can be as wide as the table, and a header can have two rows.
  const start = sample.findIndex((row, at) => at > index && extentOf(row.cells) >= width && classify(row) === 'data');
  const last = sample.findLastIndex((row, at) => at > index && at < start && classify(row) === 'names');
  const lastNames = sample[last];
  if (lastNames && last < MAX_CANDIDATES && lastNames.cells.join() !== first.cells.join()) {
    if (isSetApart(last)) return lastNames.number;
    throw unclear(last);
  }

  const belowPaddedTitle = above && above.cells.length >= width && extentOf(above.cells) === 1;
  if (!above || above.cells[0]?.startsWith('#') || belowPaddedTitle || isSetApart(index) || classify(first) === 'names')
    return first.number;
  throw unclear(index);
}

/** Gives every column a name of its own, without taking one that the file uses. */
export function nameColumns(header: readonly string[], width: number): string[] {
  const given = new Set(header.map((name) => name.trim()));
  const used = new Set<string>();
  const lastSuffix = new Map<string, number>();
  return Array.from({ length: width }, (_, index) => {
    const blank = isBlank(header[index]);
    const base = blank ? `column_${index + 1}` : (header[index] ?? '').trim();
    let name = base;
    let suffix = lastSuffix.get(base) ?? 1;
    while (used.has(name) || (given.has(name) && (blank || name !== base))) name = `${base}_${++suffix}`;
    lastSuffix.set(base, suffix);
    used.add(name);
    return name;
  });
}
