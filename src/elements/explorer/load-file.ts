import type { ArtifactReference } from '../../artifacts/reference.js';
import type { ArtifactSource } from '../../artifacts/source/source.js';
import { downloadWhole } from '../../artifacts/source/whole-download.js';
import {
  refuseIfTooLarge,
  type ColumnReading,
  type FileOptions,
  type TableShape,
  type TotalRow,
} from '../../tables/engine/protocol.js';
import { startExplorerWorker, type ExplorerWorker } from '../../tables/engine/explorer-worker.js';

/** How far the download may run ahead of the parser. */
const CHUNKS_IN_FLIGHT = 4;

export interface LoadedFile extends TableShape {
  worker: ExplorerWorker;
  readings: ColumnReading[];
  totalRow?: TotalRow;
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
  { signal, onProgress, ...options }: LoadOptions,
): Promise<LoadedFile> {
  const { delimiter, formulaGuard } = artifact;
  const [worker, { body, sizeBytes }] = await Promise.all([
    startExplorerWorker(signal),
    downloadWhole(source, artifact, signal),
  ]);
  refuseIfTooLarge(sizeBytes);
  await worker.call('open', { ...options, delimiter, formulaGuard });

  let received = 0;
  const writes: Promise<void>[] = [];
  const write = async (chunk: Uint8Array) => {
    refuseIfTooLarge((received += chunk.length));
    // A copy, since the worker takes it over and the source may still need its own.
    const written = worker.call('write', new Uint8Array(chunk));
    // Its failure surfaces when its turn comes, and is not unhandled until then.
    written.catch(() => undefined);
    onProgress(received, sizeBytes);
    if (writes.push(written) > CHUNKS_IN_FLIGHT) await writes.shift();
  };
  await body.pipeTo(new WritableStream({ write }), { signal });
  await Promise.all(writes);
  const [shape, readings, totalRow] = await Promise.all([
    worker.call('end'),
    worker.call('readings'),
    worker.call('totalRow'),
  ]);
  return { worker, ...shape, readings, totalRow };
}
