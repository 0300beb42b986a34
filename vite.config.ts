import { fileURLToPath } from 'node:url';
import minifyLiterals from '@lit-labs/rollup-plugin-minify-html-literals';
import { defineConfig, type BuildEnvironmentOptions, type UserConfig } from 'vite';
import { chunkFileNames, codeSplitting, compileHint, sharedImports } from './scripts/build/chunks.js';
import { hostFiles } from './scripts/build/host-files.js';
import { licenses } from './scripts/build/licenses.js';
import { piCatalogues } from './scripts/build/pi-catalogues.js';
import { slimMarkdownIt } from './scripts/build/slim-markdown-it.js';
import { workers } from './scripts/build/workers.js';
import manifest from './package.json' with { type: 'json' };

const fromRoot = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const installedByHost = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

/** A host's minifier leaves the inside of a template alone, so the package must see to it. */
const minifyTemplates = minifyLiterals({
  include: fromRoot('src/elements/**/*.ts'),
  failOnError: true,
  // White space between inline elements shows, and Lit needs the attributes that it binds.
  options: { minifyOptions: { conservativeCollapse: true, removeEmptyAttributes: false } },
});

const sourcePlugins = [piCatalogues(), slimMarkdownIt(), minifyTemplates];

/** What any build of `src/` needs: the package's own, the demo's and the tests'. */
export const fromSource = {
  base: './',
  plugins: [workers(), ...sourcePlugins],
  define: { __VERSION__: JSON.stringify(manifest.version) },
  resolve: {
    alias: [
      { find: /^agent-interface$/, replacement: fromRoot('src/index.ts') },
      { find: /^agent-interface\/duckdb$/, replacement: fromRoot('src/duckdb/browser/index.ts') },
      { find: /^agent-interface\/(\w+)$/, replacement: fromRoot('src/$1/index.ts') },
    ],
  },
  worker: { format: 'es' },
} satisfies UserConfig;

const browserEntries = {
  index: 'src/index.ts',
  tools: 'src/tools/index.ts',
  storage: 'src/storage/index.ts',
  remote: 'src/remote/index.ts',
};

/**
 * For a host's bundler and for Node. `dependencies` stay external, and any other package is built in.
 * `test/package/dependencies.test.js` says which belongs where.
 */
const library: BuildEnvironmentOptions = {
  minify: false,
  lib: {
    formats: ['es'],
    entry: {
      ...browserEntries,
      server: 'src/server/index.ts',
      duckdb: 'src/duckdb/index.ts',
      'duckdb-browser': 'src/duckdb/browser/index.ts',
    },
  },
  rolldownOptions: {
    external: (id) => id.startsWith('node:') || installedByHost.some((name) => `${id}/`.startsWith(`${name}/`)),
    preserveEntrySignatures: 'allow-extension',
    output: { chunkFileNames, intro: sharedImports, codeSplitting: codeSplitting() },
    makeAbsoluteExternalsRelative: false,
  },
};

/** For a page with no bundler: one folder that needs nothing else. */
const standalone: BuildEnvironmentOptions = {
  outDir: 'dist/standalone',
  lib: {
    formats: ['es'],
    entry: { ...browserEntries, 'pi-agent-core': 'scripts/build/pi-agent-core.ts', 'pi-ai': 'scripts/build/pi-ai.ts' },
  },
  rolldownOptions: {
    preserveEntrySignatures: 'allow-extension',
    output: {
      minify: true,
      sourcemapExcludeSources: true,
      chunkFileNames: 'chunks/[name]-[hash].js',
      codeSplitting: codeSplitting(),
      postBanner: compileHint,
    },
  },
};

export default defineConfig(({ mode }) => ({
  ...fromSource,
  plugins: [workers({ forBundlers: mode !== 'standalone' }), ...sourcePlugins, hostFiles(), licenses()],
  define: { ...fromSource.define, 'process.env.NODE_ENV': '"production"' },
  logLevel: 'warn',
  build: {
    target: 'es2022',
    sourcemap: true,
    reportCompressedSize: false,
    ...(mode === 'standalone' ? standalone : library),
  },
}));
