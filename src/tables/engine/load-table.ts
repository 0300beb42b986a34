import type { ExplorerWorker } from './explorer-worker.js';
import { refuseIfTooLarge, type ColumnReading, type FileOptions, type TableShape, type TotalRow } from './protocol.js';

/** How far the download may run ahead of the parser. */
const CHUNKS_IN_FLIGHT = 4;

export interface LoadedTable extends TableShape {
  readings: ColumnReading[];
  totalRow?: TotalRow;
}

export interface LoadOptions extends FileOptions {
  signal: AbortSignal;
  /** It may throw, to give up. */
  onProgress: (receivedBytes: number) => void;
}

/** Streams a whole file into an explorer. */
export async function loadTable(
  worker: ExplorerWorker,
  body: ReadableStream<Uint8Array>,
  { signal, onProgress, ...options }: LoadOptions,
): Promise<LoadedTable> {
  await worker.call('open', options);
  let received = 0;
  const writes: Promise<void>[] = [];
  const write = async (chunk: Uint8Array) => {
    refuseIfTooLarge((received += chunk.length));
    // A copy, since the worker takes it over and the source may still need its own.
    const written = worker.call('write', new Uint8Array(chunk));
    // Its failure surfaces when its turn comes, and is not unhandled until then.
    written.catch(() => undefined);
    onProgress(received);
    if (writes.push(written) > CHUNKS_IN_FLIGHT) await writes.shift();
  };
  await body.pipeTo(new WritableStream({ write }), { signal });
  await Promise.all(writes);
  const [shape, readings, totalRow] = await Promise.all([
    worker.call('end'),
    worker.call('readings'),
    worker.call('totalRow'),
  ]);
  return { ...shape, readings, totalRow };
}
