import { html, nothing } from 'lit';
import { Pencil, RefreshCw } from 'lucide';
import { toDraft } from '../../../chat/draft.js';
import { isAssistant, toolCallsOf, type AssistantMessage, type UserMessage } from '../../../chat/messages.js';
import { turnText } from '../../../chat/turn.js';
import { iconButton, loadReplacing } from '../../base/icon.js';
import { lazily } from '../../base/lazily.js';
import { reportFailure } from '../../base/report-failure.js';
import type { MessageAction } from '../../base/options.js';
import { offersRuns, type RowView } from './row-view.js';

export const loadVersions = () => import('./versions.js');

function hostButton({ row, chat, env }: RowView, action: MessageAction, text: string): unknown {
  const { id: entryId, message } = row.entry;
  const { label, icon, role = message.role } = action;
  if (role !== message.role) return nothing;
  const run = async () => await action.run({ entryId, message, text });
  const onClick = () => reportFailure(chat, run());
  if (!icon) return html`<button class="meta" @click=${onClick}>${label}</button>`;
  return html`
    <button class="icon-button" aria-label=${label} title=${label} @click=${onClick}>
      ${env.loaded(loadReplacing)?.hostIcon(icon)}
    </button>
  `;
}

const feedbackButtons = ({ row, chat }: RowView): unknown => html`
  ${lazily(chat, () => import('../feedback/reply-feedback.js'))}
  <agent-reply-feedback .row=${row}></agent-reply-feedback>
`;

/** `noMessageActions` hides only the buttons that the host has not asked for. */
function actions(view: RowView, text: string, other: unknown): unknown {
  const { noMessageActions, messageActions = [], feedback, readOnly } = view.env.options;
  const isReply = isAssistant(view.row.entry.message);
  const hasVersions = view.row.fork && !noMessageActions;
  const versions = hasVersions ? view.part(loadVersions)?.versionSwitcher(view) : nothing;
  // The buttons wait for it, since it would push them aside.
  if (hasVersions && view.env.loaded(loadVersions) === undefined) return html`<div class="actions"></div>`;
  const buttons = [
    ...(noMessageActions ? [] : [versions, text ? view.copier.button(view.env, text) : nothing, other]),
    ...(text || !isReply ? messageActions.map((action) => hostButton(view, action, text)) : []),
  ];
  // Last, so that nothing moves when its code arrives.
  const rating = text && isReply && feedback && !readOnly ? feedbackButtons(view) : undefined;
  if (buttons.length === 0 && !rating) return nothing;
  const isRated = rating !== undefined && view.chat.conversation.feedback.has(view.row.id);
  const failure =
    view.copier.state === 'copyFailed' ? html`<span class="meta">${view.t('common.copyFailed')}</span>` : nothing;
  return html`<div class="actions" part="actions" ?data-rated=${isRated}>${buttons}${rating}${failure}</div>`;
}

const canBranch = ({ chat, env }: RowView) => chat.conversation.capabilities.branch && offersRuns(env);

export function userActions(view: RowView, message: UserMessage): unknown {
  const { row, chat, t } = view;
  if (row.edit !== undefined && !view.env.options.readOnly) return nothing;
  const { text } = toDraft(message);
  const edit = iconButton(Pencil, t('chat.edit'), () => view.edit(text), { disabled: chat.running });
  return actions(view, text, canBranch(view) ? edit : nothing);
}

export function replyActions(view: RowView, message: AssistantMessage): unknown {
  const { row, chat, t, request } = view;
  const isStep = row.streaming || toolCallsOf(message).length > 0;
  if (isStep && (chat.running || !row.fork)) return nothing;
  const text = isStep ? '' : turnText(row);
  const regenerate = () => request((gate) => chat.outbox.regenerate(row.entry, gate));
  const offered = text && canBranch(view);
  const button = offered
    ? iconButton(RefreshCw, t('chat.regenerate'), regenerate, { disabled: chat.running })
    : nothing;
  return text || row.fork ? actions(view, text, button) : nothing;
}
