import { html } from 'lit';
import type { GridRow } from '../grid/row-cache.js';
import type { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Translate } from '../../../i18n/locale.js';

/** Laying out more text than this would stall the arrow keys, so the rest waits for a click. */
const FIRST_LENGTH = 50_000;

interface CellView {
  t: Translate<typeof explorerStrings>;
  row: GridRow;
  column: number;
  isWhole: boolean;
  onShowAll: () => void;
}

export function cellView({ t, row, column, isWhole, onShowAll }: CellView): unknown {
  const text = row.cells[column] ?? '';
  const isCut = !isWhole && text.length > FIRST_LENGTH;
  return html`
    <div class="meta">${t('explorer.cell', { row: row.position + 1, count: text.length })}</div>
    <div
      class="cell-text"
      dir="auto"
      tabindex="0"
      role="group"
      aria-labelledby="side-heading"
      .textContent=${isCut ? text.slice(0, FIRST_LENGTH) : text}
    ></div>
    <button type="button" class="outlined" ?hidden=${!isCut} @click=${onShowAll}>${t('explorer.showAll')}</button>
  `;
}
