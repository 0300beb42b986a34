import type { WasmFiles } from '../options.js';

/** Vite's dev server takes a package's name for a folder beside our file. A peer lies beside our package. */
const addressOf = ({ href }: URL) => href.replace('/agent-interface/dist/chunks/@duckdb/', '/@duckdb/');

/** The host's bundler copies these from its own installation, so they come from its own origin. */
export const bundledFiles = (): WasmFiles => ({
  module: addressOf(new URL('@duckdb/duckdb-wasm/dist/duckdb-eh.wasm', import.meta.url)),
  worker: addressOf(new URL('@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js', import.meta.url)),
});
