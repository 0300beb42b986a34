import type { attachmentStrings } from '../i18n/en/attachments.js';
import type { Translate } from '../i18n/locale.js';
import type { Question } from './refusal.js';

const SAMPLE_LINES = 2;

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

const CENTRAL_EUROPEAN = ['bs', 'cs', 'hr', 'hu', 'pl', 'ro', 'sk', 'sl', 'sq'];

/** The encoding that a file from a speaker of this language most likely has. */
function likelyEncoding(lang: string, sample: Uint8Array): string {
  // In UTF-16, Latin letters have a zero byte after them or before.
  if (sample.includes(0)) return sample.indexOf(0) % 2 === 1 ? 'UTF-16LE' : 'UTF-16BE';
  const { language, script } = new Intl.Locale(lang).maximize();
  if (script === 'Hant') return CODE_PAGES['zh-Hant'];
  if (script === 'Cyrl') return CODE_PAGES.ru;
  if (CENTRAL_EUROPEAN.includes(language)) return 'Windows-1250';
  return (CODE_PAGES as Partial<Record<string, string>>)[language] ?? 'Windows-1252';
}

function firstLines(sample: Uint8Array, encoding: string): string {
  // As a stream, so that a character which the sample cuts is left out.
  const text = new TextDecoder(encoding).decode(sample, { stream: true });
  return text
    .trim()
    .split(/[\r\n]+/, SAMPLE_LINES)
    .join('\n');
}

/** The encodings to choose from, the likeliest first, each with the sample as it reads it. */
export function encodingAnswers(
  sample: Uint8Array,
  t: Translate<typeof attachmentStrings>,
  lang: string,
): Question['answers'] {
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
  const likely = likelyEncoding(lang, sample);
  return named
    .toSorted(([, a], [, b]) => Number(b === likely) - Number(a === likely))
    .map(([name = '', encoding]) => ({
      label: `${name} (${encoding})`,
      choices: { encoding },
      sample: firstLines(sample, encoding),
    }));
}
