import { html, nothing } from 'lit';
import { TriangleAlert, X } from 'lucide';
import { icon, iconButton } from '../../base/icon.js';
import { artifactStrings } from '../../../i18n/en/artifacts.js';
import { commonStrings } from '../../../i18n/en/common.js';
import { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Locale, Translate } from '../../../i18n/locale.js';
import type { Exploration } from '../exploration.js';
import { problemNotice } from '../problems.js';
import { progressBar } from './progress-bar.js';

const strings = { ...artifactStrings, ...commonStrings, ...explorerStrings };

const warning = (text: string) => html`<div class="notice warning">${icon(TriangleAlert)}<span>${text}</span></div>`;

/** Whatever keeps the rows on show from being all that was asked for. */
export function notices(exploration: Exploration, locale: Locale): unknown {
  const t: Translate<typeof strings> = (key, values) => locale.translate(strings, key, values);
  const { artifact, rows, failure, progress, announcedRows, totalRows = 0 } = exploration;
  if (!rows) return nothing;
  const dismiss = iconButton(X, t('common.dismiss'), () => exploration.dismissFailure());

  function loading({ receivedBytes, sizeBytes }: NonNullable<typeof progress>) {
    const received = locale.size(receivedBytes);
    return progressBar({
      label: t('explorer.loadingFile'),
      fraction: sizeBytes ? receivedBytes / sizeBytes : undefined,
      detail: sizeBytes ? t('artifacts.progress', { received, total: locale.size(sizeBytes) }) : received,
      cancelLabel: t('common.cancel'),
      onCancel: () => exploration.cancelLoading(),
    });
  }

  return [
    artifact.truncated ? warning(t('artifacts.cut')) : nothing,
    announcedRows === undefined
      ? nothing
      : warning(t('explorer.otherTotal', { found: totalRows, announced: announcedRows })),
    rows.failure ? problemNotice(rows.failure.error, locale, () => rows.retry()) : nothing,
    failure ? problemNotice(failure.error, locale, () => exploration.retry(), dismiss) : nothing,
    progress ? loading(progress) : nothing,
  ];
}
