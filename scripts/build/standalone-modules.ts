import { basename } from 'node:path';
import { build, type Plugin, type Rolldown } from 'vite';

const SUFFIX = '?standalone';

/**
 * Makes `import('./file.js?standalone')` a module with all of its imports built in. Any bundler that meets it later
 * gives it a file of its own, which a worker can run. `new URL(…, import.meta.url)` is lost on esbuild.
 *
 * That file must import nothing, or the worker would run the host's page. A bundler adds an import of its own helpers
 * for a free `require` and for an `import()`. The readers have both, on paths for Node and plug-ins that we never take.
 */
export const standaloneModules = (): Plugin => ({
  name: 'standalone-modules',
  enforce: 'pre',
  apply: 'build',
  async load(id) {
    if (!id.endsWith(SUFFIX)) return;
    const [{ output }] = (await build({
      configFile: false,
      logLevel: 'error',
      build: {
        write: false,
        target: 'es2022',
        minify: false,
        lib: { entry: id.slice(0, -SUFFIX.length), formats: ['es'] },
        rolldownOptions: { output: { codeSplitting: false } },
      },
    })) as [Rolldown.RolldownOutput];
    const [{ code, moduleIds }] = output;
    return {
      code: `var require;\n${code.replaceAll('await import(', 'await Promise.reject(')}`,
      moduleType: 'js',
      meta: { builtIn: moduleIds },
    };
  },
});

/**
 * For the published library. webpack replaces `import.meta.url` with a path on the build machine, but copies a file
 * that `new URL` names, so each standalone module falls back on naming itself. Vite is told not to make that copy.
 */
export const standaloneModulesInWebpack = (): Plugin => ({
  name: 'standalone-modules-in-webpack',
  generateBundle(_, bundle) {
    const address = /^var url = import\.meta\.url;$/m;
    for (const file of Object.values(bundle)) {
      if (file.type !== 'chunk' || !file.moduleIds.some((id) => id.endsWith(SUFFIX))) continue;
      if (!address.test(file.code)) this.error(`${file.fileName} does not export its own url.`);
      const copy = `new URL(/* @vite-ignore */ './${basename(file.fileName)}', import.meta.url).href`;
      file.code = file.code.replace(address, `var url = /^file:/.test(import.meta.url) ? ${copy} : import.meta.url;`);
    }
  },
});
