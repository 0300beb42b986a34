// Reads the table of a chart into the explorer's engine.

import { isTable } from '../../artifacts/media-type.js';
import type { ArtifactReference } from '../../artifacts/reference.js';
import { withFilePages } from '../../artifacts/source/file-page.js';
import { failureOf, type ArtifactPage, type ArtifactSource } from '../../artifacts/source/source.js';
import { downloadWhole } from '../../artifacts/source/whole-download.js';
import { StoredArtifact, storeSource } from '../../artifacts/store/reader.js';
import type { ExplorerWorker } from '../../tables/engine/explorer-worker.js';
import { loadTable, type LoadedTable } from '../../tables/engine/load-table.js';
import { ExplorerError, MAX_FILE_BYTES } from '../../tables/engine/protocol.js';
import { explainFailure } from '../explain-failure.js';
import { typeOfDownload } from '../read-text.js';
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

/** Where a table is, and what is known of it before it is read. */
export interface FoundTable extends Pick<ArtifactReference, 'id' | 'formulaGuard' | 'local'> {
  source: ArtifactSource;
  header: ArtifactPage;
}

export async function findTable(id: string, { store, scope, source, signal }: Reading): Promise<FoundTable> {
  const stored = await StoredArtifact.open(store, { scope, id }).catch((error: unknown) =>
    source && failureOf(error) === 'gone' ? undefined : explainFailure(error),
  );
  // A source does not say whether a file is guarded, but a `'` before a formula is far likelier a guard than data.
  if (source && !stored) return { id, source, formulaGuard: true, header: await headerOf(id, source, signal) };
  const own = storeSource(store, scope);
  const { formulaGuard } = stored?.metadata.table ?? {};
  return { id, source: own, formulaGuard, local: store.local, header: await headerOf(id, own, signal) };
}

async function headerOf(id: string, source: ArtifactSource, signal: AbortSignal): Promise<ArtifactPage> {
  const request = { limit: 1, signal };
  return source.preview(id, request).catch(async (error: unknown) => {
    const file = await source.download(id, { signal }).catch(() => explainFailure(error));
    await file.body.cancel();
    const mediaType = typeOfDownload(file);
    if (!isTable({ mediaType })) throw new ToolError(`Only a table can be charted, and this is ${mediaType}.`);
    return withFilePages(source, { id, fileName: '' }).preview(id, request).catch(explainFailure);
  });
}

async function startExplorer(signal: AbortSignal): Promise<ExplorerWorker> {
  if ('document' in globalThis && 'Worker' in globalThis) {
    return (await import('../../tables/engine/explorer-worker.js')).startExplorerWorker(signal);
  }
  return (await import('../../tables/engine/explorer-here.js')).startExplorerHere(signal);
}

export async function readTable({ source, header, ...known }: FoundTable, reading: Reading): Promise<Table> {
  const { signal } = reading;
  const { id, formulaGuard } = known;
  const { columns, columnTypes } = header;
  const limit = Math.min(reading.maxBytes, MAX_FILE_BYTES);
  function refuseIfOver(bytes = 0) {
    if (bytes <= limit) return;
    throw new ToolError(`The table is over ${limit / 1e6} MB. Group it with a query, and chart the result.`);
  }

  try {
    const worker = await startExplorer(signal);
    const { body, fileName, sizeBytes } = await downloadWhole(source, { id, fileName: '' }, signal);
    refuseIfOver(sizeBytes);
    const options = { lang: 'en', header: columns, columnTypes, formulaGuard, signal, onProgress: refuseIfOver };
    const table = await loadTable(worker, body, options);
    const { totalRows } = table;
    if (totalRows < (header.totalRows ?? 0)) throw new ToolError('Only part of the table arrived. Try again.');
    const reference = { ...known, fileName: fileName ?? 'table.csv', totalRows };
    return { ...table, worker, reference };
  } catch (cause) {
    if (!(cause instanceof ExplorerError) || !FAULTS[cause.reason]) return explainFailure(cause);
    const place = cause.row ? `Row ${cause.row} of the table` : 'The table';
    throw new ToolError(`${place} ${FAULTS[cause.reason]}.`, { cause });
  }
}
