import { html, nothing } from 'lit';
import { ChevronRight } from 'lucide';
import { summaryOf } from '../../../chat/turn-summary.js';
import type { Turn } from '../../../chat/turn.js';
import { icon } from '../../base/icon.js';
import { durationText } from './duration.js';
import type { RowView } from './row-view.js';
import { stepWords } from './steps/words.js';

/** The line that a turn's steps fold into, above its first reply. */
export function turnLine(view: RowView, turn: Turn): unknown {
  const t = stepWords(view);
  const { durationMs, ...outcomes } = summaryOf(turn);
  const ran = t('turn.ran', { count: turn.steps });
  const note = (outcome: keyof typeof outcomes) =>
    outcomes[outcome] > 0
      ? html`<span class="outcome">${t(`turn.${outcome}`, { count: outcomes[outcome] })}</span>`
      : nothing;
  return html`
    <button class="disclosure turn-line" part="steps" aria-expanded=${!turn.folded} @click=${view.toggleTurn}>
      <span>${durationMs < 1000 ? ran : t('turn.took', { ran, duration: durationText(view, durationMs) })}</span>
      ${note('failed')} ${note('denied')} ${icon(ChevronRight, 'chevron')}
    </button>
  `;
}
