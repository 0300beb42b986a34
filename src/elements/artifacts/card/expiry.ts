import { css, html, nothing } from 'lit';
import type { ArtifactReference } from '../../../artifacts/reference.js';
import { artifactStrings } from '../../../i18n/en/artifacts.js';
import type { Environment } from '../../base/environment.js';

const SOON_MS = 24 * 60 * 60 * 1000;

export const expiryStyles = css`
  .expiry.soon {
    color: var(--_warning);
  }
`;

/** Such as "Expires Jan 9". From a day before, it has the time too and stands out. */
export function describeExpiry({ locale }: Environment, { expiresAt }: ArtifactReference): unknown {
  if (!expiresAt) return nothing;
  const end = new Date(expiresAt);
  const left = end.getTime() - Date.now();
  const isSoon = left > 0 && left < SOON_MS;
  const date = end.toLocaleString(locale.lang, {
    year: end.getFullYear() === new Date().getFullYear() ? undefined : 'numeric',
    month: 'short',
    day: 'numeric',
    ...(isSoon && { hour: 'numeric', minute: '2-digit' }),
  });
  return html`
    <time
      class="expiry meta ${isSoon ? 'soon' : ''}"
      datetime=${expiresAt}
      title=${end.toLocaleString(locale.lang, { dateStyle: 'full', timeStyle: 'short' })}
      >${locale.translate(artifactStrings, left > 0 ? 'artifacts.expires' : 'artifacts.expired', { date })}</time
    >
  `;
}
