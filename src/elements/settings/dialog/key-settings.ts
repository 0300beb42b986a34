import { html, nothing } from 'lit';
import { state } from 'lit/decorators.js';
import { Trash2 } from 'lucide';
import { isModelSet } from '../../../chat/model.js';
import type { AgentStorage } from '../../../storage/index.js';
import { define } from '../../base/define.js';
import { iconButton } from '../../base/icon.js';
import { guardEnter, isKey, keyField, onSubmit } from '../../base/fields.js';
import { providerName } from '../../../models/provider-name.js';
import { offeredModels } from '../picker/choices.js';
import { SettingsSection } from './section.js';
import { keepKey, rememberField } from '../typed-key.js';

/** @internal */
@define('agent-key-settings')
export class KeySettings extends SettingsSection {
  @state() private providers: string[] = [];
  @state() private saved: string[] = [];

  protected async read({ keys, endpoints }: AgentStorage): Promise<void> {
    const { env } = this;
    if (!env.chat) return;
    const { model } = env.chat.conversation;
    const models = [...(isModelSet(model) ? [model] : []), ...(await offeredModels(env, env.chat))];
    this.providers = [...new Set(models.map(({ provider }) => provider))];
    const addresses = (await endpoints.list()).map(({ baseUrl }) => baseUrl);
    this.saved = (await keys.providers()).filter((provider) => !addresses.includes(provider));
  }

  readonly #submit = onSubmit((valueOf, form) =>
    this.change(async (storage) => {
      if (!isKey(valueOf('key'))) throw new Error(this.t('keys.invalid'));
      for (const input of form.querySelectorAll<HTMLInputElement>('[name=key]')) input.value = '';
      await keepKey(storage, valueOf('provider'), valueOf('key'), valueOf('remember'));
      return this.t('keys.saved');
    }),
  );

  #remove(provider: string): void {
    this.focusForm();
    void this.change(({ keys }) => keys.delete(provider).then(() => undefined));
  }

  protected renderContent(): unknown {
    const { t } = this;
    const row = (provider: string) => html`
      <li>
        <span class="names"><bdi class="truncate">${providerName(provider)}</bdi></span>
        <span class="meta">${t('keys.saved')}</span>
        ${iconButton(Trash2, t('keys.remove', { provider: providerName(provider) }), () => this.#remove(provider))}
      </li>
    `;
    return html`
      <p class="meta">${t('keys.about')}</p>
      ${
        this.saved.length > 0
          ? html`<ul>
              ${this.saved.map(row)}
            </ul>`
          : nothing
      }
      <form @submit=${this.#submit} @keydown=${guardEnter}>
        <div class="pair">
          <label>
            ${t('keys.provider')}
            <select class="field" name="provider" required>
              ${this.providers.map((provider) => html`<option value=${provider}>${providerName(provider)}</option>`)}
            </select>
          </label>
          ${keyField(t('keys.label'))}
        </div>
        ${rememberField(this.env)}
        <button class="primary">${t('keys.save')}</button>
      </form>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    /** @internal */
    'agent-key-settings': KeySettings;
  }
}
