// What the model is told of all the rows that it does not see.
import type { Destination } from '../artifacts/store/check.js';
import { StoredArtifact } from '../artifacts/store/reader.js';
import type { TableFacts } from '../tables/sql/table-facts.js';
import { clip, takeWithin } from './table-result-budget.js';

const SHOWN_LENGTH = 40;

/** A profile of each of the leading columns that fit in `budget`. */
export function profileWithin(names: readonly string[], facts: TableFacts | undefined, budget: number): object[] {
  const shown = (text?: string) => text && clip(text, SHOWN_LENGTH);
  const profiles = facts?.columns.map(({ format, missing, misfits, min, max }, at) => ({
    column: shown(names[at]),
    type: format.type,
    missing,
    ...(misfits > 0 && { misfits }),
    min: shown(min),
    max: shown(max),
  }));
  return takeWithin(profiles ?? [], budget);
}

/** For a table whose types showed only late. The file is stored by now, so a failure costs no more than the profile. */
export async function rereadFacts(
  { store, scope, signal }: Destination & { signal?: AbortSignal },
  id: string,
): Promise<TableFacts | undefined> {
  try {
    const [artifact, { tidy }] = await Promise.all([
      StoredArtifact.open(store, { scope, id }),
      import('../tables/sql/tidy.js'),
    ]);
    const { table, sizeBytes } = artifact.metadata;
    return await tidy(() => artifact.bytes({ start: 0, end: sizeBytes }, signal), { ...table });
  } catch {
    return undefined;
  }
}
