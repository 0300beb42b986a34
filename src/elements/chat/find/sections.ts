import type { Row } from '../../../chat/row.js';
import { foldText } from '../../../shared/fold-text.js';
import type { Loaded } from '../../base/module-controller.js';
import { loadRareSyntax } from '../../markdown/rare-syntax.js';
import { drawApart } from '../list/draw-apart.js';
import type { MessageList } from '../list/message-list.js';
import { passagesOf, stepOf } from './shown-text.js';

/** What one passage of a row says once everything in the row is open. */
export interface Section {
  name: string;
  folded: string;
  /** What must be open for all of it to show. */
  opens: string[];
}

/** Stands in for a row's open sections, and notes which ones it was asked about. */
class AllOpen extends Set<string> {
  override has(section: string): boolean {
    this.add(section);
    // These raise the number of steps that are drawn, without end. Each step is open by itself.
    return !section.startsWith('steps ');
  }
}

/** The row itself is changed, for an instant, because templates tell rows apart by identity. */
function whileOpen<Result>(row: Row, expanded: AllOpen, draw: () => Result): Result {
  // Whether a turn is folded is kept with its first row.
  const { first = row } = row.turn ?? {};
  const before = [row.expanded, first.expanded] as const;
  row.expanded = first.expanded = expanded;
  try {
    return draw();
  } finally {
    [row.expanded, first.expanded] = before;
  }
}

/** Draws a row with everything open, and reads it. That way only what can be shown is ever found. */
export async function sectionsOf(list: MessageList, row: Row): Promise<Section[]> {
  const loading: Promise<unknown>[] = [];
  const loaded: Loaded = (load) => {
    const module = list.env.loaded(load);
    if (module === undefined) loading.push(load());
    return module;
  };
  loaded(loadRareSyntax);
  const asked = new AllOpen();
  const drawn = whileOpen(row, asked, () => drawApart(list, row, { ...list.env, loaded }));
  if (loading.length > 0) {
    await Promise.allSettled(loading);
    await new Promise((resolve) => setTimeout(resolve));
    return sectionsOf(list, row);
  }

  return [...passagesOf(drawn)].map(([name, { text, elements }]) => {
    const step = stepOf(elements[0]);
    const opens = [...asked].filter((section) => section === name || section.startsWith(`${name} `));
    if (step !== undefined) opens.push(`step ${step}`);
    return { name, folded: foldText(text), opens };
  });
}
