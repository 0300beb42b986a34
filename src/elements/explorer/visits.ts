import { keyOf, type ArtifactReference } from '../../artifacts/reference.js';
import { ALL_ROWS, type Query } from '../../tables/engine/protocol.js';
import type { Environment } from '../base/environment.js';
import { Jobs } from './dialog/jobs.js';
import type { View } from './dialog/toolbar.js';
import type { ExplorerState } from './explorer-state.js';

/** What outlasts the explorer's dialog, for one artifact. */
export interface Visit {
  query: Query;
  /** The text in the SQL tab. */
  sql?: string;
  readonly exporting: Jobs;
  /** Set while the explorer moves between the dialog and the panel. */
  handedOver?: OpenExplorer & { release: () => void };
}

interface OpenExplorer {
  explorer: ExplorerState;
  view: View;
}

/** Time for the other place's code to load. */
const HAND_OVER_MS = 10_000;

/** Keeps an explorer's file at hand until another element takes it up, so that it is not downloaded again. */
export function handOver(visit: Visit, open: OpenExplorer): void {
  const letGo = open.explorer.hold();
  const timer = setTimeout(release, HAND_OVER_MS);
  function release() {
    clearTimeout(timer);
    visit.handedOver = undefined;
    letGo();
  }
  visit.handedOver = { ...open, release };
}

const VISITS = Symbol('explorer visits');

/** Visits are kept on the chat, so that they end with it and the next user of the page sees none of them. */
export function visitOf({ chat, root }: Environment, artifact: ArtifactReference): Visit {
  const owner = (chat ?? root) as { [VISITS]?: Map<string, Visit> };
  const visits = (owner[VISITS] ??= new Map<string, Visit>());
  const visit = visits.get(keyOf(artifact)) ?? { query: ALL_ROWS, exporting: new Jobs() };
  visits.set(keyOf(artifact), visit);
  return visit;
}
