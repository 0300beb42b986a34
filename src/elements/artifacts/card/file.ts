// What a card and a row of the panel both show of a file.

import { css, html, nothing, type TemplateResult } from 'lit';
import { extensionOf } from '../../../artifacts/extensions.js';
import { isChart, isTable } from '../../../artifacts/media-type.js';
import type { ArtifactReference } from '../../../artifacts/reference.js';
import type { Chat } from '../../../chat/chat.js';
import type { AgentElement } from '../../base/element.js';
import type { Environment } from '../../base/environment.js';
import { reportFailure } from '../../base/report-failure.js';
import { artifactStrings } from '../../../i18n/en/artifacts.js';
import { Catalogue } from '../catalogue.js';
import { nameOf, titleOf } from '../labels.js';
import { loadViewOf, openArtifact, opensBeside } from '../open.js';

export const fileStyles = css`
  :host {
    --_tile: calc(var(--_space) * 9);
  }

  .tile {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--_tile);
    height: var(--_tile);
    border-radius: var(--_radius);
    background: var(--_tint);
    color: var(--_accent-text);
    font-size: 1.1em;
  }

  .name {
    font-weight: 500;
  }
`;

/** The title that the panel gives it, which takes the call that made it. */
export function titleIn(chat: Chat | undefined, artifact: ArtifactReference): string {
  const version = chat && Catalogue.of(chat).versionOf(artifact);
  return version ? titleOf(version) : nameOf(artifact);
}

/** Such as "38,263 rows · 2.8 MB" or "PDF · 80 kB", leaving out what the reference does not say. */
export function factsOf({ locale }: Environment, artifact: ArtifactReference, ...more: string[]): string {
  const { totalRows: count, sizeBytes, fileName } = artifact;
  const extension = isTable(artifact) ? 'csv' : extensionOf(fileName);
  const kind = isChart(artifact) ? locale.translate(artifactStrings, 'artifacts.chart') : extension.toUpperCase();
  const what = count === undefined ? kind : locale.translate(artifactStrings, 'artifacts.rows', { count });
  return [what, sizeBytes !== undefined && locale.size(sizeBytes), ...more].filter(Boolean).join(' · ');
}

export const describeFile = (...about: Parameters<typeof factsOf>): TemplateResult =>
  html`<span class="meta truncate"><bdi>${factsOf(...about)}</bdi></span>`;

export const preview = ({ env }: AgentElement, artifact: ArtifactReference): void =>
  reportFailure(env.chat, openArtifact(env, artifact));

export function previewButton(
  host: AgentElement,
  artifact: ArtifactReference,
  className: string,
  content: unknown,
  name = nameOf(artifact),
): TemplateResult {
  const label = host.env.locale.translate(artifactStrings, 'artifacts.previewFile', { name });
  // While the pointer is still on its way. Where it opens depends on the room, so that is looked up only now.
  const prepare = ({ currentTarget }: Event) => {
    (currentTarget as Element).ariaHasPopup = opensBeside(host.env, artifact) ? null : 'dialog';
    void Promise.allSettled([loadViewOf(artifact), import('../../../artifacts/source/http-client.js')]);
  };
  return html`
    <button
      type="button"
      class=${className}
      title=${label}
      aria-label=${label}
      aria-haspopup=${isTable(artifact) ? 'dialog' : nothing}
      @pointerenter=${prepare}
      @focus=${prepare}
      @click=${() => preview(host, artifact)}
    >
      ${content}
    </button>
  `;
}
