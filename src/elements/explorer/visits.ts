import { keyOf, type ArtifactReference } from '../../artifacts/reference.js';
import { ALL_ROWS, type Query } from '../../tables/engine/protocol.js';
import type { Environment } from '../base/environment.js';
import { Jobs } from './dialog/jobs.js';

/** What outlasts the explorer's dialog, for one artifact. */
export interface Visit {
  query: Query;
  readonly exporting: Jobs;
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
