import { render } from 'lit';
import type { Row } from '../../../chat/row.js';
import type { Environment } from '../../base/environment.js';
import type { MessageList } from './message-list.js';

/**
 * Draws any row as the list would, but outside the page, so that its text can be read. Nothing in it connects:
 * no card loads its file, no image is fetched and no renderer is mounted.
 */
export function drawApart(list: MessageList, row: Row, env: Environment): HTMLElement {
  const options = { ...env.options, noMessageActions: true, imageHosts: [] };
  const container = document.createElement('div');
  const template = list.renderRoot.querySelector('agent-message')?.templateFor(row, { ...env, options });
  render(template, container, { isConnected: false });
  return container;
}
