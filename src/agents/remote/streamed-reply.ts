import type { Progress } from '../../chat/progress.js';
import type { AguiEvent } from '../agui/protocol.js';
import { ReplyReader } from '../agui/reader.js';

/** Shows the reply that the server is writing. Each connection sends it from its start, which the reader must not see. */
export class StreamedReply {
  readonly #progress: Progress;
  #current?: { id: string; parentId?: string; reader: ReplyReader; length: number };
  /** How many characters of it are on show. */
  #shownLength = 0;

  constructor(progress: Progress) {
    this.#progress = progress;
  }

  begin({ id, parentId }: { id: string; parentId?: string }): void {
    if (id !== this.#progress.reply?.id) this.#shownLength = 0;
    this.#current = { id, parentId, reader: new ReplyReader(), length: 0 };
    this.#show();
  }

  read(event: AguiEvent): void {
    const current = this.#current;
    if (!current?.reader.read(event)) return;
    if (typeof event.delta === 'string') current.length += event.delta.length;
    this.#show();
  }

  /** Lets go of the reply without a word, since an entry is about to take its place. */
  handOver(): void {
    this.#current = undefined;
    this.#progress.takeReply();
  }

  withdraw(): void {
    this.#current = undefined;
    this.#progress.reply = undefined;
  }

  #show(): void {
    if (!this.#current || this.#current.length < this.#shownLength) return;
    const { id, parentId, reader, length } = this.#current;
    this.#shownLength = length;
    this.#progress.reply = { id, parentId, message: reader.reply };
  }
}
