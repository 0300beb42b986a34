import { isAssistant, isUser } from '../../../chat/messages.js';
import type { Row } from '../../../chat/row.js';
import './message.js';
import type { AgentMessage } from './message.js';
import type { DrawnRow } from './virtual-rows.js';

/** What a list tells all of its rows. */
export interface RowSettings extends Pick<AgentMessage, 'chat' | 'revision' | 'onToggle' | 'onSwitch'> {
  highlighted?: Row;
  t: (key: 'chat.you' | 'chat.assistant') => string;
}

function createRow(): AgentMessage {
  const element = document.createElement('agent-message');
  element.part.add('message');
  element.setAttribute('role', 'article');
  element.tabIndex = -1;
  return element;
}

function updateRow(element: AgentMessage, { row, position, isAway }: DrawnRow, settings: RowSettings): void {
  const { highlighted, t, ...properties } = settings;
  const { message } = row.entry;
  Object.assign(element, properties, { row });
  Object.assign(element.dataset, { index: position, role: message.role });
  element.ariaLabel = isUser(message) ? t('chat.you') : isAssistant(message) ? t('chat.assistant') : null;
  element.toggleAttribute('data-last', position === settings.chat.transcript.rows.length - 1);
  element.toggleAttribute('data-highlighted', row === highlighted);
  element.toggleAttribute('data-away', isAway);
}

/** Makes `container` hold the rows of `window`. Lit's `repeat` may move a row that stays, which drops its focus and selection. */
export function drawRows(container: HTMLElement, window: DrawnRow[], settings: RowSettings): void {
  const wanted = new Set(window.map(({ row }) => row.id));
  for (const element of [...container.children] as AgentMessage[]) if (!wanted.has(element.row.id)) element.remove();

  window.forEach((drawn, index) => {
    const current = container.children.item(index) as AgentMessage | null;
    const element = current?.row.id === drawn.row.id ? current : createRow();
    updateRow(element, drawn, settings);
    if (element !== current) container.insertBefore(element, current);
  });
  // Only rows that have changed their order leave any behind.
  while (container.children.length > window.length) container.lastElementChild?.remove();
}
