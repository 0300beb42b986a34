import { html, nothing } from 'lit';
import { Brain, CircleAlert, Info } from 'lucide';
import { blocksOf, canGoOn, errorOf, type AssistantMessage } from '../../../chat/messages.js';
import { requestKey } from '../../settings/gate.js';
import { icon } from '../../base/icon.js';
import { explainFailure } from '../../../models/failure.js';
import { disclosure, longText, prose, type RowView } from './row-view.js';
import { subagentStep, toolStep } from './tool-timeline.js';

/** How many of one reply's tool calls are drawn at first, and how many more on each request. */
const STEPS_AT_ONCE = 40;

/** Only the last message of an idle chat has one. */
const runButton = (view: RowView, label: string, action: 'retry' | 'goOn'): unknown =>
  view.isLast && !view.chat.running && !view.env.options.noMessageActions
    ? html`
        <button class="outlined" @click=${() => view.request((gate) => view.chat.outbox[action](gate))}>
          ${label}
        </button>
      `
    : nothing;

export const retryButton = (view: RowView): unknown => runButton(view, view.t('common.retry'), 'retry');

function failure(view: RowView, message: AssistantMessage): unknown {
  const { provider = '' } = message;
  const errorMessage = errorOf(message);
  const { t, env, chat } = view;
  const kind = explainFailure(errorMessage);
  const offersKey = kind === 'reply.key' && view.isLast && !chat.running && chat.conversation.capabilities.keys;
  const retryWithKey = () => view.request(async (gate) => (await requestKey(env, provider)) && chat.outbox.retry(gate));
  const saysAll = kind === 'reply.failed' && errorMessage.length <= 200;
  return html`
    <div class="notice error" part="error">
      ${icon(CircleAlert)}
      <span>${t(kind, { message: errorMessage.slice(0, 200) })}</span>
      ${offersKey ? html`<button class="outlined" @click=${retryWithKey}>${t('chat.addKey')}</button>` : nothing}
      ${retryButton(view)}
    </div>
    ${saysAll ? nothing : html`<div>${disclosure(view, 'error', t('chat.details'), () => longText(view, 'error', errorMessage))}</div>`}
  `;
}

function ending(view: RowView, message: AssistantMessage): unknown {
  const { stopReason } = message;
  if (stopReason === 'error') return failure(view, message);
  if (stopReason !== 'aborted' && stopReason !== 'length') return nothing;
  const stopped = message.interrupted ? 'reply.brokeOff' : 'reply.stopped';
  const goesOn = canGoOn(message) && view.chat.conversation.capabilities.goOn;
  return html`
    <div class="remark">
      ${icon(Info)}${view.t(stopReason === 'length' ? 'reply.length' : stopped)}
      ${goesOn ? runButton(view, view.t('chat.continue'), 'goOn') : nothing}
      ${stopReason === 'aborted' ? retryButton(view) : nothing}
    </div>
  `;
}

/** The blocks of an assistant message in order, then how it ended if that needs saying. */
export function reply(view: RowView, message: AssistantMessage): unknown {
  const { row, chat, t } = view;
  const steps = chat.toolSteps(row);
  let limit = STEPS_AT_ONCE;
  while (row.expanded.has(`steps ${limit}`)) limit += STEPS_AT_ONCE;
  const firstQuestion = steps.findIndex(({ status }) => status === 'approval');
  let position = -1;

  const content = blocksOf(message);
  const blocks = content.map((block, index) => {
    const streaming = row.streaming && index === content.length - 1;
    const section = `block ${index}`;
    if (block.type === 'toolCall') {
      const step = steps[++position];
      const wanted = position < limit || position === firstQuestion || row.expanded.has(`step ${position}`);
      return step && wanted ? toolStep(view, step, position) : nothing;
    }
    if (block.type === 'text') {
      return block.text ? html`<div data-section=${section}>${prose(view, block.text, { streaming })}</div>` : nothing;
    }
    if (block.type === 'thinking' && block.subagent) return subagentStep(view, section, block, block.subagent);
    if (block.type !== 'thinking' || !block.thinking) return nothing;
    const heading = html`${icon(Brain)}${t(streaming ? 'chat.thinking' : 'chat.thought')}`;
    const body = () => prose(view, block.thinking, { streaming });
    return html`<div class="thinking" part="thinking">${disclosure(view, section, heading, body)}</div>`;
  });

  const more = () => html`
    <button class="link" @click=${() => view.toggle(`steps ${limit}`)}>
      ${t('tool.showMore', { count: steps.length - limit })}
    </button>
  `;
  return html`${blocks}${steps.length > limit ? more() : nothing}${row.streaming ? nothing : ending(view, message)}`;
}
