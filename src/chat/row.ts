import type { Entry } from './entry-tree.js';
import type { ToolResultMessage } from './messages.js';
import type { Turn } from './turn.js';

/** One item of the message list: an entry, with the results of its tool calls. */
export class Row {
  /** The entry's id, which is the same from a reply's first token to its end. */
  readonly id: string;
  /** The turn that a reply belongs to. Other rows have none, and never fold away. */
  turn?: Turn;
  /** By position among the message's tool calls. */
  results: (Entry | undefined)[] = [];
  streaming = false;
  /** The entry between whose versions this row lets the reader switch. */
  fork?: Entry;
  /** The text of an edit that has not been sent. */
  edit?: string;
  /** The text of a comment on the reply, while its form is open. */
  comment?: string;
  /** What has been entered in the forms of its questions, by call id and then by field. */
  forms?: Map<string, Map<string, unknown>>;
  #expanded?: Set<string>;

  /** `index` is its place in `Transcript.allRows`. */
  constructor(
    public entry: Entry,
    public index: number,
  ) {
    this.id = entry.id;
  }

  /** Which of its disclosures the reader has opened. It is made on first need, which most rows never have. */
  get expanded(): Set<string> {
    return (this.#expanded ??= new Set());
  }

  set expanded(sections: Set<string>) {
    this.#expanded = sections;
  }

  /** Whether the reader has opened or written anything here. */
  get isTouched(): boolean {
    return Boolean(this.#expanded?.size || this.edit || this.comment);
  }

  resultAt(position: number): ToolResultMessage | undefined {
    return this.results[position]?.message as ToolResultMessage | undefined;
  }

  /** Takes a new place in the transcript, and keeps only what the reader has done. */
  putBack(entry: Entry, index: number): this {
    this.entry = entry;
    this.index = index;
    this.results = [];
    this.streaming = false;
    this.fork = undefined;
    return this;
  }
}
