import { html, nothing } from 'lit';
import { Eye, MessageSquareText } from 'lucide';
import { isTable } from '../../../artifacts/media-type.js';
import { artifactStrings } from '../../../i18n/en/artifacts.js';
import type { Translate } from '../../../i18n/locale.js';
import type { AgentElement } from '../../base/element.js';
import { icon, iconButton } from '../../base/icon.js';
import '../../download/artifact-download.js';
import { describeExpiry } from '../card/expiry.js';
import { describeFile, preview, previewButton } from '../card/file.js';
import type { Item } from '../catalogue.js';
import { iconOf, queryOf, timeOf, titleOf } from '../labels.js';
import { opensBeside } from '../open.js';

interface RowOptions {
  isNew: boolean;
  reveal: (entryId: string) => unknown;
}

const badge = (text: string, className = '', title?: string) =>
  html`<span class="badge ${className}" title=${title ?? nothing}>${text}</span>`;

/** One file of the list, as its latest version. */
export function row(host: AgentElement, { key, versions, latest }: Item, { isNew, reveal }: RowOptions): unknown {
  const { env } = host;
  const t: Translate<typeof artifactStrings> = (name, values) => env.locale.translate(artifactStrings, name, values);
  const { artifact, entryId, isAttached } = latest;
  const name = artifact.fileName;
  const query = queryOf(latest);
  const count = { position: versions.length, total: versions.length };

  function onClick({ target }: Event) {
    if ((target as Element).closest('button, artifact-download')) return;
    reveal(entryId);
    // A table's first rows are in its message. Nothing of a document is.
    if (!isTable(artifact) && opensBeside(env, artifact)) preview(host, artifact);
  }

  return html`
    <li part="artifact-row" data-key=${key} @click=${onClick}>
      <span class="tile">${icon(iconOf(artifact))}</span>
      <div class="line">
        <span class="name truncate" dir="auto" title=${name}>${titleOf(latest)}</span>
        ${count.total > 1 ? badge(t('artifacts.versionBadge', count), 'plain', t('artifacts.version', count)) : nothing}
        ${artifact.truncated ? badge(t('artifacts.cutBadge'), 'cut', t('artifacts.cut')) : nothing}
        ${isNew ? badge(t('artifacts.new')) : nothing}
      </div>
      ${query && html`<code class="query meta truncate" dir="auto" title=${query}>${query}</code>`}
      <div class="line actions">
        <div class="facts">
          ${describeFile(env, artifact, isAttached ? t('artifacts.attached') : '')}
          <span class="dates meta"><bdi>${timeOf(latest, env.locale)}</bdi> ${describeExpiry(env, artifact)}</span>
        </div>
        ${previewButton(host, artifact, 'icon-button', icon(Eye))}
        <artifact-download
          exportparts="download, download-status"
          variant="icon-button"
          .artifact=${artifact}
        ></artifact-download>
        ${iconButton(MessageSquareText, t('artifacts.showFileInChat', { name }), () => reveal(entryId))}
      </div>
    </li>
  `;
}
