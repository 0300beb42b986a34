// Takes the reader to a message. It loads with the first such request.
import { css } from 'lit';
import type { Row } from '../../../chat/row.js';
import { adoptStyles } from '../../base/adopt-styles.js';
import type { MessageList } from './message-list.js';

const HIGHLIGHT_MS = 2500;

const highlightStyles = css`
  agent-message[data-highlighted] {
    background: var(--_tint);
    box-shadow: inset 0 0 0 1px var(--_accent);
  }
`;

/** Scrolls to a row, on to what `selector` picks inside it, and gives the row the focus. */
export async function showRow(list: MessageList, row: Row, selector: string): Promise<void> {
  if (!list.chat?.transcript.rows.includes(row)) return;
  list.revision++;
  if (!list.rows) await list.updateComplete;
  await list.rows?.scrollTo(row);
  const element = list.elementOf(row);
  await element?.whenWhole();
  const target = element?.querySelector(selector)?.getBoundingClientRect();
  const view = list.scroller?.getBoundingClientRect();
  if (target && view && target.bottom > view.bottom) {
    list.rows?.scrollBy(target.top - view.top - Math.max(0, (view.height - target.height) / 2));
  }
  element?.focus({ preventScroll: true });
}

/** Shows an entry, also one that is folded away or still on the server, and highlights it for a moment. */
export async function showEntry(list: MessageList, entryId: string): Promise<void> {
  const { chat } = list;
  const history = chat?.conversation.server?.history;
  if (history && !chat.transcript.locate(entryId)) {
    await history.loadThrough(entryId).catch((error: unknown) => (chat.conversation.problem = error));
    await list.updateComplete;
  }
  const found = list.chat?.transcript.locate(entryId);
  if (!found) return;
  const { row, step } = found;
  list.chat?.reveal(row, step < 0 ? [] : [`step ${step}`]);
  adoptStyles(list.renderRoot, highlightStyles);
  list.highlighted = row;
  await showRow(list, row, `[data-step="${step}"]`);
  setTimeout(() => {
    if (list.highlighted === row) list.highlighted = undefined;
  }, HIGHLIGHT_MS);
}
