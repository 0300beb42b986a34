import type { Chat } from '../../../chat/chat.js';
import { blocksOf, isAssistant, isUser, textOf } from '../../../chat/messages.js';
import type { Row } from '../../../chat/row.js';
import { foldQuery, foldText } from '../../../shared/fold-text.js';
import type { MessageList } from '../list/message-list.js';
import { sectionsOf, type Section } from './sections.js';

export interface Match {
  row: Row;
  section: Section;
  /** Which of the section's matches this is. */
  ordinal: number;
}

/** Counting stops here: nobody steps through more, and a single letter would match millions of times. */
export const MAX_MATCHES = 10_000;
const SLICE_MS = 12;

const NOT_A_LETTER = /[^\p{L}\p{N}]+/gu;
/** Entities, tags, link targets and terminal colours put letters inside a word that do not show. */
const HIDES_LETTERS = /&#?\w+;|<\/|\]\(|\[\^|\[[\d;]*m/;

function stringsIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [String(value)];
  return Object.entries(value).flatMap(([key, inner]) => [key, ...stringsIn(inner)]);
}

/** The letters and digits that all of a row's words come from, or `undefined` if that cannot be told. */
function lettersOf(chat: Chat, row: Row): string | undefined {
  const { message } = row.entry;
  if (!isUser(message) && (!isAssistant(message) || message.stopReason === 'error')) return undefined;
  const blocks = blocksOf(message).flatMap((block) => (block.type === 'image' ? [] : stringsIn(block)));
  const steps = chat
    .toolSteps(row)
    .flatMap(({ call, output = {} }) => [chat.toolLabel(call), textOf(output), ...stringsIn(output.details)]);
  const source = [...blocks, ...steps].join('\n');
  return HIDES_LETTERS.test(source) ? undefined : foldText(source).replace(NOT_A_LETTER, '');
}

/** Searches the chat of one list. Rows are drawn to be read, which is slow, so only those that may match are. */
export class Search {
  readonly #list: MessageList;
  #known = new WeakMap<Row, { letters?: string; sections?: Section[] }>();

  constructor(list: MessageList) {
    this.#list = list;
  }

  /** For when finished rows may have changed. */
  forget(): void {
    this.#known = new WeakMap();
  }

  /** The matches in order. Past the limit, those nearest the end of the chat are kept. */
  async run(query: string, signal: AbortSignal, onSlow: () => void): Promise<Match[]> {
    const { chat } = this.#list;
    const wanted = foldQuery(query);
    if (!chat || !wanted) return [];
    const words = wanted.split(NOT_A_LETTER);
    const matches: Match[] = [];
    let pauseAt = performance.now() + SLICE_MS;
    for (const row of chat.transcript.allRows.toReversed()) {
      if (performance.now() > pauseAt) {
        onSlow();
        await new Promise((resolve) => setTimeout(resolve));
        pauseAt = performance.now() + SLICE_MS;
      }
      if (signal.aborted || matches.length === MAX_MATCHES) break;
      const known = this.#known.get(row) ?? { letters: lettersOf(chat, row) };
      // These may still gain text or tool results.
      if (row !== chat.activeRow && row !== chat.transcript.lastTurn) this.#known.set(row, known);
      if (!words.every((word) => known.letters?.includes(word) ?? true)) continue;
      known.sections ??= await sectionsOf(this.#list, row);
      for (const section of known.sections.toReversed()) {
        let count = section.folded.split(wanted, MAX_MATCHES - matches.length + 1).length - 1;
        while (count > 0) matches.push({ row, section, ordinal: --count });
      }
    }
    return matches.reverse();
  }
}
