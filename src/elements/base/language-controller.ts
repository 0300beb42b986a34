import type { ReactiveController, ReactiveElement } from 'lit';
import { Locale } from '../../i18n/locale.js';
import type { Strings } from '../../i18n/strings.js';
import { loadTranslation } from '../../i18n/translations.js';

/** The element and, through shadow roots, each host around it. */
function* hostsOf(element: Element): Generator<Element> {
  yield element;
  const root = element.getRootNode();
  if (root instanceof ShadowRoot) yield* hostsOf(root.host);
}

function nearestLanguage(element: Element): string {
  const tag = [...hostsOf(element)].map((host) => host.closest('[lang]')?.getAttribute('lang')).find(Boolean);
  try {
    return new Intl.Locale(tag?.replace('_', '-') ?? 'en').toString();
  } catch {
    return 'en';
  }
}

/** Follows the nearest `lang` attribute and loads its translation. English shows until that has arrived. */
export class LanguageController implements ReactiveController {
  readonly #host: ReactiveElement;
  #observer?: MutationObserver;
  #lang = 'en';
  #translation?: Strings;
  #current?: { locale: Locale; overrides?: Partial<Strings> };

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
  }

  locale(overrides?: Partial<Strings>): Locale {
    if (!this.#current || this.#current.overrides !== overrides) {
      this.#current = { locale: new Locale(this.#lang, { ...this.#translation, ...overrides }), overrides };
    }
    return this.#current.locale;
  }

  hostConnected(): void {
    this.#observer = new MutationObserver(() => this.#detect());
    for (const host of hostsOf(this.#host)) {
      this.#observer.observe(host.getRootNode(), { subtree: true, attributeFilter: ['lang'] });
    }
    this.#detect();
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
  }

  #detect(): void {
    const lang = nearestLanguage(this.#host);
    if (lang === this.#lang) return;
    this.#use(lang);
    loadTranslation(lang)?.then(({ default: translation }) => {
      if (lang === this.#lang) this.#use(lang, translation);
    }, reportError);
  }

  #use(lang: string, translation?: Strings): void {
    this.#lang = lang;
    this.#translation = translation;
    this.#current = undefined;
    this.#host.requestUpdate();
  }
}
