import type { WasmFiles } from '../options.js';

/** The host's bundler copies these from its own installation, so they come from its own origin. */
export const bundledFiles = (): WasmFiles => ({
  module: new URL('@duckdb/duckdb-wasm/dist/duckdb-eh.wasm', import.meta.url).href,
  worker: new URL('@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js', import.meta.url).href,
});
