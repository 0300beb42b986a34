import type { Plugin } from 'vite';

const ADDRESS = /new URL\((?=['"]@duckdb\/)/g;
const MASK = 'new HostUrl(';

/** Leaves `new URL('@duckdb/…', import.meta.url)` for the host's bundler. Vite would build the files in. */
export const hostFiles = (): Plugin => ({
  name: 'host-files',
  enforce: 'pre',
  transform: (code, id) => (id.includes('/src/duckdb/') ? { code: code.replace(ADDRESS, MASK), map: null } : null),
  renderChunk: (code) => (code.includes(MASK) ? { code: code.replaceAll(MASK, 'new URL('), map: null } : null),
});
