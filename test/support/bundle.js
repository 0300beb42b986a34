import { build, mergeConfig } from 'vite';
import { fromSource } from '../../vite.config.ts';

const contentOf = ({ code, source = code }) => (typeof source === 'string' ? source : Buffer.from(source));

/**
 * Builds browser entries from source, in memory, as the package itself is built.
 * `input` maps an output path without its extension to a file. Resolves to a map from URL path to content.
 */
export async function bundle(input, config = {}) {
  const base = {
    ...fromSource,
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      minify: false,
      target: 'es2022',
      modulePreload: false,
      reportCompressedSize: false,
      rolldownOptions: { input, external: [/^\/__web-dev-server__/], output: { entryFileNames: '[name].js' } },
    },
  };
  const { output } = await build(mergeConfig(base, config));
  return new Map(output.map((file) => [`/${file.fileName}`, contentOf(file)]));
}
