// A step that waits for a person.
import { html, nothing } from 'lit';
import type { Decision } from '../../../../chat/approvals.js';
import type { ToolStep } from '../../../../chat/tool-steps.js';
import { lazily } from '../../../base/lazily.js';
import type { RowView } from '../row-view.js';
import { stepWords } from './words.js';

export function questionForm({ chat, row }: RowView, { callId, question }: ToolStep): unknown {
  row.forms ??= new Map();
  if (!row.forms.has(callId)) row.forms.set(callId, new Map());
  return html`
    ${lazily(chat, () => import('../../question/question-form.js'))}
    <agent-question
      part="question"
      data-unsearched
      .question=${question}
      .inputs=${row.forms.get(callId)}
      .onAnswer=${(answer: unknown) => chat.conversation.answer(callId, answer)}
    ></agent-question>
  `;
}

export function approval(view: RowView, step: ToolStep): unknown {
  if (view.env.options.readOnly) return nothing;
  if (step.question) return questionForm(view, step);
  const { chat } = view;
  const t = stepWords(view);
  const decide = (decision: Decision) => (event: MouseEvent) => {
    // The second half of a double click would answer the next question, unread.
    if (event.detail <= 1) chat.conversation.answer(step.callId, decision);
  };
  return html`
    <div class="buttons">
      <button class="primary" @click=${decide('approve')}>${t('tool.approve')}</button>
      <button class="outlined" @click=${decide('deny')}>${t('tool.deny')}</button>
      <button class="outlined" @click=${decide('always')}>${t('tool.always')}</button>
    </div>
  `;
}
