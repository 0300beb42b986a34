import type { Strings } from './strings.js';

type Loader = () => Promise<{ default: Strings }>;

export const TRANSLATIONS: Partial<Record<string, Loader>> = {
  de: () => import('./de/index.js'),
  fr: () => import('./fr/index.js'),
  zh: () => import('./zh-hans/index.js'),
};

/** Traditional Chinese has other words as well as other characters, so it is a language without a translation. */
export function loadTranslation(lang: string): ReturnType<Loader> | undefined {
  const locale = new Intl.Locale(lang);
  const load = TRANSLATIONS[locale.language];
  return load && locale.maximize().script !== 'Hant' ? load() : undefined;
}
