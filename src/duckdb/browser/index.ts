// `agent-interface/duckdb` in a page. It has the exports of ../index.ts, whose types stand for both.
import type * as entry from '../index.js';
import { lazyEngine } from '../engine.js';
import { toolOn } from '../tool.js';

export const queryEngine = ({
  timeoutMs,
  maxMemoryBytes = 1e9,
  wasm,
}: entry.QueryEngineOptions = {}): entry.QueryEngine =>
  lazyEngine(async () => (await import('./platform.js')).runnerFor(wasm), { timeoutMs, maxMemoryBytes });

export const queryTool: typeof entry.queryTool = (options) => toolOn(options.engine ?? queryEngine(options), options);
