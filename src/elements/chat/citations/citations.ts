import type { Chat } from '../../../chat/chat.js';
import type { ToolResultMessage } from '../../../chat/messages.js';
import { turnText, type Turn } from '../../../chat/turn.js';
import type { Shape } from '../../../markdown/view/patch.js';
import { Emitter } from '../../../shared/emitter.js';
import { randomId } from '../../../shared/random-id.js';
import { Catalogue } from '../../artifacts/catalogue.js';
import { openArtifact } from '../../artifacts/open.js';
import type { Environment } from '../../base/environment.js';
import { reportFailure } from '../../base/report-failure.js';
import { withMarkers } from './markers.js';
import { Notes, type Note } from './notes.js';
import './source-list.js';

/** A turn's notes, as its text and its list of sources share them. */
export class TurnCitations extends Emitter<{ show: [] }> {
  /** Tells the markdown that its markers have changed. */
  readonly id = randomId();
  readonly notes: Notes;
  /** Whether the reader has asked for the whole list. It outlives the list's DOM. */
  showsAll = false;
  /** The note that the reader has asked for, until the list has shown it. */
  wanted?: Note;
  readonly #chat: Chat;

  constructor(
    chat: Chat,
    turn: Turn,
    readonly lastId = turn.last.id,
  ) {
    super();
    this.#chat = chat;
    const results = turn.replies.flatMap((row) => row.results.flatMap((result) => result?.message ?? []));
    this.notes = new Notes(results as ToolResultMessage[], turnText(turn.last));
  }

  mark(shapes: Shape[]): Shape[] {
    return withMarkers(shapes, this.notes, (note) => {
      this.wanted = note;
      if (this.isHeard('show')) this.emit('show');
      else this.#chat.emit('reveal', this.lastId);
    });
  }
}

/** What the replies of a chat can refer to: its artifacts, and the sources that its tools have returned. */
export class Citations {
  readonly #chat: Chat;
  readonly #byTurn = new WeakMap<Turn, TurnCitations>();

  constructor(chat: Chat) {
    this.#chat = chat;
  }

  /** For a turn that has ended. Nothing if it has no sources. */
  of(turn: Turn): TurnCitations | undefined {
    const known = this.#byTurn.get(turn);
    const citations = known?.lastId === turn.last.id ? known : new TurnCitations(this.#chat, turn);
    this.#byTurn.set(turn, citations);
    return citations.notes.list.length > 0 ? citations : undefined;
  }

  /** What a click on `artifact:<id>` does, if this chat has that artifact. */
  opener(env: Environment, link: string): (() => void) | undefined {
    const catalogue = Catalogue.of(this.#chat);
    const id = link.replace(/^artifact:(\/\/)?/, '');
    const artifact = catalogue.withId(id) ?? catalogue.withId(decoded(id));
    return artifact && (() => reportFailure(this.#chat, openArtifact(env, artifact)));
  }
}

function decoded(id: string): string {
  try {
    return decodeURIComponent(id);
  } catch {
    return id;
  }
}
