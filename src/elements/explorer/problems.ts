import { html, nothing } from 'lit';
import { CircleAlert } from 'lucide';
import { isLasting } from '../../artifacts/source/failures.js';
import { failureOf } from '../../artifacts/source/source.js';
import { ExplorerError, MAX_FILE_BYTES } from '../../tables/engine/protocol.js';
import { icon } from '../base/icon.js';
import { artifactStrings } from '../../i18n/en/artifacts.js';
import { commonStrings } from '../../i18n/en/common.js';
import { explorerStrings } from '../../i18n/en/explorer.js';
import type { Locale } from '../../i18n/locale.js';

export const wasCancelled = (error: unknown): boolean => error instanceof DOMException && error.name === 'AbortError';

/** Whether the file itself is the cause, so that another try would end the same way. */
export const isFinal = (error: unknown): boolean => error instanceof ExplorerError && error.reason !== 'worker';

function describe(error: unknown, locale: Locale): string {
  if (wasCancelled(error)) return locale.translate(explorerStrings, 'explorer.error.cancelled');
  if (!(error instanceof ExplorerError))
    return locale.translate(artifactStrings, `artifacts.error.${failureOf(error)}`);
  const values = { row: error.row, size: locale.size(MAX_FILE_BYTES) };
  return locale.translate(explorerStrings, `explorer.error.${error.reason}`, values);
}

/** Says what went wrong, and offers `retry` where that can help. */
export function problemNotice(error: unknown, locale: Locale, retry: () => unknown, extra: unknown = nothing): unknown {
  const label = locale.translate(commonStrings, 'common.retry');
  return html`
    <div class="notice ${wasCancelled(error) ? '' : 'error'}">
      ${icon(CircleAlert)}<span role="alert">${describe(error, locale)}</span>
      ${isFinal(error) || isLasting(failureOf(error)) ? nothing : html`<button type="button" class="outlined" @click=${retry}>${label}</button>`}
      ${extra}
    </div>
  `;
}
