import { html, nothing } from 'lit';
import { Copy, Maximize2 } from 'lucide';
import type { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Translate } from '../../../i18n/locale.js';
import { iconButton } from '../../base/icon.js';
import type { RowCache } from '../grid/row-cache.js';

interface GridControls {
  t: Translate<typeof explorerStrings>;
  rows: RowCache;
  onCopy: () => unknown;
  onShowCell: () => unknown;
  /** `row` counts from 0. */
  onGoTo: (row: number) => unknown;
}

export function gridControls({ t, rows, onCopy, onShowCell, onGoTo }: GridControls): unknown {
  const disabled = rows.length === 0;
  const goToRow = (event: SubmitEvent) => {
    event.preventDefault();
    onGoTo(Number(new FormData(event.target as HTMLFormElement).get('row')) - 1);
  };
  return html`
    <div class="grid-controls">
      ${iconButton(Copy, t('explorer.copy'), onCopy, { disabled })}
      ${iconButton(Maximize2, t('explorer.showCell'), onShowCell, { disabled })}
      <form @submit=${goToRow}>
        <input
          name="row"
          type="number"
          class="field"
          min="1"
          max=${rows.total ?? nothing}
          required
          enterkeyhint="go"
          aria-label=${t('explorer.goToRow')}
          placeholder=${t('explorer.goToRow')}
          ?disabled=${disabled}
        />
      </form>
    </div>
  `;
}
