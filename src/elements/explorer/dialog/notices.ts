import { html, nothing } from 'lit';
import { Sigma, TriangleAlert, X } from 'lucide';
import { icon, iconButton } from '../../base/icon.js';
import { artifactStrings } from '../../../i18n/en/artifacts.js';
import { commonStrings } from '../../../i18n/en/common.js';
import { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Locale, Translate } from '../../../i18n/locale.js';
import { omitsTotal } from '../../../tables/engine/protocol.js';
import type { ColumnFormat } from '../../../tables/types/column-type.js';
import { yearsUpTo } from '../../../tables/types/dates.js';
import type { ExplorerState } from '../explorer-state.js';
import { problemNotice } from '../problems.js';
import { describeFormat } from '../type-names.js';
import { progressBar } from './progress-bar.js';

const strings = { ...artifactStrings, ...commonStrings, ...explorerStrings };

const warning = (text: string) => html`<div class="notice warning">${icon(TriangleAlert)}<span>${text}</span></div>`;

/** Asks about a column that can be read in two ways, first those that the reader is working with. */
function question(explorer: ExplorerState, t: Translate<typeof explorerStrings>, inspected?: number): unknown {
  const { readings, wanted, columns } = explorer;
  const inUse = [inspected, wanted.sort?.column, ...wanted.filters.map(({ column }) => column)];
  const column = [...inUse, ...(inspected === undefined ? readings.keys() : [])].find(
    (index) => index !== undefined && readings[index]?.doubt && !wanted.formats?.[index],
  );
  const { format, doubt } = (column !== undefined && readings[column]) || {};
  if (column === undefined || !format || !doubt) return nothing;
  const values = { name: columns[column] ?? '', value: doubt.example, type: describeFormat(format, t) };
  const asksForOrder = doubt.formats.some(({ order }) => order !== format.order);
  const labelOf = (choice: ColumnFormat) =>
    choice.lastYear && !asksForOrder ? yearsUpTo(choice.lastYear) : describeFormat(choice, t);
  return html`
    <div class="notice warning question">
      ${icon(TriangleAlert)}<span role="alert">${t('explorer.twoWays', values)}</span>
      ${doubt.formats.map(
        (choice) => html`
          <button type="button" class="outlined" @click=${() => explorer.readAs(column, choice)}>
            ${labelOf(choice)}
          </button>
        `,
      )}
    </div>
  `;
}

/** Says whether figures count a row that seems to be a total, and offers the opposite. */
function totalNotice(explorer: ExplorerState, t: Translate<typeof explorerStrings>): unknown {
  const { totalRow, wanted } = explorer;
  if (!totalRow) return nothing;
  const isLeftOut = omitsTotal(wanted, totalRow);
  const values = { row: totalRow.row + 1, value: totalRow.summary };
  return html`
    <div class="notice question ${wanted.countsTotal === undefined ? 'warning' : ''}">
      ${icon(Sigma)}<span role="alert"
        >${t(isLeftOut ? 'explorer.totalLeftOut' : 'explorer.totalCounted', values)}</span
      >
      <button type="button" class="outlined" @click=${() => explorer.ask({ countsTotal: isLeftOut })}>
        ${t(isLeftOut ? 'explorer.countTotal' : 'explorer.leaveTotalOut')}
      </button>
    </div>
  `;
}

/** Whatever keeps the rows on show from being all that was asked for. */
export function notices(explorer: ExplorerState, locale: Locale, inspected?: number): unknown {
  const t: Translate<typeof strings> = (key, values) => locale.translate(strings, key, values);
  const { artifact, rows, failure, progress, announcedRows, totalRows = 0 } = explorer;
  if (!rows) return nothing;
  const dismiss = iconButton(X, t('common.dismiss'), () => explorer.dismissFailure());

  function loading({ receivedBytes, sizeBytes }: NonNullable<typeof progress>) {
    const received = locale.size(receivedBytes);
    return progressBar({
      label: t('explorer.loadingFile'),
      fraction: sizeBytes ? receivedBytes / sizeBytes : undefined,
      detail: sizeBytes ? t('artifacts.progress', { received, total: locale.size(sizeBytes) }) : received,
      cancelLabel: t('common.cancel'),
      onCancel: () => explorer.cancelLoading(),
    });
  }

  return [
    artifact.truncated ? warning(t('artifacts.cut')) : nothing,
    announcedRows === undefined
      ? nothing
      : warning(t('explorer.otherTotal', { found: totalRows, announced: announcedRows })),
    question(explorer, t, inspected),
    totalNotice(explorer, t),
    rows.failure ? problemNotice(rows.failure.error, locale, () => rows.retry()) : nothing,
    failure ? problemNotice(failure.error, locale, () => explorer.retry(), dismiss) : nothing,
    progress ? loading(progress) : nothing,
  ];
}
