// What a card and a row of the panel both show of a file.

import { css, html, type TemplateResult } from 'lit';
import type { ArtifactReference } from '../../../artifacts/reference.js';
import type { AgentElement } from '../../base/element.js';
import type { Environment } from '../../base/environment.js';
import { loadPart } from '../../base/load-part.js';
import { artifactStrings } from '../../../i18n/en/artifacts.js';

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

/** Such as "38,263 rows · 2.8 MB", leaving out what the reference does not say. */
export function describeFile({ locale }: Environment, { totalRows, sizeBytes }: ArtifactReference): TemplateResult {
  const rows = totalRows !== undefined && locale.translate(artifactStrings, 'artifacts.rows', { count: totalRows });
  const size = sizeBytes !== undefined && locale.size(sizeBytes);
  return html`<span class="meta truncate"><bdi>${[rows, size].filter(Boolean).join(' · ') || 'CSV'}</bdi></span>`;
}

const loadDialog = () => import('../../explorer/dialog/explorer-dialog.js');

/** Fetches the code between a click and the first rows while the pointer is still on its way. */
const warmUp = () => void Promise.allSettled([loadDialog(), import('../../../artifacts/source/http-client.js')]);

async function preview(host: AgentElement, artifact: ArtifactReference): Promise<void> {
  const { chat } = host.env;
  const { openExplorer } = await loadDialog();
  if (host.isConnected && host.env.chat === chat) await openExplorer(host.env, artifact);
}

export function previewButton(
  host: AgentElement,
  artifact: ArtifactReference,
  className: string,
  content: unknown,
): TemplateResult {
  const label = host.env.locale.translate(artifactStrings, 'artifacts.previewFile', { name: artifact.fileName });
  return html`
    <button
      type="button"
      class=${className}
      title=${label}
      aria-label=${label}
      aria-haspopup="dialog"
      @pointerenter=${warmUp}
      @focus=${warmUp}
      @click=${() => loadPart(host.env.chat, preview(host, artifact))}
    >
      ${content}
    </button>
  `;
}
