// A key that the user types is kept for the tab alone, unless the database is theirs or they ask for more.
import { html, nothing } from 'lit';
import type { AgentStorage } from '../../storage/index.js';
import { settingsStrings } from '../../i18n/en/settings.js';
import type { Environment } from '../base/environment.js';

/** A checkbox named `remember`, where there is a choice. */
export const rememberField = ({ options, locale }: Environment): unknown =>
  (options.storage?.isShared ?? true)
    ? html`
        <label class="switch">
          <input type="checkbox" name="remember" />${locale.translate(settingsStrings, 'keys.remember')}
        </label>
      `
    : nothing;

/** `remember` is that checkbox's value. */
export async function keepKey({ keys, isShared }: AgentStorage, provider: string, key: string, remember: string) {
  if (remember || !isShared) await keys.set(provider, key);
  else keys.setForTab(provider, key);
}
