// What a viewer shows in place of a file, or above it.
import { html, nothing, type TemplateResult } from 'lit';
import { File as FileIcon, FileWarning, LoaderCircle, TriangleAlert } from 'lucide';
import { failureOf } from '../../artifacts/source/source.js';
import { artifactStrings } from '../../i18n/en/artifacts.js';
import { commonStrings } from '../../i18n/en/common.js';
import { viewerStrings } from '../../i18n/en/viewers.js';
import type { Locale } from '../../i18n/locale.js';
import { icon } from '../base/icon.js';
import { ViewerProblem } from './problem.js';

export const loadingState = (locale: Locale, share?: number): TemplateResult => html`
  <div class="empty loading" role="status">
    ${icon(LoaderCircle, 'spin')} ${locale.translate(commonStrings, 'common.loading')}
    ${share ? html`<progress aria-hidden="true" value=${share}></progress>` : nothing}
  </div>
`;

export const warning = (text: string, detail?: string): TemplateResult => html`
  <div class="notice warning" role="status">
    ${icon(TriangleAlert)}
    <span>${text}${detail ? html` <span class="detail" lang="en">${detail}</span>` : nothing}</span>
  </div>
`;

/** Words for a viewer's problem, or for the failure of a source. */
export function explain(error: unknown, locale: Locale): string {
  if (!(error instanceof ViewerProblem))
    return locale.translate(artifactStrings, `artifacts.error.${failureOf(error)}`);
  const limit = locale.size(error.particulars.limit ?? 0);
  return locale.translate(viewerStrings, `viewers.problem.${error.reason}`, { limit });
}

export const mayPass = (error: unknown): boolean =>
  error instanceof ViewerProblem ? error.reason === 'no-viewer' : failureOf(error) !== 'gone';

interface Card {
  fileName: string;
  sizeBytes?: number;
  error: unknown;
  actions: unknown;
}

/** A file that is not shown: what it is, why, and what can be done with it. */
export function fileCard({ fileName, sizeBytes, error, actions }: Card, locale: Locale): TemplateResult {
  const isSound = error instanceof ViewerProblem && ['unsupported', 'too-large'].includes(error.reason);
  return html`
    <div class="empty card">
      ${icon(isSound ? FileIcon : FileWarning)}
      <strong>${fileName}</strong>
      ${sizeBytes === undefined ? nothing : html`<span class="meta">${locale.size(sizeBytes)}</span>`}
      <p role="status">${explain(error, locale)}</p>
      <div class="actions">${actions}</div>
    </div>
  `;
}
