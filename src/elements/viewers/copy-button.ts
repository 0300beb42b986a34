import type { TemplateResult } from 'lit';
import { Check, Copy, X } from 'lucide';
import { commonStrings } from '../../i18n/en/common.js';
import { viewerStrings } from '../../i18n/en/viewers.js';
import { copyText } from '../base/clipboard.js';
import type { AgentElement } from '../base/element.js';
import { iconButton } from '../base/icon.js';

const OUTCOME_MS = 2000;
const ICONS = { 'common.copy': Copy, 'common.copied': Check, 'viewers.copyFailed': X };

/** A toolbar's Copy button, which says for a moment how copying went. */
export class CopyButton {
  #state: keyof typeof ICONS = 'common.copy';
  #timer?: ReturnType<typeof setTimeout>;

  constructor(readonly host: AgentElement) {}

  render(text: string): TemplateResult {
    const label = this.host.env.locale.translate({ ...commonStrings, ...viewerStrings }, this.#state);
    return iconButton(ICONS[this.#state], label, () =>
      copyText(text).then(
        () => this.#show('common.copied'),
        () => this.#show('viewers.copyFailed'),
      ),
    );
  }

  #show(state: keyof typeof ICONS): void {
    this.#state = state;
    this.host.requestUpdate();
    clearTimeout(this.#timer);
    if (state !== 'common.copy') this.#timer = setTimeout(() => this.#show('common.copy'), OUTCOME_MS);
  }
}
