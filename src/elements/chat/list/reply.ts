import { html, nothing } from 'lit';
import { Brain } from 'lucide';
import { toolCallsOf, type AssistantMessage, type ThinkingBlock } from '../../../chat/messages.js';
import { shownBlocksOf } from '../../../chat/thinking-tags.js';
import { icon } from '../../base/icon.js';
import { sourceList } from './cited.js';
import { durationText } from './duration.js';
import { ending } from './ending.js';
import { disclosure, prose, type RowView } from './row-view.js';

/** How many of one reply's tool calls are drawn at first, and how many more on each request. */
const STEPS_AT_ONCE = 40;

export const loadTimeline = () => import('./tool-timeline.js');

/** Keeps a step's line free until its code has loaded. */
const stepPlaceholder = html`<div class="placeholder"></div>`;

function thinking(view: RowView, section: string, block: ThinkingBlock, streaming: boolean): unknown {
  const { t } = view;
  const { durationMs } = block;
  const finished = durationMs ? t('chat.thoughtFor', { duration: durationText(view, durationMs) }) : t('chat.thought');
  const heading = html`${icon(Brain)}${streaming ? t('chat.thinking') : finished}`;
  const body = () => prose(view, block.thinking, { streaming });
  return html`<div class="thinking" part="thinking">${disclosure(view, section, heading, body)}</div>`;
}

/** The blocks of an assistant message that are in sight, in order. */
function blocks(view: RowView, message: AssistantMessage): unknown {
  const { row, chat } = view;
  const { turn } = row;
  const folded = turn?.folded ?? false;
  const showsText = turn?.showsText(row) ?? true;
  const isRemark = turn?.condensed && !turn.isAnswer(row);
  const steps = chat.toolSteps(row);
  let limit = STEPS_AT_ONCE;
  while (row.expanded.has(`steps ${limit}`)) limit += STEPS_AT_ONCE;
  const firstQuestion = steps.findIndex(({ status }) => status === 'approval');
  let position = -1;

  const content = shownBlocksOf(message, row.streaming);
  const drawn = content.map((block, index) => {
    const streaming = row.streaming && index === content.length - 1;
    const section = `block ${index}`;
    if (block.type === 'toolCall') {
      const step = steps[++position];
      const wanted = position < limit || position === firstQuestion || row.expanded.has(`step ${position}`);
      if (!step || !wanted || turn?.showsStep(row, position, block.name, chat.transcript.shownTools) === false)
        return nothing;
      return view.part(loadTimeline)?.toolStep(view, step, position) ?? stepPlaceholder;
    }
    if (block.type === 'text') {
      return block.text && showsText
        ? html`<div class=${isRemark ? 'aside' : ''} data-section=${section}>
            ${prose(view, block.text, { streaming })}
          </div>`
        : nothing;
    }
    if (block.type !== 'thinking' || folded) return nothing;
    if (block.subagent)
      return view.part(loadTimeline)?.subagentStep(view, section, block, block.subagent) ?? stepPlaceholder;
    return block.thinking ? thinking(view, section, block, streaming) : nothing;
  });

  const undrawn = folded ? 0 : steps.length - limit;
  const more = undrawn > 0 ? view.part(loadTimeline)?.moreSteps(view, `steps ${limit}`, undrawn) : nothing;
  // Lit keeps two nodes for each item of an array, even an empty one.
  const untilLastDrawn = drawn.slice(0, drawn.findLastIndex((block) => block !== nothing) + 1);
  return html`${untilLastDrawn}${more}`;
}

/** An assistant message, then what its turn has made and how it ended, if those need showing. */
export function reply(view: RowView, message: AssistantMessage): unknown {
  const { row } = view;
  const { turn } = row;
  const hasLine = turn?.first === row && turn.condensed;
  const line = hasLine ? (view.part(loadTimeline)?.turnLine(view, turn) ?? stepPlaceholder) : nothing;
  const results = turn?.folded && turn.last === row ? view.part(loadTimeline)?.turnResults(view, turn) : nothing;
  const pulse = row.streaming && toolCallsOf(message).length === 0 ? html`<div class="pulse"></div>` : nothing;
  return html`${line}${blocks(view, message)}${sourceList(view)}${results}${row.streaming ? pulse : ending(view, message)}`;
}
