import { html } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { X } from 'lucide';
import type { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Translate } from '../../../i18n/locale.js';
import type { Filter } from '../../../tables/engine/protocol.js';
import { iconButton } from '../../base/icon.js';
import { isComposing } from '../../base/keys.js';
import '../column/column-panel.js';
import type { ExplorerState } from '../explorer-state.js';

export interface InspectedColumn {
  column: number;
  /** The filter that the reader wants to change. */
  editing?: Filter;
}

export const columnPanel = (explorer: ExplorerState, { column, editing }: InspectedColumn): unknown =>
  keyed(
    column,
    html`<artifact-column
      .explorer=${explorer}
      .query=${explorer.query}
      .column=${column}
      .format=${explorer.formatOf(column)}
      .editing=${explorer.wanted.filters.find((filter) => filter === editing)}
    ></artifact-column>`,
  );

interface SidePanel {
  t: Translate<typeof explorerStrings>;
  heading?: string;
  content: unknown;
  onClose: () => void;
}

export function sidePanel({ t, heading, content, onClose }: SidePanel): unknown {
  /** Escape closes the panel before it closes the dialog. */
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || isComposing(event)) return;
    event.preventDefault();
    onClose();
  }
  return html`
    <section class="side" aria-labelledby="side-heading" tabindex="-1" @keydown=${onKeyDown}>
      <div class="side-header">
        <h3 id="side-heading" class="truncate"><bdi>${heading}</bdi></h3>
        ${iconButton(X, t('explorer.closePanel'), onClose)}
      </div>
      ${content}
    </section>
  `;
}
