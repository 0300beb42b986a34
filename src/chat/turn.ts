import { isAssistant, isBrokenOff, toolCallsOf } from './messages.js';
import { userAnswerOf } from './questions/user-answer.js';
import { answerOf } from './thinking-tags.js';
import type { Row } from './row.js';

/** A lone step is one line already, and says more than a line that counts it. */
const FEWEST_FOLDED_STEPS = 2;
/** Text of this length is no remark between steps. Models often answer first, and then draw a chart. */
const ANSWER_LENGTH = 600;

// A turn's view state is kept among the sections of its first row, so that it lasts as long as theirs.
const OPEN = 'turn';
const UNTOUCHED = 'turn as it ran';

/**
 * All that the agent did in answer to one message: a reply for each round of tool calls, and the answer.
 * Once it has ended it folds. Its first row then draws a line that counts the steps, its last row the answer and the
 * results, and most rows in between leave `Transcript.rows`.
 */
export class Turn {
  /** The rows of its assistant messages. */
  readonly replies: Row[] = [];
  /** How many tool calls its finished replies have made. */
  steps = 0;
  /** Whether it has its answer, or the user has gone on without one. */
  ended = false;
  /** The last finished reply that has text. It is looked for on first need, which most turns of a long chat never have. */
  #lastSaid?: { row?: Row };

  constructor(readonly first: Row) {}

  get last(): Row {
    return this.replies.at(-1) ?? this.first;
  }

  get canFold(): boolean {
    return this.steps >= FEWEST_FOLDED_STEPS;
  }

  get folded(): boolean {
    return this.canFold && this.ended && !this.first.expanded.has(OPEN);
  }

  get isAsItRan(): boolean {
    return this.first.expanded.has(UNTOUCHED);
  }

  /** Whether it has its line, and its earlier results have shrunk. */
  get condensed(): boolean {
    return this.canFold && this.ended && !this.isAsItRan;
  }

  get hasAnswer(): boolean {
    const { message } = this.last.entry;
    return !this.last.streaming && !isBrokenOff(message) && toolCallsOf(message).length === 0;
  }

  /** Adds a reply that has ended. */
  add(row: Row): void {
    this.replies.push(row);
    this.steps += toolCallsOf(row.entry.message).length;
    this.#lastSaid = undefined;
  }

  /** Views call `Chat.setFolded`, which also updates the rows. */
  setFolded(folded: boolean): void {
    const { expanded } = this.first;
    expanded.delete(UNTOUCHED);
    if (folded) expanded.delete(OPEN);
    else expanded.add(OPEN);
  }

  /** Leaves it exactly as it looked while it ran, for a reader who is in the middle of it. */
  keepAsItRan(): void {
    this.first.expanded.add(OPEN).add(UNTOUCHED);
  }

  /** Whether a reply's text is more than a remark between steps. */
  isAnswer(row: Row): boolean {
    this.#lastSaid ??= { row: this.replies.findLast(({ entry }) => answerOf(entry.message).trim()) };
    return row === this.#lastSaid.row || answerOf(row.entry.message).length >= ANSWER_LENGTH;
  }

  /** Whether the text of one of its replies is in sight. */
  showsText(row: Row): boolean {
    return !this.folded || this.isAnswer(row);
  }

  /** Whether a step is in sight. What the user answered stays, and so does what a host draws for `shownTools`. */
  showsStep(row: Row, position: number, toolName: string, shownTools: readonly string[]): boolean {
    return !this.folded || shownTools.includes(toolName) || userAnswerOf(row.results[position]?.message) !== undefined;
  }

  /** Whether anything of this reply is in sight. */
  shows(row: Row, shownTools: readonly string[]): boolean {
    const { message } = row.entry;
    if (row === this.first || row === this.last || isBrokenOff(message) || this.showsText(row)) return true;
    return toolCallsOf(message).some(({ name }, position) => this.showsStep(row, position, name, shownTools));
  }
}

/** The text of the whole turn that a reply belongs to, with what was said before each tool call. */
export function turnText(row: Row): string {
  const messages = (row.turn?.replies ?? [row]).map(({ entry }) => entry.message);
  return messages
    .filter(isAssistant)
    .map(answerOf)
    .filter((text) => text.trim())
    .join('\n\n');
}
