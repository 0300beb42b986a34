import { html, nothing } from 'lit';
import { state } from 'lit/decorators.js';
import { LoaderCircle, RefreshCw, Trash2 } from 'lucide';
import type { AgentStorage, Endpoint } from '../../../storage/index.js';
import { define } from '../../base/define.js';
import { icon, iconButton } from '../../base/icon.js';
import { guardEnter, isKey, keyField, onSubmit } from '../../base/fields.js';
import { toBaseUrl } from '../../../models/address.js';
import { discoverModels, DiscoveryError } from '../../../models/discover.js';
import { assumedWindow, modelsOf } from '../../../models/endpoint.js';
import { SettingsSection } from './section.js';
import { keepKey, rememberField } from '../typed-key.js';

const SMALLEST_WINDOW = 512;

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
      if (key) await keepKey(storage, baseUrl, key, valueOf('remember'));
      const known = this.#known(baseUrl);
      const contextWindow = Number(valueOf('window')) || known?.contextWindow;
      const name = valueOf('name') || (known?.name ?? new URL(baseUrl).host);
      const outcome = await this.#store(storage, { baseUrl, name, models, ...(contextWindow && { contextWindow }) });
      form.reset();
      return outcome;
    });
  });

  #known(baseUrl: string): Endpoint | undefined {
    return this.endpoints.find((endpoint) => endpoint.baseUrl === baseUrl);
  }

  async #store({ endpoints }: AgentStorage, endpoint: Endpoint): Promise<string> {
    // A server lists little more than ids, so what else is known of a model stays.
    const known = this.#known(endpoint.baseUrl);
    const byId = new Map(known?.models.map((model) => [model.id, { ...model }]));
    // A window that the user has just typed is newer than any that the server once reported.
    if (endpoint.contextWindow !== known?.contextWindow) for (const model of byId.values()) delete model.contextWindow;
    const models = endpoint.models.map((model) => ({ ...byId.get(model.id), ...model }));
    await endpoints.set({ ...endpoint, models });
    const found = this.t('endpoints.found', { name: endpoint.name, count: models.length });
    const isAssumed = !endpoint.contextWindow && models.some(({ contextWindow }) => !contextWindow);
    return isAssumed ? `${found} ${this.t('endpoints.assumed', { tokens: assumedWindow(endpoint) })}` : found;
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
    const windows = modelsOf(endpoint).map(({ contextWindow = 0 }) => contextWindow);
    const extremes = new Set([Math.min(...windows), Math.max(...windows)]);
    const tokens = [...extremes].map((window) => this.env.locale.number(window)).join('–');
    return html`
      <li>
        <span class="names">
          <bdi class="truncate">${name}</bdi>
          <bdi class="meta truncate">${baseUrl}</bdi>
          ${models.length > 0 ? html`<span class="meta">${this.t('endpoints.tokens', { tokens })}</span>` : nothing}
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
        <label>
          ${t('endpoints.window')}
          <input
            class="field"
            name="window"
            type="number"
            min=${SMALLEST_WINDOW}
            placeholder=${t('endpoints.windowHint')}
          />
        </label>
        ${rememberField(this.env)}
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
