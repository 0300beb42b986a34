// `agent-interface/duckdb` in Node. A bundler for the browser gets ./browser/index.ts, which has the same exports.
import type { QueryEngine } from '../artifacts/query-engine.js';
import type { TableResult } from '../tools/table-result.js';
import type { Tool } from '../tools/tool.js';
import { lazyEngine } from './engine.js';
import type { QueryEngineOptions, QueryToolOptions } from './options.js';
import { toolOn } from './tool.js';

export type { QueryEngine, QueryEngineOptions, QueryToolOptions };

/** DuckDB, loaded with the first query. In a page, assign it to `queryEngine` to give the explorer its SQL tab. */
export const queryEngine = ({ timeoutMs, maxMemoryBytes = 512e6 }: QueryEngineOptions = {}): QueryEngine =>
  lazyEngine(async () => (await import('./node/platform.js')).runner, { timeoutMs, maxMemoryBytes });

/** The `query_artifacts` tool: SQL over table artifacts, whose result is another. */
export const queryTool = (options: QueryToolOptions): Tool<TableResult['details']> =>
  toolOn(options.engine ?? queryEngine(options), options);
