import { artifactsOf } from '../artifacts/extract.js';
import type { Tool } from './tool.js';

/**
 * Makes the edits of one run build on each other. Models often give several edits the same id, and each would
 * otherwise give a version without the others' changes. A later run may be another branch, so it starts afresh.
 */
export function chainEdits<Details>(tool: Tool<Details>): Tool<Details> {
  /** The last of the edits that are under way for each id. It resolves to the id that they have come to. */
  const underWay = new Map<string, Promise<string>>();
  /** Each edited id's next version. pi gives all the calls of a run one signal. */
  const runs = new WeakMap<AbortSignal, Map<string, string>>();

  return {
    ...tool,
    execute(toolCallId, args, signal, onUpdate) {
      const edit = args as { id: string };
      const successors = (signal && runs.get(signal)) ?? new Map<string, string>();
      if (signal) runs.set(signal, successors);
      const latestOf = (id: string): string => {
        const next = successors.get(id);
        return next === undefined ? id : latestOf(next);
      };

      const base = (underWay.get(edit.id) ?? Promise.resolve(edit.id)).then(latestOf);
      const edited = base.then(async (id) => {
        const result = await tool.execute(toolCallId, { ...edit, id }, signal, onUpdate);
        const [version] = artifactsOf({ role: 'toolResult', ...result });
        if (version?.supersedes === id && latestOf(version.id) !== id) successors.set(id, version.id);
        return result;
      });
      const outcome = Promise.allSettled([edited]).then(async () => latestOf(await base));
      underWay.set(edit.id, outcome);
      return edited.finally(() => underWay.get(edit.id) === outcome && underWay.delete(edit.id));
    },
  };
}
