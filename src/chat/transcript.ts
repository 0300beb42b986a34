import type { Entry, EntryTree } from './entry-tree.js';
import { hasCustomRole, isAssistant, isCompaction, isHidden, isToolResult, isUnloaded, isUser } from './messages.js';
import { tokensOf, type Message, type ToolResultMessage } from './messages.js';
import { CallMatcher } from './tool-calls.js';

/** One item of the message list: an entry, with the results of its tool calls folded in. */
export interface Row {
  /** The entry's id, which is the same from a reply's first token to its end. */
  readonly id: string;
  entry: Entry;
  /** By position among the message's tool calls. */
  results: (Entry | undefined)[];
  streaming: boolean;
  /** The entry between whose versions this row lets the reader switch. */
  fork?: Entry;
  /** Which of the row's disclosures the reader has opened. It outlives the row's DOM. */
  readonly expanded: Set<string>;
  /** The text of an edit that has not been sent. */
  edit?: string;
  /** What has been entered in the forms of its questions, by call id and then by field. */
  forms?: Map<string, Map<string, unknown>>;
}

export interface Totals {
  input: number;
  output: number;
  cost: number;
}

export const resultOf = ({ results }: Row, position: number): ToolResultMessage | undefined =>
  results[position]?.message as ToolResultMessage | undefined;

/** A path without its unloaded start, and without the results of calls that were made there. */
function loadedPart(path: readonly Entry[]): readonly Entry[] {
  if (!isUnloaded(path[0]?.message)) return path;
  const start = path.findIndex(({ message }) => !isUnloaded(message) && !isToolResult(message));
  return start < 0 ? [] : path.slice(start);
}

/** The rows that show a tree's selected path. A new entry costs the same however many came before. */
export class Transcript {
  readonly rows: Row[] = [];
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

  constructor(tree: EntryTree) {
    this.#tree = tree;
  }

  /** The reply being written, if any. */
  get streamingRow(): Row | undefined {
    const last = this.rows.at(-1);
    return last?.streaming ? last : undefined;
  }

  /** The last row that is not a host's own kind of message. A host may add those at any moment. */
  get lastTurn(): Row | undefined {
    return this.rows.findLast((row) => !hasCustomRole(row.entry.message));
  }

  /** The row that shows this entry, and for a tool's result the position of its call. */
  locate(entryId: string): { row: Row; step: number } | undefined {
    const stepIn = ({ results }: Row) => results.findIndex((result) => result?.id === entryId);
    const row = this.rows.find((each) => each.id === entryId || stepIn(each) >= 0);
    return row && { row, step: stepIn(row) };
  }

  /** Reads the whole tree again. */
  rebuild(reply?: Entry): void {
    for (const row of this.rows.splice(0)) this.#away.set(row.id, row);
    this.#lastReply = this.#unshownFork = undefined;
    this.totals = { input: 0, output: 0, cost: 0 };
    this.contextTokens = 0;
    for (const { message } of this.#tree.entries) this.#count(message);
    for (const entry of loadedPart(this.#tree.path)) this.#place(entry);
    this.showReply(reply);
    for (const { id, expanded, edit } of this.#away.values()) if (expanded.size === 0 && !edit) this.#away.delete(id);
  }

  append(entries: readonly Entry[], reply?: Entry): void {
    this.showReply(undefined);
    for (const entry of entries) {
      this.#count(entry.message);
      this.#place(entry);
    }
    this.showReply(reply);
  }

  /** Shows the reply being written, or none. Returns whether that added or removed a row. */
  showReply(reply: Entry | undefined): boolean {
    const shown = this.streamingRow;
    if (shown?.id === reply?.id) {
      if (shown && reply) shown.entry = reply;
      return false;
    }
    if (shown) {
      this.rows.pop();
      this.#away.set(shown.id, shown);
    }
    if (reply) this.#addRow(reply).streaming = true;
    return true;
  }

  #addRow(entry: Entry): Row {
    const { id } = entry;
    const fields = { entry, results: [], streaming: false, fork: undefined };
    const known = this.#away.get(id);
    const row = known ? Object.assign(known, fields) : { id, expanded: new Set<string>(), ...fields };
    if (known) this.#away.delete(id);
    this.rows.push(row);
    return row;
  }

  #place(entry: Entry): void {
    const { message } = entry;
    if (this.#tree.versionsOf(entry).length > 1) this.#unshownFork ??= entry;
    if (isHidden(message) || this.#foldIntoReply(entry)) return;
    const row = this.#addRow(entry);
    if (isCompaction(message)) this.contextTokens = message.tokensAfter;
    if (!isUser(message) && !isAssistant(message)) return;

    row.fork = this.#unshownFork;
    this.#unshownFork = undefined;
    const previousStep = this.#lastReply?.row;
    this.#lastReply = isAssistant(message) ? { row } : undefined;
    if (!isAssistant(message)) return;
    const { input, output } = tokensOf(message);
    if (input > 0) this.contextTokens = input + output;
    // A regenerated answer of several steps is switched at its end, where Regenerate is.
    if (previousStep?.fork && !row.fork) [row.fork, previousStep.fork] = [previousStep.fork, undefined];
  }

  #foldIntoReply(entry: Entry): boolean {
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
