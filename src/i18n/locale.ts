/** Text with `{name}` placeholders, or such a text for each plural category of `{count}`. */
export type Phrase = string | (Partial<Record<Intl.LDMLPluralRule, string>> & { other: string });
export type Dictionary = Readonly<Record<string, Phrase>>;
export type Values = Readonly<Record<string, string | number>>;
export type Translate<Area> = (key: keyof Area & string, values?: Values) => string;

const SIZE_UNITS = ['byte', 'kilobyte', 'megabyte', 'gigabyte', 'terabyte'];

/** The words and number formats of one language. */
export class Locale {
  readonly #phrases: Partial<Dictionary>;
  readonly #formats = new Map<string, Intl.NumberFormat>();
  readonly #plurals: Partial<Record<string, Intl.PluralRules>> = {};

  constructor(
    readonly lang: string,
    phrases: Partial<Dictionary>,
  ) {
    this.#phrases = phrases;
  }

  /** Numbers among `values` are formatted for the language. */
  translate<Area extends Dictionary>(english: Area, key: keyof Area & string, values: Values = {}): string {
    const phrase: Phrase = this.#phrases[key] ?? english[key] ?? key;
    const lang = this.#phrases[key] ? this.lang : 'en';
    const text =
      typeof phrase === 'string'
        ? phrase
        : (phrase[(this.#plurals[lang] ??= new Intl.PluralRules(lang)).select(Number(values.count))] ?? phrase.other);
    return text.replace(/\{(\w+)\}/g, (placeholder, name: string) => {
      const value = values[name];
      return typeof value === 'number' ? this.number(value) : (value ?? placeholder);
    });
  }

  number(value: number, options?: Intl.NumberFormatOptions): string {
    const key = JSON.stringify(options ?? {});
    const format = this.#formats.get(key) ?? new Intl.NumberFormat(this.lang, options);
    this.#formats.set(key, format);
    return format.format(value);
  }

  size(bytes: number): string {
    // 999,960 bytes would otherwise round to "1,000 kB".
    const power = Math.min(Math.floor(Math.log10(Math.max(1, bytes * 1.00005)) / 3), SIZE_UNITS.length - 1);
    return this.number(bytes / 1000 ** power, {
      style: 'unit',
      unit: SIZE_UNITS[power],
      unitDisplay: power ? 'short' : 'long',
      maximumFractionDigits: power ? 1 : 0,
    });
  }
}
