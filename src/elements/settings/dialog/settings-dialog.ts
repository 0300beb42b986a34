import { html, type CSSResultGroup } from 'lit';
import { state } from 'lit/decorators.js';
import { define } from '../../base/define.js';
import type { Environment } from '../../base/environment.js';
import { ModalElement } from '../../base/modal.js';
import { settingsStrings } from '../../../i18n/en/settings.js';
import './endpoint-settings.js';
import './key-settings.js';
import './proxy-settings.js';
import { dialogStyles } from './styles.js';

const TABS = ['keys', 'endpoints', 'proxy'] as const;
type Tab = (typeof TABS)[number];

export async function openSettings(env: Environment): Promise<void> {
  await document.createElement('agent-settings-dialog').show(env);
}

/** @internal */
@define('agent-settings-dialog')
export class SettingsDialog extends ModalElement {
  static override styles: CSSResultGroup = [ModalElement.styles, dialogStyles];

  @state() private tab: Tab = 'keys';

  readonly #t = this.translator(settingsStrings);

  protected get heading(): string {
    return this.#t('settings.heading');
  }

  #onTabKey(event: KeyboardEvent): void {
    const list = event.currentTarget as HTMLElement;
    const forward = list.matches(':dir(rtl)') ? -1 : 1;
    const at = TABS.indexOf(this.tab);
    const to = { ArrowRight: at + forward, ArrowLeft: at - forward, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    this.tab = TABS.at(to % TABS.length) ?? this.tab;
    list.querySelector<HTMLElement>(`#${this.tab}`)?.focus();
  }

  /** Shows only what has an effect on this session. */
  protected renderContent(): unknown {
    const capabilities = this.env.chat?.conversation.capabilities;
    if (!capabilities?.keys) return html`<div class="body">${this.#t('settings.managed')}</div>`;
    if (!capabilities.direct) return html`<div class="body"><agent-key-settings></agent-key-settings></div>`;
    return html`
      <div role="tablist" aria-labelledby="heading" @keydown=${this.#onTabKey}>
        ${TABS.map(
          (tab) => html`
            <button
              id=${tab}
              role="tab"
              aria-controls="panel"
              aria-selected=${tab === this.tab ? 'true' : 'false'}
              tabindex=${tab === this.tab ? 0 : -1}
              ?autofocus=${tab === this.tab}
              @click=${() => (this.tab = tab)}
            >
              ${this.#t(`${tab}.title`)}
            </button>
          `,
        )}
      </div>
      <div id="panel" class="body" role="tabpanel" aria-labelledby=${this.tab}>
        <agent-key-settings ?hidden=${this.tab !== 'keys'}></agent-key-settings>
        <agent-endpoint-settings ?hidden=${this.tab !== 'endpoints'}></agent-endpoint-settings>
        <agent-proxy-settings ?hidden=${this.tab !== 'proxy'}></agent-proxy-settings>
      </div>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    /** @internal */
    'agent-settings-dialog': SettingsDialog;
  }
}
