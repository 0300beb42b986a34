import type { ArtifactReference } from '../../artifacts/reference.js';
import type { ArtifactSource } from '../../artifacts/source/source.js';
import { downloadWhole } from '../../artifacts/source/whole-download.js';
import { startExplorerWorker, type ExplorerWorker } from '../../tables/engine/explorer-worker.js';
import { loadTable, type LoadedTable } from '../../tables/engine/load-table.js';
import { refuseIfTooLarge, type FileOptions } from '../../tables/engine/protocol.js';

export interface LoadedFile extends LoadedTable {
  worker: ExplorerWorker;
}

interface LoadOptions extends Pick<FileOptions, 'lang' | 'header' | 'columnTypes'> {
  /** Stops the download, and later ends the worker. */
  signal: AbortSignal;
  onProgress: (receivedBytes: number, sizeBytes?: number) => void;
}

/** Streams the whole file into a worker. The page downloads it, since only the page's source has the credentials. */
export async function loadFile(
  source: ArtifactSource,
  artifact: ArtifactReference,
  options: LoadOptions,
): Promise<LoadedFile> {
  const { delimiter, formulaGuard } = artifact;
  const [worker, { body, sizeBytes }] = await Promise.all([
    startExplorerWorker(options.signal),
    downloadWhole(source, artifact, options.signal),
  ]);
  refuseIfTooLarge(sizeBytes);
  const onProgress = (receivedBytes: number) => options.onProgress(receivedBytes, sizeBytes);
  return { worker, ...(await loadTable(worker, body, { ...options, delimiter, formulaGuard, onProgress })) };
}
