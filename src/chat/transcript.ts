import type { Entry, EntryTree } from './entry-tree.js';
import { hasCustomRole, isAssistant, isCompaction, isHidden, isToolResult, isUnloaded, isUser } from './messages.js';
import { tokensOf, type Message } from './messages.js';
import { Row } from './row.js';
import { CallMatcher } from './tool-calls.js';
import { Turn } from './turn.js';

export interface Totals {
  input: number;
  output: number;
  cost: number;
}

/** A path without its unloaded start, and without the results of calls that were made there. */
function loadedPart(path: readonly Entry[]): readonly Entry[] {
  if (!isUnloaded(path[0]?.message)) return path;
  const start = path.findIndex(({ message }) => !isUnloaded(message) && !isToolResult(message));
  return start < 0 ? [] : path.slice(start);
}

/** The rows that show a tree's selected path. A new entry costs the same however many came before. */
export class Transcript {
  /** The rows that the list draws: `allRows` without those that a folded turn hides. It is changed in place. */
  readonly rows: Row[] = [];
  /** Every row of the path, for whatever searches or copies. `Chat.reveal` brings a hidden one into `rows`. */
  readonly allRows: Row[] = [];
  /** Of every branch. */
  totals: Totals = { input: 0, output: 0, cost: 0 };
  /** How much of the model's context the path fills, as last reported. */
  contextTokens = 0;
  readonly #tree: EntryTree;
  /** Rows that have left the path, so that each returns as the reader left it. */
  readonly #away = new Map<string, Row>();
  #lastReply?: { row: Row; matcher?: CallMatcher };
  /** A fork at an entry without a row of its own, which the next message shows. */
  #unshownFork?: Entry;
  /** The turn that the next reply joins. */
  #turn?: Turn;
  #shownTools: readonly string[] = [];
  /** `rows` is up to date for this many of `allRows`. */
  #arranged = 0;
  readonly #beforeFold?: (turn: Turn) => void;

  /** `beforeFold` hears of a turn that has just ended and is about to fold, but not of those in a `rebuild`. */
  constructor(tree: EntryTree, beforeFold?: (turn: Turn) => void) {
    this.#tree = tree;
    this.#beforeFold = beforeFold;
  }

  /** The tools whose steps stay in sight in a folded turn. */
  get shownTools(): readonly string[] {
    return this.#shownTools;
  }

  set shownTools(names: readonly string[]) {
    this.#shownTools = names;
    this.#arrange(0);
  }

  /** The reply being written, if any. */
  get streamingRow(): Row | undefined {
    const last = this.allRows.at(-1);
    return last?.streaming ? last : undefined;
  }

  /** The last row that is not a host's own kind of message. A host may add those at any moment. */
  get lastTurn(): Row | undefined {
    return this.allRows.findLast((row) => !hasCustomRole(row.entry.message));
  }

  /** The row that shows this entry, and for a tool's result the position of its call. */
  locate(entryId: string): { row: Row; step: number } | undefined {
    const stepIn = ({ results }: Row) => results.findIndex((result) => result?.id === entryId);
    const row = this.allRows.find((each) => each.id === entryId || stepIn(each) >= 0);
    return row && { row, step: stepIn(row) };
  }

  /** Reads the whole tree again. */
  rebuild(reply?: Entry, { running = reply !== undefined, path = this.#tree.path } = {}): void {
    for (const row of this.allRows.splice(0)) this.#away.set(row.id, row);
    this.rows.length = this.#arranged = 0;
    this.#lastReply = this.#unshownFork = this.#turn = undefined;
    this.totals = { input: 0, output: 0, cost: 0 };
    this.contextTokens = 0;
    for (const { message } of this.#tree.entries) this.#count(message);
    for (const entry of loadedPart(path)) this.#place(entry);
    if (!running) this.#endAnsweredTurn();
    this.showReply(reply);
    this.#arrange();
    for (const row of this.#away.values()) if (!row.isTouched) this.#away.delete(row.id);
  }

  append(entries: readonly Entry[], reply?: Entry): void {
    this.showReply(undefined);
    for (const entry of entries) {
      this.#count(entry.message);
      this.#place(entry, this.#beforeFold);
    }
    this.showReply(reply);
    this.#arrange();
  }

  /** Says that no run is in progress. Returns whether that ended a turn. */
  rest(): boolean {
    const ended = this.#endAnsweredTurn(this.#beforeFold);
    this.#arrange();
    return ended;
  }

  setFolded(turn: Turn, folded: boolean): void {
    turn.setFolded(folded);
    this.#arrange(turn.first.index);
  }

  /** Shows the reply being written, or none. Returns whether that added or removed a row. */
  showReply(reply: Entry | undefined): boolean {
    const shown = this.streamingRow;
    if (shown?.id === reply?.id) {
      if (shown && reply) shown.entry = reply;
      return false;
    }
    if (shown) {
      this.allRows.pop();
      this.#away.set(shown.id, shown);
      if (this.#turn?.first === shown) this.#turn = undefined;
      this.#arranged = Math.min(this.#arranged, shown.index);
    }
    if (reply) {
      const row = this.#addRow(reply);
      row.streaming = true;
      this.#joinTurn(row);
    }
    this.#arrange();
    return true;
  }

  /** Brings `rows` up to date, from this index of `allRows` at the latest. */
  #arrange(from = Infinity): void {
    const start = Math.min(from, this.#arranged);
    this.rows.length = this.rows.findLastIndex(({ index }) => index < start) + 1;
    for (const row of this.allRows.slice(start)) {
      if (!row.turn || row.turn.shows(row, this.#shownTools)) this.rows.push(row);
    }
    this.#arranged = this.allRows.length;
  }

  #joinTurn(row: Row): Turn {
    const turn = (this.#turn ??= new Turn(row));
    row.turn = turn;
    this.#setEnded(turn, false);
    return turn;
  }

  /** A turn that failed or was stopped stays as it is, since the reader wants to see how far it came. */
  #endAnsweredTurn(beforeFold?: (turn: Turn) => void): boolean {
    const turn = this.#turn;
    if (!turn || turn.ended || !turn.hasAnswer || this.streamingRow) return false;
    this.#setEnded(turn, true, beforeFold);
    return true;
  }

  #setEnded(turn: Turn, ended: boolean, beforeFold?: (turn: Turn) => void): void {
    if (turn.ended === ended) return;
    turn.ended = ended;
    if (turn.folded) beforeFold?.(turn);
    this.#arranged = Math.min(this.#arranged, turn.first.index);
  }

  #addRow(entry: Entry): Row {
    const known = this.#away.get(entry.id);
    if (known) this.#away.delete(entry.id);
    const row = known?.putBack(entry, this.allRows.length) ?? new Row(entry, this.allRows.length);
    this.allRows.push(row);
    return row;
  }

  #place(entry: Entry, beforeFold?: (turn: Turn) => void): void {
    const { message } = entry;
    if (this.#tree.hasVersions(entry)) this.#unshownFork ??= entry;
    if (isHidden(message) || this.#pairWithCall(entry)) return;
    const row = this.#addRow(entry);
    if (isCompaction(message)) this.contextTokens = message.tokensAfter;
    if (!isUser(message) && !isAssistant(message)) return;

    row.fork = this.#unshownFork;
    this.#unshownFork = undefined;
    const previousStep = this.#lastReply?.row;
    this.#lastReply = isAssistant(message) ? { row } : undefined;
    if (!isAssistant(message)) {
      if (this.#turn) this.#setEnded(this.#turn, true, beforeFold);
      this.#turn = undefined;
      return;
    }
    this.#joinTurn(row).add(row);
    const { input, output } = tokensOf(message);
    if (input > 0) this.contextTokens = input + output;
    // A regenerated answer of several steps is switched at its end, where Regenerate is.
    if (previousStep?.fork && !row.fork) [row.fork, previousStep.fork] = [previousStep.fork, undefined];
  }

  #pairWithCall(entry: Entry): boolean {
    const reply = this.#lastReply;
    if (!reply || !isToolResult(entry.message)) return false;
    reply.matcher ??= new CallMatcher(reply.row.entry.message);
    const position = reply.matcher.match(entry.message);
    if (position !== undefined) reply.row.results[position] = entry;
    return position !== undefined;
  }

  #count(message: Message): void {
    if (!isAssistant(message) && !isCompaction(message) && !isUnloaded(message)) return;
    const { input, output, cost } = tokensOf(message);
    this.totals.input += input;
    this.totals.output += output;
    this.totals.cost += cost;
  }
}
