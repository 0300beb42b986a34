import type { Chat } from '../../../chat/chat.js';
import type { Row } from '../../../chat/row.js';
import type { Place } from './virtual-rows.js';

/** Where the reader left each chat. It goes by the row's id, since a saved chat comes back as another session. */
export class Places {
  readonly #byRow = new Map<string, { offset: number; wasFolded: boolean }>();

  keep(chat: Chat, place: Place | undefined): void {
    const row = place && chat.transcript.rows.find(({ id }) => id === place.rowId);
    if (row) this.#byRow.set(row.id, { offset: place.offset, wasFolded: row.turn?.folded ?? false });
  }

  /** The place to go back to, if any. A turn that has folded over it in the meantime is opened again. */
  take(chat: Chat): { row: Row; offset: number } | undefined {
    if (this.#byRow.size === 0) return undefined;
    const row = chat.transcript.allRows.find(({ id }) => this.#byRow.has(id));
    const place = row && this.#byRow.get(row.id);
    if (!place) return undefined;
    this.#byRow.delete(row.id);
    if (row.turn?.folded && !place.wasFolded) {
      chat.setFolded(row.turn, false);
      row.turn.keepAsItRan();
    }
    return { row, offset: place.offset };
  }
}
