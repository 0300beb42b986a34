import { css, html, nothing } from 'lit';
import { ChevronLeft, ChevronRight } from 'lucide';
import type { Entry } from '../../../chat/entry-tree.js';
import { icon } from '../../base/icon.js';
import type { MessageList } from './message-list.js';
import type { RowView } from './row-view.js';

export const styles = css`
  .versions {
    display: flex;
    align-items: center;
    color: var(--_muted);
    font-variant-numeric: tabular-nums;
  }

  [data-role='user'] .versions {
    order: 1;
  }

  .versions .icon:dir(rtl) {
    scale: -1 1;
  }

  .versions [aria-disabled='true'] {
    background: none;
    opacity: 0.4;
    cursor: default;
  }
`;

/** ‹ 2/3 › for a message that was edited or regenerated. */
export function versionSwitcher({ row, chat, t, switchTo }: RowView): unknown {
  const { fork } = row;
  const versions = fork ? chat.conversation.tree.versionsOf(fork) : [];
  if (!fork || versions.length < 2) return nothing;
  const position = versions.indexOf(fork);
  const button = (step: -1 | 1) => {
    const target = chat.running ? undefined : versions[position + step];
    const label = t(step < 0 ? 'chat.previousVersion' : 'chat.nextVersion');
    // Not `disabled`, which would drop the focus on reaching the first or last version.
    return html`
      <button
        class="icon-button"
        data-step-by=${step}
        aria-label=${label}
        title=${label}
        aria-disabled=${!target}
        @click=${() => target && switchTo(target, step)}
      >
        ${icon(step < 0 ? ChevronLeft : ChevronRight)}
      </button>
    `;
  };
  const count = { position: position + 1, total: versions.length };
  return html`
    <div class="versions" part="versions" role="group" aria-label=${t('chat.version', count)}>
      ${button(-1)}<span dir="ltr" aria-hidden="true">${count.position}/${count.total}</span>${button(1)}
    </div>
  `;
}

/** The other version is another row, so the focus moves to the same button there. */
export async function showVersion(list: MessageList, version: Entry, step: -1 | 1): Promise<void> {
  const { chat, options } = list.env;
  const loading = chat?.showVersion(version, { keep: !options.readOnly });
  if (loading) await loading;
  const row = chat?.transcript.rows.find(({ fork }) => fork?.id === version.id);
  list.touched = row;
  await list.updateComplete;
  const element = list.elementOf(row);
  await element?.updateComplete;
  element?.querySelector<HTMLElement>(`[data-step-by="${step}"]`)?.focus();
}
