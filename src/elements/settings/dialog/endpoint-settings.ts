import { html, nothing } from 'lit';
import { state } from 'lit/decorators.js';
import { LoaderCircle, RefreshCw, Trash2 } from 'lucide';
import type { AgentStorage, Endpoint } from '../../../storage/index.js';
import { define } from '../../base/define.js';
import { icon, iconButton } from '../../base/icon.js';
import { guardEnter, isKey, keyField, onSubmit } from '../../base/fields.js';
import { toBaseUrl } from '../../../models/address.js';
import { discoverModels, DiscoveryError } from '../../../models/discover.js';
import { SettingsSection } from './section.js';

/** @internal */
@define('agent-endpoint-settings')
export class EndpointSettings extends SettingsSection {
  @state() private endpoints: Endpoint[] = [];

  protected async read({ endpoints }: AgentStorage): Promise<void> {
    this.endpoints = await endpoints.list();
  }

  protected override describe(error: unknown): string {
    if (!(error instanceof DiscoveryError)) return super.describe(error);
    return this.t(`endpoints.error.${error.reason}`, { origin: location.origin });
  }

  readonly #submit = onSubmit((valueOf, form) => {
    if (this.busy) return;
    void this.change(async (storage) => {
      const baseUrl = toBaseUrl(valueOf('url'));
      const key = valueOf('key');
      if (!baseUrl) throw new Error(this.t('settings.badUrl'));
      if (key && !isKey(key)) throw new Error(this.t('keys.invalid'));
      const typed = [...new Set(valueOf('ids').match(/[^\s,]+/g))].map((id) => ({ id }));
      const models = typed.length > 0 ? typed : await discoverModels(baseUrl, key || (await storage.keys.get(baseUrl)));
      if (key) await storage.keys.set(baseUrl, key);
      const outcome = await this.#store(storage, { baseUrl, name: valueOf('name') || new URL(baseUrl).host, models });
      form.reset();
      return outcome;
    });
  });

  async #store({ endpoints }: AgentStorage, endpoint: Endpoint): Promise<string> {
    // A server lists little more than ids, so what else is known of a model stays.
    const known = this.endpoints.find(({ baseUrl }) => baseUrl === endpoint.baseUrl)?.models ?? [];
    const byId = new Map(known.map((model) => [model.id, model]));
    await endpoints.set({ ...endpoint, models: endpoint.models.map((model) => ({ ...byId.get(model.id), ...model })) });
    return this.t('endpoints.found', { name: endpoint.name, count: endpoint.models.length });
  }

  #refresh(endpoint: Endpoint): Promise<void> {
    return this.change(async (storage) => {
      const models = await discoverModels(endpoint.baseUrl, await storage.keys.get(endpoint.baseUrl));
      return this.#store(storage, { ...endpoint, models });
    });
  }

  #remove({ baseUrl }: Endpoint): void {
    this.focusForm();
    void this.change(({ endpoints }) => endpoints.delete(baseUrl).then(() => undefined));
  }

  #renderEndpoint(endpoint: Endpoint): unknown {
    const { name, baseUrl, models } = endpoint;
    return html`
      <li>
        <span class="names">
          <bdi class="truncate">${name}</bdi>
          <bdi class="meta truncate">${baseUrl}</bdi>
        </span>
        <span class="meta">${this.t('endpoints.models', { count: models.length })}</span>
        ${iconButton(RefreshCw, this.t('endpoints.refresh', { name }), () => this.#refresh(endpoint))}
        ${iconButton(Trash2, this.t('endpoints.remove', { name }), () => this.#remove(endpoint))}
      </li>
    `;
  }

  protected renderContent(): unknown {
    const { t, endpoints } = this;
    return html`
      <p class="meta">${t('endpoints.about')}</p>
      ${
        endpoints.length > 0
          ? html`<ul>
              ${endpoints.map((endpoint) => this.#renderEndpoint(endpoint))}
            </ul>`
          : nothing
      }
      <form autocomplete="off" @submit=${this.#submit} @keydown=${guardEnter}>
        <label>
          ${t('endpoints.url')}
          <input class="field" name="url" inputmode="url" dir="ltr" required placeholder="http://localhost:11434/v1" />
        </label>
        <div class="pair">
          <label>${t('endpoints.name')}<input class="field" name="name" dir="auto" /></label>
          ${keyField(t('endpoints.key'), { required: false })}
        </div>
        <label>${t('endpoints.ids')}<input class="field" name="ids" placeholder=${t('endpoints.idsHint')} /></label>
        <button class="primary" aria-disabled=${this.busy ? 'true' : 'false'}>
          ${this.busy ? icon(LoaderCircle, 'spin') : nothing}${t('endpoints.add')}
        </button>
      </form>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    /** @internal */
    'agent-endpoint-settings': EndpointSettings;
  }
}
