import type { TemplateResult } from 'lit';
import { Check, CircleAlert, Copy, type IconNode } from 'lucide';
import { commonStrings } from '../../i18n/en/common.js';
import { copyText } from './clipboard.js';
import type { Environment } from './environment.js';
import { iconButton } from './icon.js';

const OUTCOME_MS = 2000;
const ICONS = { copy: Copy, copied: Check, copyFailed: CircleAlert };

/** The state of a Copy button, which says for a moment how copying went. */
export class Copier {
  state: keyof typeof ICONS = 'copy';
  #timer?: ReturnType<typeof setTimeout>;
  readonly #host: { requestUpdate(): void };

  constructor(host: { requestUpdate(): void }) {
    this.#host = host;
  }

  get icon(): IconNode {
    return ICONS[this.state];
  }

  copy(text: string): void {
    copyText(text).then(
      () => this.#show('copied'),
      () => this.#show('copyFailed'),
    );
  }

  /** The usual button, with only an icon. */
  button({ locale }: Environment, text: string): TemplateResult {
    return iconButton(this.icon, locale.translate(commonStrings, `common.${this.state}`), () => this.copy(text));
  }

  #show(state: Copier['state']): void {
    this.state = state;
    this.#host.requestUpdate();
    clearTimeout(this.#timer);
    if (state !== 'copy') this.#timer = setTimeout(() => this.#show('copy'), OUTCOME_MS);
  }
}
