import { html, type CSSResultGroup } from 'lit';
import { state } from 'lit/decorators.js';
import { define } from '../base/define.js';
import type { Environment } from '../base/environment.js';
import { ModalElement } from '../base/modal.js';
import { commonStrings } from '../../i18n/en/common.js';
import { settingsStrings } from '../../i18n/en/settings.js';
import { describeStorageProblem } from '../base/storage-problem.js';
import { errorNotice, fieldStyles, guardEnter, isKey, keyField, onSubmit } from '../base/fields.js';
import { providerName } from '../../models/provider-name.js';
import { keepKey, rememberField } from './typed-key.js';

/** Asks for a provider's key and stores it. Resolves to whether there is now a key to send. */
export async function askForKey(env: Environment, provider: string): Promise<boolean> {
  const dialog = Object.assign(document.createElement('agent-key-dialog'), { provider });
  return (await dialog.show(env)) ?? false;
}

/** @internal */
@define('agent-key-dialog')
export class KeyDialog extends ModalElement<boolean> {
  static override styles: CSSResultGroup = [ModalElement.styles, fieldStyles];

  provider = '';
  @state() private problem?: string;
  /** Storage refused the key, which now lasts only as long as the page. */
  @state() private unsaved = false;

  readonly #t = this.translator({ ...commonStrings, ...settingsStrings });

  protected get heading(): string {
    return this.#t('keys.heading', { provider: providerName(this.provider) });
  }

  readonly #submit = onSubmit(async (valueOf, form) => {
    if (this.unsaved) {
      this.close(true);
      return;
    }
    const { loadStorage, locale } = this.env;
    if (!isKey(valueOf('key'))) {
      this.problem = this.#t('keys.invalid');
      return;
    }
    try {
      await keepKey(await loadStorage(), this.provider, valueOf('key'), valueOf('remember'));
      this.close(true);
    } catch (error) {
      this.problem = describeStorageProblem(error, locale);
      this.unsaved = true;
    }
    form.reset();
  });

  protected renderContent(): unknown {
    return html`
      <form class="body" @submit=${this.#submit} @keydown=${guardEnter} @input=${() => (this.unsaved = false)}>
        ${keyField(this.#t('keys.label'), { required: !this.unsaved, autofocus: true })}
        <p class="meta">${this.#t('keys.hint', { provider: providerName(this.provider) })}</p>
        ${rememberField(this.env)} ${errorNotice(this.problem)}
        <div class="buttons">
          <button type="button" class="outlined" @click=${() => this.close()}>${this.#t('common.cancel')}</button>
          <button class="primary">${this.#t(this.unsaved ? 'keys.continue' : 'common.save')}</button>
        </div>
      </form>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    /** @internal */
    'agent-key-dialog': KeyDialog;
  }
}
