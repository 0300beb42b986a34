// Reads the table of a chart into the explorer's engine.

import type { Input } from '../../artifacts/find-input.js';
import type { ArtifactReference } from '../../artifacts/reference.js';
import type { ExplorerWorker } from '../../tables/engine/explorer-worker.js';
import { loadTable, type LoadedTable } from '../../tables/engine/load-table.js';
import { ExplorerError, MAX_FILE_BYTES } from '../../tables/engine/protocol.js';
import { explainFailure } from '../explain-failure.js';
import { ToolError } from '../tool-error.js';
import type { ChartToolOptions } from './chart-tool.js';

export interface Reading extends ChartToolOptions {
  maxBytes: number;
  /** Also frees the table. */
  signal: AbortSignal;
}

export interface Table extends LoadedTable {
  worker: ExplorerWorker;
  reference: ArtifactReference;
}

const FAULTS: Partial<Record<ExplorerError['reason'], string>> = {
  encoding: 'is not UTF-8 text',
  quotes: 'has a quote that is not closed',
  ragged: 'has more cells than the header',
};

async function startExplorer(signal: AbortSignal): Promise<ExplorerWorker> {
  if ('document' in globalThis && 'Worker' in globalThis) {
    return (await import('../../tables/engine/explorer-worker.js')).startExplorerWorker(signal);
  }
  return (await import('../../tables/engine/explorer-here.js')).startExplorerHere(signal);
}

export async function readTable(id: string, input: Input, { store, maxBytes, signal }: Reading): Promise<Table> {
  const { fileName = 'table.csv', truncated, options } = input;
  const limit = Math.min(maxBytes, MAX_FILE_BYTES);
  function refuseIfOver(bytes = 0) {
    if (bytes <= limit) return;
    throw new ToolError(`The table is over ${limit / 1e6} MB. Group it with a query, and chart the result.`);
  }

  try {
    const [worker, body] = await Promise.all([startExplorer(signal), input.download(refuseIfOver)]);
    const table = await loadTable(worker, body, { ...options, lang: 'en', signal, onProgress: refuseIfOver });
    const { totalRows } = table;
    const local = input.origin === store ? store.local : undefined;
    const reference = { id, fileName, totalRows, truncated, formulaGuard: options.formulaGuard, local };
    return { ...table, worker, reference };
  } catch (cause) {
    if (!(cause instanceof ExplorerError) || !FAULTS[cause.reason]) return explainFailure(cause);
    const place = cause.row ? `Row ${cause.row} of the table` : 'The table';
    throw new ToolError(`${place} ${FAULTS[cause.reason]}.`, { cause });
  }
}
