// A row's way to citations, whose code loads with the first link to an artifact or the first turn with tools.

import { html, nothing } from 'lit';
import type { Chat } from '../../../chat/chat.js';
import { reportFailure } from '../../base/report-failure.js';
import type { Citations, TurnCitations } from '../citations/citations.js';
import type { RowView } from './row-view.js';

const CITATIONS = Symbol.for('agent-interface.citations');

/** Nothing until they have loaded. The rows are then drawn again. */
export function citationsOf(chat: Chat & { [CITATIONS]?: Citations }): Citations | undefined {
  if (CITATIONS in chat) return chat[CITATIONS];
  chat[CITATIONS] = undefined;
  const load = async () => {
    const { Citations } = await import('../citations/citations.js');
    chat[CITATIONS] = new Citations(chat);
    chat.emit('status');
  };
  reportFailure(chat, load());
  return undefined;
}

/** The notes of the row's turn, once that has ended. */
export function turnCitations({ chat, row: { turn } }: RowView): TurnCitations | undefined {
  // They load while the tools run, to be there with the answer.
  const citations = turn?.steps ? citationsOf(chat) : undefined;
  return turn?.ended ? citations?.of(turn) : undefined;
}

export function sourceList(view: RowView): unknown {
  const citations = view.row.turn?.last === view.row && turnCitations(view);
  return citations ? html`<agent-sources part="sources" .citations=${citations}></agent-sources>` : nothing;
}
