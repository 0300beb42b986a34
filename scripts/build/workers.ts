import { relative } from 'node:path';
import { build, type Plugin, type ResolvedConfig, type Rolldown } from 'vite';

const SUFFIX = '?standalone';

/**
 * A host's bundler may process a worker's file again, and must find nothing in it to resolve: for a `require` or an
 * `import()` it would import its own helpers, and with them perhaps the host's page. Libraries have both, on paths for
 * Node that a worker never takes. As CommonJS all of them are calls of `require`, which this wrapper binds.
 */
const WRAPPER = {
  postBanner: `export const url = import.meta.url;\nif ('WorkerGlobalScope' in globalThis) ((exports, require) => {`,
  postFooter: '})({});',
};

/** Builds an entry into one file with all of its imports inside, followed by its source map if the build has them. */
async function buildWorker(entry: string, { build: { outDir, sourcemap } }: ResolvedConfig) {
  const name = relative('src', entry)
    .replace(/\.\w+$/, '')
    .match(/\w+/g)
    ?.join('-');
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      target: 'es2022',
      outDir,
      sourcemap,
      lib: { entry, formats: ['cjs'], fileName: () => `workers/${name}-[hash].js` },
      rolldownOptions: {
        output: { codeSplitting: false, dynamicImportInCjs: false, sourcemapExcludeSources: true, ...WRAPPER },
      },
    },
  })) as [Rolldown.RolldownOutput];
  return output;
}

/**
 * The address of a worker's file in a host's build. No one way of naming a file works in every bundler.
 * webpack and Turbopack, which make `import.meta.url` a path on the build machine, copy the file that `new URL` names.
 * esbuild and Vite's dependency cache lose such a file, but keep one that is imported, and it tells its own address.
 */
const addressInHost = (path: string) => `
  import.meta.url.startsWith('file:')
    ? new URL(/* @vite-ignore */ '${path}', import.meta.url).href
    : import(/* webpackIgnore: true */ '${path}').then((worker) => worker.url)`;

/**
 * Makes `import('./entry.js?standalone')` build that entry into `workers/`, and give the `url` of the finished file.
 * `forBundlers` is for output that a host's bundler reads, and whose chunks lie in a folder beside `workers/`.
 */
export function workers({ forBundlers = false } = {}): Plugin {
  return {
    name: 'workers',
    enforce: 'pre',
    apply: 'build',
    resolveId: (id, importer) => (importer?.endsWith(SUFFIX) ? { id, external: true } : undefined),
    async load(id) {
      if (!id.endsWith(SUFFIX)) return;
      const [script, ...assets] = await buildWorker(id.slice(0, -SUFFIX.length), this.environment.getTopLevelConfig());
      const reference = this.emitFile({ type: 'asset', fileName: script.fileName, source: script.code });
      for (const asset of assets) {
        if (asset.type === 'asset') this.emitFile({ type: 'asset', fileName: asset.fileName, source: asset.source });
      }
      const url = forBundlers ? addressInHost(`../${script.fileName}`) : `import.meta.ROLLUP_FILE_URL_${reference}`;
      return {
        code: `export const url = ${url};`,
        map: { mappings: '' },
        moduleType: 'js',
        meta: { builtIn: script.moduleIds },
      };
    },
  };
}
