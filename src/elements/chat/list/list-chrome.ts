// What the message list shows around its rows.
import { html, nothing } from 'lit';
import { Info, LoaderCircle, MessagesSquare, Unplug } from 'lucide';
import type { Chat } from '../../../chat/chat.js';
import {
  hasCustomRole,
  isAssistant,
  isBrokenOff,
  isPiNote,
  isToolResult,
  isUser,
  toolCallsOf,
} from '../../../chat/messages.js';
import type { AgentElement } from '../../base/element.js';
import type { Environment } from '../../base/environment.js';
import { gateOf } from '../../settings/gate.js';
import { icon } from '../../base/icon.js';
import type { chatStrings } from '../../../i18n/en/chat.js';
import type { Translate } from '../../../i18n/locale.js';
import { openCallsOf } from '../../../chat/tool-calls.js';
import type { Row } from '../../../chat/row.js';
import { lazily } from '../../base/lazily.js';
import { offersRuns } from './row-view.js';
import type { DrawnRow } from './virtual-rows.js';

type T = Translate<typeof chatStrings>;

const NEARLY_FULL = 0.75;
/** Earlier messages load when the reader is this close to the first loaded row. */
const ROWS_AHEAD = 10;

/** A failed request is shown by the editor. */
const ignore = () => undefined;

export function emptyState(host: AgentElement, t: T): unknown {
  const { chat, options } = host.env;
  if (!chat) {
    return html`
      <div class="empty">${icon(Unplug)}<strong>${t('chat.noSession')}</strong>${t('chat.noSessionHint')}</div>
    `;
  }
  const { rows, lastTurn } = chat.transcript;
  const isDrawn = ({ entry: { message } }: Row) => isPiNote(message) || options.messageRenderers?.[message.role];
  if (chat.conversation.server?.history.hasEarlier) return nothing;
  if (chat.running || lastTurn || rows.some(isDrawn)) return nothing;
  if (options.readOnly) return html`<div class="empty">${icon(MessagesSquare)}${t('chat.noMessages')}</div>`;
  const ask = (text: string) => () => chat.outbox.send({ text, attachments: [] }, gateOf(host)).catch(ignore);
  return html`
    <div class="empty">
      <slot name="empty">${icon(MessagesSquare)}<strong>${t('chat.emptyTitle')}</strong>${t('chat.emptyHint')}</slot>
      <div class="suggestions">
        ${options.suggestions?.map(
          (text) => html`<button part="suggestion" dir="auto" @click=${ask(text)}>${text}</button>`,
        )}
      </div>
    </div>
  `;
}

/** Says that a reply is on its way, or offers to go on with a run that was cut off, as by a closed tab. */
export function runState(host: AgentElement, chat: Chat, t: T): unknown {
  const { path, compacting, progress } = chat.conversation;
  const last = path.findLast(({ message }) => !hasCustomRole(message))?.message;
  if (chat.running) {
    const waiting = !chat.transcript.streamingRow && !isAssistant(last) && openCallsOf(path).calls.size === 0;
    const doing = progress.step ?? t(compacting ? 'chat.compacting' : 'chat.working');
    return waiting || progress.step ? html`<div class="remark">${icon(LoaderCircle, 'spin')}${doing}</div>` : nothing;
  }
  const unfinished = isUser(last) || isToolResult(last) || (last && !isBrokenOff(last) && toolCallsOf(last).length > 0);
  if (!unfinished || !offersRuns(host.env)) return nothing;
  const resume = () => chat.outbox.retry(gateOf(host)).catch(ignore);
  return html`
    <div class="remark">
      ${icon(Info)}${t('reply.unfinished')}
      <button class="outlined" @click=${resume}>${t('chat.continue')}</button>
    </div>
  `;
}

/** For a chat on the server. */
export const serverStatus = (chat: Chat, window: DrawnRow[], returnFocus: () => void): unknown => html`
  ${lazily(chat, () => import('./server-status.js'))}
  <agent-server-status
    .server=${chat.conversation.server}
    .isNearStart=${chat.transcript.rows.length < ROWS_AHEAD || (window.find(({ isAway }) => !isAway)?.position ?? Infinity) < ROWS_AHEAD}
    .returnFocus=${returnFocus}
  ></agent-server-status>
`;

function contextUse({ locale }: Environment, { transcript, conversation }: Chat, t: T): unknown {
  const { contextTokens: used } = transcript;
  const { contextWindow: size } = conversation.model;
  if (!used || !size) return nothing;
  const share = Math.min(1, used / size);
  return html`
    <span class="context" part="context" dir="auto" title=${t('chat.contextTokens', { used, size })}>
      <span class="gauge" ?data-high=${share >= NEARLY_FULL} .style=${`--_share:${share}`}></span>
      ${t('chat.context', { share: locale.number(Math.max(share, 0.01), { style: 'percent' }) })}
    </span>
  `;
}

function usage({ locale }: Environment, chat: Chat, t: T): unknown {
  const { input, output, cost } = chat.transcript.totals;
  if (input + output === 0 || chat.conversation.server?.history.hasOutline === false) return nothing;
  const dollars = { style: 'currency', currency: 'USD', maximumFractionDigits: cost < 1 ? 4 : 2 } as const;
  return html`
    <span class="usage" part="usage" dir="auto">
      ${t('chat.usage', { input, output })}${cost > 0 ? ` · ${locale.number(cost, dollars)}` : ''}
    </span>
  `;
}

const waitingNotice = (chat: Chat): unknown =>
  chat.conversation.status === 'waiting'
    ? html`${lazily(chat, () => import('./waiting-notice.js'))}<agent-waiting-notice></agent-waiting-notice>`
    : nothing;

export const footer = (env: Environment, chat: Chat, t: T): unknown =>
  html`${env.options.readOnly ? nothing : waitingNotice(chat)}
    <div class="footer meta">
      <div>${env.options.noUsage ? nothing : [contextUse(env, chat, t), usage(env, chat, t)]}</div>
    </div>`;
