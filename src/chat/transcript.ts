import {
  hasCustomRole,
  isAssistant,
  isToolResult,
  toolCallsOf,
  type Message,
  type ToolResultMessage,
} from './messages.js';

/** One entry of the message list: a message, with the results of its tool calls folded in. */
export interface Row {
  /** The same from a reply's first token to its end. */
  readonly key: number;
  /** The message's position in the session's transcript. */
  index: number;
  message: Message;
  /** By position among the message's tool calls. */
  results: (ToolResultMessage | undefined)[];
  streaming: boolean;
  /** Which of the row's disclosures the reader has opened. It outlives the row's DOM. */
  readonly expanded: Set<string>;
  /** The text of an edit that has not been sent. */
  edit?: string;
}

export interface Totals {
  input: number;
  output: number;
  cost: number;
}

/** Turns a session's messages into rows, doing work only for the messages that changed. */
export class Transcript {
  readonly rows: Row[] = [];
  totals: Totals = { input: 0, output: 0, cost: 0 };
  #seen: Message[] = [];
  #source?: readonly Message[];
  #nextKey = 0;
  /** For the last reply: the positions of its unanswered calls, by id. Ids can repeat or be empty. */
  #unanswered?: { row: Row; positions: Map<string, number[]> };

  /** The reply being written, if any. */
  get streamingRow(): Row | undefined {
    const last = this.rows.at(-1);
    return last?.streaming ? last : undefined;
  }

  /** The last row that is not a host's own kind of message. A host may add those at any moment. */
  get lastTurn(): Row | undefined {
    return this.rows.findLast((row) => !hasCustomRole(row.message));
  }

  /** The position in `rows` of the row that shows the message at `index`. */
  positionOf(index: number): number {
    return this.rows.findLastIndex((row) => row.index <= index);
  }

  /**
   * Catches up with the session and says what it found.
   * pi only appends to an array or replaces it, so earlier entries are compared only when `thorough`.
   */
  sync(messages: readonly Message[], streaming?: Message, thorough = false): 'same' | 'grown' | 'rewritten' {
    const known = this.#seen.length;
    const trusted = !thorough && messages === this.#source && messages[known - 1] === this.#seen[known - 1];
    const changedAt = trusted ? -1 : this.#seen.findIndex((message, index) => message !== messages[index]);
    this.#source = messages;

    const wasStreaming = this.streamingRow && this.rows.pop();
    let reusable = changedAt < 0 ? wasStreaming : undefined;
    if (changedAt >= 0) this.#truncate(changedAt);
    const place = (message: Message, index: number, isStreaming: boolean): Row => {
      const fields = { index, message, results: [], streaming: isStreaming };
      const continued = isAssistant(message) ? reusable : undefined;
      if (continued) reusable = undefined;
      const row = Object.assign(continued ?? { key: this.#nextKey++, expanded: new Set<string>() }, fields);
      this.rows.push(row);
      return row;
    };

    for (const message of messages.slice(this.#seen.length)) {
      const index = this.#seen.push(message) - 1;
      if (message.role === 'system' || (isToolResult(message) && this.#answer(message))) continue;
      this.#count(message);
      const row = place(message, index, false);
      if (isAssistant(message)) this.#awaitResults(row);
    }
    // pi briefly reports user messages and tool results as streaming too.
    if (isAssistant(streaming)) place(streaming, messages.length, true);

    if (changedAt >= 0) return 'rewritten';
    return messages.length === known && this.streamingRow === wasStreaming ? 'same' : 'grown';
  }

  #awaitResults(row: Row): void {
    const calls = toolCallsOf(row.message);
    this.#unanswered = calls.length > 0 ? { row, positions: new Map() } : undefined;
    calls.forEach(({ id }, position) => {
      const positions = this.#unanswered?.positions;
      if (!positions?.get(id)?.push(position)) positions?.set(id, [position]);
    });
  }

  #answer(result: ToolResultMessage): boolean {
    const position = this.#unanswered?.positions.get(result.toolCallId)?.shift();
    if (!this.#unanswered || position === undefined) return false;
    this.#unanswered.row.results[position] = result;
    return true;
  }

  #count(message: Message): void {
    if (!isAssistant(message) || !message.usage) return;
    const { input, output, cacheRead, cacheWrite, cost } = message.usage;
    this.totals.input += input + cacheRead + cacheWrite;
    this.totals.output += output;
    this.totals.cost += cost?.total ?? 0;
  }

  /** Forgets everything from `index` on, and the reply before it if that had tool results to lose. */
  #truncate(index: number): void {
    const reply = this.rows.findLast((row) => row.index < index && isAssistant(row.message));
    const from = reply && toolCallsOf(reply.message).length > 0 ? reply.index : index;
    this.#seen.length = from;
    this.rows.length = this.positionOf(from - 1) + 1;
    this.#unanswered = undefined;
    this.totals = { input: 0, output: 0, cost: 0 };
    for (const message of this.#seen) this.#count(message);
  }
}
