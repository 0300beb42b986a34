import { html, nothing } from 'lit';
import { MessageSquarePlus } from 'lucide';
import type { artifactStrings } from '../../../i18n/en/artifacts.js';
import type { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Translate } from '../../../i18n/locale.js';
import { isFiltered } from '../../../tables/engine/protocol.js';
import { icon } from '../../base/icon.js';
import '../../download/artifact-download.js';
import type { ExplorerState } from '../explorer-state.js';
import type { JobState } from './jobs.js';

interface Footer {
  t: Translate<typeof explorerStrings & typeof artifactStrings>;
  explorer: ExplorerState;
  copying?: JobState;
  gridControls: unknown;
  onAsk?: () => void;
}

function statusOf({ t, explorer, copying }: Footer): string {
  const { rows, query, totalRows, isBusy } = explorer;
  if (!rows) return '';
  if (isBusy) return t('explorer.working');
  if (totalRows === undefined) return t('explorer.totalUnknown');
  const count = isFiltered(query)
    ? t('explorer.matches', { count: rows.length, total: totalRows })
    : t('explorer.total', { count: totalRows });
  return copying?.status === 'done' ? `${count} · ${copying.text}` : count;
}

export function footer(parts: Footer): unknown {
  const { t, explorer, gridControls, onAsk } = parts;
  const askLabel = t(isFiltered(explorer.wanted) ? 'artifacts.askRows' : 'artifacts.ask');
  const ask = html`
    <button type="button" class="ask outlined" title=${askLabel} aria-label=${askLabel} @click=${onAsk}>
      ${icon(MessageSquarePlus)}<span>${t('artifacts.ask')}</span>
    </button>
  `;
  return html`
    <div class="footer">
      <span class="meta status" role="status"><bdi>${statusOf(parts)}</bdi></span>
      ${onAsk && explorer.rows ? ask : nothing} ${gridControls}
      <artifact-download
        exportparts="download, download-status"
        variant="primary"
        label=${t('explorer.download')}
        .artifact=${explorer.artifact}
      ></artifact-download>
    </div>
  `;
}
