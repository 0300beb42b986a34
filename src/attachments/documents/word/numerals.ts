const ROMAN = { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };
const LATIN = 'abcdefghijklmnopqrstuvwxyz';
const RUSSIAN = 'абвгдежзиклмнопрстуфхцчшщыэюя';
const CHINESE = '〇一二三四五六七八九';
const CIRCLED = '①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳';
const STEMS = '甲乙丙丁戊己庚辛壬癸';
const ORDINAL_ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };
/** Above this, letters and Roman numerals grow too long to be of use. */
const LARGEST_SPELLED = 3999;

function roman(number: number): string {
  let text = '';
  for (const [letters, value] of Object.entries(ROMAN)) {
    text += letters.repeat(Math.floor(number / value));
    number %= value;
  }
  return text;
}

/** After z, Word counts aa, bb, cc. */
const lettered = (alphabet: string, number: number) =>
  alphabet.charAt((number - 1) % alphabet.length).repeat(Math.ceil(number / alphabet.length));

function chinese(number: number): string | undefined {
  if (number >= 100) return undefined;
  const [tens, ones] = [Math.floor(number / 10), number % 10];
  return (tens > 1 ? CHINESE.charAt(tens) : '') + (tens > 0 ? '十' : '') + (ones > 0 ? CHINESE.charAt(ones) : '');
}

function spell(number: number, format: string): string | undefined {
  if (format.endsWith('Roman')) return roman(number);
  if (format.endsWith('Letter')) return lettered(LATIN, number);
  if (format.startsWith('russian')) return lettered(RUSSIAN, number);
  if (/^(chinese|japanese|taiwanese)Counting/.test(format)) return chinese(number);
  if (format.startsWith('decimalEnclosedCircle')) return CIRCLED[number - 1];
  if (format === 'ideographTraditional') return STEMS[number - 1];
  if (format === 'decimalZero') return String(number).padStart(2, '0');
  if (format === 'ordinal') {
    return `${number}${ORDINAL_ENDINGS[new Intl.PluralRules('en', { type: 'ordinal' }).select(number)] ?? 'th'}`;
  }
}

/** A list's number in one of Word's formats, or in digits if that format is not known. */
export function numeral(number: number, format = 'decimal'): string {
  if (format === 'none') return '';
  const text = (number > 0 && number <= LARGEST_SPELLED ? spell(number, format) : undefined) ?? String(number);
  return /upper/i.test(format) ? text.toUpperCase() : text;
}
