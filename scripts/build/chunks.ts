// Left alone, a bundler cuts out each piece that two lazy parts share. A chat then takes dozens of requests that compress
// badly, and first render carries a list of them all. So what is used together is kept together.
import { fileURLToPath } from 'node:url';
import type { Rolldown } from 'vite';

const source = (path: string) => fileURLToPath(new URL(`../../src/${path}.ts`, import.meta.url));

/** What a server or a tool must not be made to import. */
const FOR_VIEWS = /\/src\/(elements|markdown|i18n)\/|\/node_modules\//;

/** Styles compress better side by side than among the code that uses them. They need Lit, where that is built in. */
const STYLES = /\/src\/elements\/.*(theme\/|styles\.ts$|colours\.ts$)|\/node_modules\/@?lit/;

const isOfElements = (id: string) => id.includes('/src/elements/');

/** Each has these modules with all that they import, less what first render or a pack above it has. */
const PACKS = {
  base: [
    'elements/base/clip',
    'elements/base/fields',
    'elements/base/icons/names',
    'elements/base/icons/replace',
    'elements/base/modal',
    'elements/base/save-file',
    'elements/base/storage-problem',
  ],
  messages: [
    'artifacts/extract',
    'artifacts/media-type',
    'artifacts/source/made-file',
    'chat/feedback',
    'chat/well-formed',
    'models/failure',
    'models/image-limits',
    'shared/redact',
  ],
  steps: [
    'elements/artifacts/panel/artifact-dock',
    'elements/base/artifact-events',
    'elements/chat/citations/citations',
    'elements/chat/list/other-messages',
    'elements/chat/list/tool-timeline',
    'elements/chat/list/waiting-notice',
  ],
  search: ['elements/chat/find/find-bar', 'elements/chat/list/show-row', 'elements/chat/selection/list-selection'],
  settings: [
    'elements/settings/dialog/settings-dialog',
    'elements/settings/key-dialog',
    'elements/settings/picker/model-picker',
  ],
  frames: ['elements/viewers/diagram/inline-diagram'],
  cells: ['tables/csv/cell-text', 'tables/csv/encoder', 'tables/types/conventions', 'tables/types/infer-type'],
  tray: ['elements/composer/file-tray'],
  actions: [
    'elements/chat/feedback/reply-feedback',
    'elements/chat/list/edit-form',
    'elements/chat/list/versions',
    'elements/composer/queue',
  ],
  failure: ['elements/chat/list/failure'],
  renderers: ['elements/base/renderers/host-content'],
  download: ['artifacts/source/whole-download'],
  offers: ['elements/composer/offer-menu'],
  store: ['artifacts/store/names', 'artifacts/store/reader'],
};

function chunkNames(graph: Rolldown.ChunkingContext): Map<string, string> {
  const names = new Map<string, string>();
  function assign(roots: string[], nameOf: (id: string) => string): void {
    for (const id of roots) {
      if (names.has(id)) continue;
      const module = graph.getModuleInfo(id);
      if (!module) throw new Error(`${id} is no part of the build.`);
      names.set(id, nameOf(id));
      assign(module.importedIds, nameOf);
    }
  }

  // The entry's helpers stay apart, for a host that does not use them to drop.
  const elements = graph.getModuleInfo(source('index'))?.importedIds.filter((id) => FOR_VIEWS.test(id)) ?? [];
  assign(elements, (id) => (STYLES.test(id) ? 'theme' : FOR_VIEWS.test(id) ? 'elements' : 'core'));
  for (const [pack, modules] of Object.entries(PACKS))
    assign(modules.map(source), (id) => (isOfElements(id) ? pack : `${pack}-core`));
  return names;
}

/** Three chunks for first render, and one or two for each pack. */
export function codeSplitting(): Rolldown.CodeSplittingOptions {
  let names: Map<string, string> | undefined;
  const name = (id: string, graph: Rolldown.ChunkingContext) => (names ??= chunkNames(graph)).get(id) ?? null;
  return { includeDependenciesRecursively: false, groups: [{ name, debugName: 'packs' }] };
}

/** Only the chunks that may define elements have side effects, which package.json declares by their names. */
export const chunkFileNames = ({ moduleIds }: Rolldown.PreRenderedChunk): string =>
  moduleIds.some(isOfElements) ? 'chunks/ui-[name].js' : 'chunks/[name].js';

/**
 * Imports for a lazy chunk, which keep a host's bundler from cutting the packages that it shares into many small files.
 * Lit then stays with first render, and the other icons come as one file.
 */
export function sharedImports({ name, imports }: Rolldown.RenderedChunk): string {
  const isLazy = name !== 'elements' && name !== 'theme';
  if (!isLazy || !imports.some((id) => /^(lit|lucide|@lit)\b/.test(id))) return '';
  const needsIcons = name !== 'base' && imports.includes('lucide');
  return `import "./ui-elements.js";${needsIcons ? ' import "./ui-base.js";' : ''}`;
}

/**
 * Has Chromium compile the code of first render while it downloads, off the main thread. The line counts only at the very
 * top of a file, so it is lost on a host's bundler.
 */
export const compileHint = ({ name }: Rolldown.RenderedChunk): string =>
  ['core', 'elements', 'theme'].includes(name) ? '//# allFunctionsCalledOnLoad' : '';
