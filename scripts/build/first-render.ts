import type { Rolldown } from 'vite';

/** What a server or a tool must not be made to import. */
const FOR_VIEWS = /\/src\/(elements|markdown|i18n)\/|\/node_modules\//;

/**
 * Puts all that the elements of `entry` load at once into two chunks. Left alone, a bundler cuts out each piece that some lazy part
 * shares, and first render then takes dozens of requests that compress badly.
 */
export function firstRenderChunks(entry: string): Rolldown.CodeSplittingOptions {
  let eager: Set<string> | undefined;
  function name(id: string, graph: Rolldown.ChunkingContext): string | null {
    if (!eager) {
      // The entry's helpers stay apart, for a host that does not use them to drop.
      eager = new Set(graph.getModuleInfo(entry)?.importedIds.filter((each) => FOR_VIEWS.test(each)));
      for (const each of eager)
        for (const imported of graph.getModuleInfo(each)?.importedIds ?? []) eager.add(imported);
    }
    if (!eager.has(id)) return null;
    return FOR_VIEWS.test(id) ? 'elements' : 'core';
  }
  return { includeDependenciesRecursively: false, groups: [{ name, debugName: 'first render' }] };
}

/** Only the chunks that may define elements have side effects, which package.json declares by their names. */
export const chunkFileNames = ({ moduleIds }: Rolldown.PreRenderedChunk): string =>
  moduleIds.some((id) => id.includes('/src/elements/')) ? 'chunks/ui-[name].js' : 'chunks/[name].js';
