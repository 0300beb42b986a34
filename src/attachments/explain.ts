import { ImportError, NO_DELIMITER, summarize, type Delimiter, type ImportProblem } from '../tables/import/choices.js';
import { attachmentStrings } from '../i18n/en/attachments.js';
import type { Locale, Translate } from '../i18n/locale.js';
import { AttachmentError, Refusal, type Question } from './refusal.js';

type T = Translate<typeof attachmentStrings>;

const DELIMITER_NAMES = {
  ',': 'attachments.comma',
  ';': 'attachments.semicolon',
  '\t': 'attachments.tab',
  '|': 'attachments.pipe',
  [NO_DELIMITER]: 'attachments.oneColumn',
} as const;

/** What Windows saves in, for each language that has a code page of its own. */
const CODE_PAGES = {
  zh: 'GB18030',
  'zh-Hant': 'Big5',
  ja: 'Shift_JIS',
  ko: 'EUC-KR',
  ru: 'Windows-1251',
  el: 'Windows-1253',
  tr: 'Windows-1254',
  he: 'Windows-1255',
  ar: 'Windows-1256',
  lt: 'Windows-1257',
  vi: 'Windows-1258',
  th: 'Windows-874',
};

function encodings(t: T, lang: string): Question['answers'] {
  const languages = new Intl.DisplayNames(lang, { type: 'language' });
  const named: [name: string | undefined, encoding: string][] = [
    [t('attachments.western'), 'Windows-1252'],
    ['Unicode', 'UTF-16LE'],
    ['Unicode', 'UTF-16BE'],
    [t('attachments.centralEuropean'), 'Windows-1250'],
    ...Object.entries(CODE_PAGES).map(([code, encoding]): [string | undefined, string] => [
      languages.of(code),
      encoding,
    ]),
    [t('attachments.western'), 'Macintosh'],
  ];
  return named.map(([name = '', encoding]) => ({ label: `${name} (${encoding})`, choices: { encoding } }));
}

function answersTo(problem: ImportProblem, t: T, lang: string): Question['answers'] | undefined {
  const splitBy = (delimiter: Delimiter) => ({ label: t(DELIMITER_NAMES[delimiter]), choices: { delimiter } });
  switch (problem.reason) {
    case 'encoding':
      return encodings(t, lang);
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
      return [
        { label: t('attachments.decimalPoint'), choices: { decimalMark: '.' } },
        { label: t('attachments.decimalComma'), choices: { decimalMark: ',' } },
        { label: t('attachments.asWritten'), choices: { decimalMark: 'none' } },
      ];
    case 'quotes':
      return [{ label: t('attachments.plainQuotes'), choices: { plainQuotes: true } }];
    case 'long-row':
      return [{ label: t('attachments.keepExtraCells'), choices: { keepExtraCells: true } }];
  }
}

/** Puts whatever a reader threw into words that name the file. */
export function explain(cause: unknown, name: string, locale: Locale): AttachmentError {
  const t: T = (key, values) => locale.translate(attachmentStrings, key, { ...values, name });
  if (cause instanceof ImportError) {
    const { problem } = cause;
    const answers = answersTo(problem, t, locale.lang);
    const message = t(`attachments.${problem.reason}`, 'candidates' in problem ? {} : problem);
    const question = answers && { label: t('attachments.choose'), answers };
    return new AttachmentError(message, { reason: problem.reason, question, cause });
  }
  const { reason, values } = cause instanceof Refusal ? cause : new Refusal('unreadable');
  const message = t(`attachments.${reason}`, { ...values, size: locale.size(values.bytes ?? 0) });
  return new AttachmentError(message, { reason, cause });
}
