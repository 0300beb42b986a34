// The steps of a reply, a line each. It loads with the first of them.
import { html, nothing } from 'lit';
import { Check, CircleDashed, CircleSlash, LoaderCircle, ShieldQuestionMark, X, type IconNode } from 'lucide';
import type { Subagent, ThinkingBlock } from '../../../chat/messages.js';
import { userAnswerOf } from '../../../chat/questions/user-answer.js';
import type { ToolStatus, ToolStep } from '../../../chat/tool-steps.js';
import { icon } from '../../base/icon.js';
import { customContent } from '../../base/custom-content.js';
import { disclosure, prose, type RowView } from './row-view.js';
import { approval, questionForm } from './steps/asking.js';
import { errorLineOf, HINT_LENGTH, hintOf, type Hint } from './steps/hint.js';
import { stepCards, toolImages } from './steps/results.js';
import { stepWords } from './steps/words.js';

export { Folding } from './folding.js';
export { turnResults } from './steps/results.js';
export { styles } from './steps/styles.js';
export { turnLine } from './turn-line.js';

const ICONS: Record<ToolStatus, IconNode> = {
  preparing: CircleDashed,
  waiting: CircleDashed,
  approval: ShieldQuestionMark,
  running: LoaderCircle,
  done: Check,
  failed: X,
  interrupted: CircleSlash,
};

const loadBody = () => import('./steps/body.js');

/** The tick says "Done" well enough to those who see it. */
const stepHeading = (status: ToolStatus, name: string, { text, fileName }: Hint, state: string) => html`
  ${icon(ICONS[status], status === 'running' ? 'status spin' : 'status')}
  <span class="name truncate">${name}</span>
  <span class="hint meta" dir="auto"
    ><span class="truncate">${text}</span
    >${fileName ? html`<span class="file-name truncate">${fileName}</span>` : nothing}</span
  >
  <span class="state meta ${status === 'done' ? 'visually-hidden' : ''}">${state}</span>
`;

function stateOf(view: RowView, { status, reached, question, stopped }: ToolStep): string {
  const t = stepWords(view);
  if (stopped) return t('tool.stopped');
  const cutOffAt = question ? 'question' : reached;
  return t(cutOffAt && status === 'interrupted' ? `tool.interrupted.${cutOffAt}` : `tool.${status}`);
}

/** What stays in view under a step's line: why it failed, or what the user answered. */
function outcome(step: ToolStep, isOpen: boolean): unknown {
  if (step.status === 'failed' && !isOpen)
    return html`<div class="cause meta" dir="auto" data-unsearched>${errorLineOf(step)}</div>`;
  const answer = userAnswerOf(step.output);
  return answer ? html`<div class="disclosed answer" dir="auto" .textContent=${answer}></div>` : nothing;
}

export function defaultStep(view: RowView, step: ToolStep, position: number): unknown {
  const { row, chat } = view;
  const { call, status, output, question } = step;
  const isAsking = status === 'approval';
  if (isAsking && question && !question.showsCall && !view.env.options.readOnly) return questionForm(view, step);
  const section = `tool ${position}`;
  const label = chat.toolLabel(call);
  const name = call.subagent?.name ? `${call.subagent.name} › ${label}` : label;
  const heading = stepHeading(status, name, isAsking ? { text: '' } : hintOf(step), stateOf(view, step));
  const body = () => {
    const shown = view.part(loadBody)?.stepBody(view, section, step);
    // The buttons wait for the arguments that they are about.
    return [shown, shown && isAsking ? approval(view, step) : nothing];
  };
  return [
    disclosure(view, section, heading, body, isAsking),
    outcome(step, row.expanded.has(section)),
    row.turn?.folded ? nothing : toolImages(view, output),
  ];
}

/** What a sub-agent has said, folded like a tool call. */
export function subagentStep(view: RowView, section: string, { thinking }: ThinkingBlock, subagent: Subagent): unknown {
  const t = stepWords(view);
  const { name, description, outcome, error } = subagent;
  const status = outcome ?? (view.row === view.chat.activeRow ? 'running' : 'interrupted');
  const hint = error ?? description ?? thinking.slice(0, HINT_LENGTH);
  const heading = stepHeading(status, name || t('chat.subagent'), { text: hint }, t(`tool.${status}`));
  const body = () => prose(view, thinking || hint, { streaming: status === 'running' });
  return html`<div class="tool" part="subagent" data-status=${status}>
    ${disclosure(view, section, heading, body)}
  </div>`;
}

export function toolStep(view: RowView, step: ToolStep, position: number): unknown {
  const { call, status, output } = step;
  const folded = view.row.turn?.folded;
  const renderers = view.env.options.toolRenderers ?? {};
  // The name comes from the model, and no renderer may stand in for the question of approval.
  const renderer = Object.hasOwn(renderers, call.name) && status !== 'approval' && renderers[call.name];
  // A step that its renderer leaves to us folds away like any other.
  const fallback = () => (folded && !userAnswerOf(output) ? nothing : defaultStep(view, step, position));
  // Arguments grow in place, and a result is swapped for an equal copy, so neither's identity says what has changed.
  const progress = status === 'preparing' ? {} : status === 'running' && output;
  const changes = [step.callId, status, progress, view.chat.refreshes];
  return html`
    <div class="tool" part="tool" data-status=${status} data-step=${position}>
      ${renderer ? customContent(view.env, { renderer, input: step, changes, fallback }) : fallback()}
      ${folded || status === 'running' ? nothing : stepCards(view, output)}
    </div>
  `;
}

/** Opens `section`, which holds the next of a reply's `count` steps that are not drawn yet. */
export const moreSteps = (view: RowView, section: string, count: number): unknown => html`
  <button class="link" @click=${() => view.toggle(section)}>${stepWords(view)('tool.showMore', { count })}</button>
`;
