import { CASES } from '../shared/cases.js';
import { LOCALES } from './text.js';
import { PRESETS, tokensOf, type Scheme, type Theme } from './themes.js';
import { AGENT_PLACES } from './workspace.js';

const KEY = 'casework-preferences';

export interface Preferences {
  caseId?: string;
  agent?: string;
  localeId?: string;
  scheme?: Scheme;
  theme?: Theme;
}

export function loadPreferences(): Preferences {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? '{}') as Preferences;
  } catch {
    return {};
  }
}

export function savePreferences(preferences: Preferences): void {
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // Where storage is blocked, a choice lasts until the page is closed.
  }
}

/** Fills in whatever the user has not chosen. */
export const resolve = ({ caseId, agent, localeId, scheme, theme }: Preferences) => ({
  case: CASES.find(({ id }) => id === caseId) ?? CASES[0],
  agent: AGENT_PLACES.find((place) => place === agent) ?? AGENT_PLACES[0],
  locale: LOCALES.find(({ id }) => id === localeId) ?? LOCALES[0],
  scheme: scheme ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light'),
  theme: theme ?? PRESETS.Default,
});

/** The elements take language, direction, scheme and theme from their ancestors, so the root is all there is to set. */
export function applyToPage(preferences: Preferences): void {
  const { locale, theme } = resolve(preferences);
  const root = document.documentElement;
  root.lang = locale.lang;
  root.dir = locale.dir;
  root.style.colorScheme = preferences.scheme ?? '';
  for (const [name, value] of tokensOf(theme)) root.style.setProperty(name, value);
}
