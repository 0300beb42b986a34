import type { attachmentStrings } from '../i18n/en/attachments.js';
import type { Translate } from '../i18n/locale.js';
import {
  NO_DELIMITER,
  summarize,
  type ColumnInDoubt,
  type Delimiter,
  type ImportProblem,
} from '../tables/import/choices.js';
import type { ColumnFormat } from '../tables/types/column-type.js';
import { localFirst } from '../tables/types/conventions.js';
import { yearsUpTo } from '../tables/types/dates.js';
import { plainCell } from '../tables/types/reading.js';
import { encodingAnswers } from './encoding-answers.js';
import type { Question } from './refusal.js';

type T = Translate<typeof attachmentStrings>;

const DELIMITER_NAMES = {
  ',': 'attachments.comma',
  ';': 'attachments.semicolon',
  '\t': 'attachments.tab',
  '|': 'attachments.pipe',
  [NO_DELIMITER]: 'attachments.oneColumn',
} as const;

/** The readings of a column in doubt, with that of the page's language first, each with what it makes of a cell. */
function formatAnswers({ column, example, formats, alike, answered }: ColumnInDoubt, t: T, lang: string) {
  const labelOf = ({ decimal, order = 'ymd', lastYear }: ColumnFormat) => {
    if (decimal) return t(decimal === ',' ? 'attachments.decimalComma' : 'attachments.decimalPoint');
    const label = t(`attachments.order.${order}`);
    if (!lastYear) return label;
    return formats.every((other) => other.order === order) ? yearsUpTo(lastYear) : `${label} (${yearsUpTo(lastYear)})`;
  };
  const sampleOf = (format: ColumnFormat) => {
    const plain = plainCell(example, format) ?? example;
    const value = format.decimal
      ? Number(plain).toLocaleString(lang, { useGrouping: false, maximumFractionDigits: 3 })
      : new Date(plain.slice(0, 10)).toLocaleDateString(lang, { dateStyle: 'long', timeZone: 'UTC' });
    return `${example} → ${value}`;
  };
  const forThisColumn = (format: ColumnFormat) => ({ columnTypes: { ...answered, [column]: format } });

  const readings = localFirst(formats, lang).map((format) => ({
    format,
    label: labelOf(format),
    sample: sampleOf(format),
  }));
  const forAll = readings.filter(({ format }, at) => format.decimal ?? format.order !== readings[at - 1]?.format.order);
  return [
    ...readings.map(({ format, label, sample }) => ({ label, sample, choices: forThisColumn(format) })),
    ...(alike > 1 ? forAll : []).map(({ format, sample }) => ({
      label: t('attachments.inAllColumns', { answer: labelOf({ ...format, lastYear: undefined }), count: alike }),
      sample,
      choices: format.decimal ? { decimalMark: format.decimal } : { dateOrder: format.order },
    })),
    { label: t('attachments.asWritten'), choices: forThisColumn({ type: 'text' }) },
  ];
}

/** The ways out of a problem, if the file's owner has any. */
export function answersTo(problem: ImportProblem, t: T, lang: string): Question['answers'] | undefined {
  const splitBy = (delimiter: Delimiter) => ({ label: t(DELIMITER_NAMES[delimiter]), choices: { delimiter } });
  switch (problem.reason) {
    case 'encoding':
      return encodingAnswers(problem.sample, t, lang);
    case 'delimiter':
      return [...problem.candidates.map(splitBy), splitBy(NO_DELIMITER)];
    case 'header':
      return [
        ...problem.candidates.map((row) => ({
          label: t('attachments.headerRow', { row: row.number, cells: summarize(row) }),
          choices: { headerRow: row.number, ...(row.cells.length === 1 && splitBy(NO_DELIMITER).choices) },
        })),
        { label: t('attachments.noHeader'), choices: { headerRow: 0 } },
      ];
    case 'footer':
      return [
        { label: t('attachments.dropFooter', problem), choices: { footerRow: problem.row } },
        { label: t('attachments.keepFooter'), choices: { footerRow: 0 } },
      ];
    case 'decimal':
    case 'date-order':
    case 'century':
      return formatAnswers(problem, t, lang);
    case 'quotes':
      return [{ label: t('attachments.plainQuotes'), choices: { plainQuotes: true } }];
    case 'long-row':
      return [{ label: t('attachments.keepExtraCells'), choices: { keepExtraCells: true } }];
  }
}

/** What the message about a problem fills in. */
export function valuesOf(problem: ImportProblem): Record<string, string | number> {
  if ('example' in problem) return { column: problem.name, value: problem.example };
  if (problem.reason === 'encoding') return { encoding: problem.encoding };
  return 'candidates' in problem ? {} : problem;
}
