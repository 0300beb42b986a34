import { CSV } from '../media-type.js';
import { ArtifactError, type Bytes } from './source.js';

interface CollectOptions {
  signal: AbortSignal;
  onProgress: (receivedBytes: number) => void;
}

const noSpace = (cause?: unknown) => new ArtifactError('no-space', 'The browser could not hold the file.', { cause });

/** Passes bytes on and reports how many. */
function counter(onProgress: CollectOptions['onProgress']) {
  let received = 0;
  return new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
    transform(chunk, controller) {
      onProgress((received += chunk.length));
      controller.enqueue(chunk);
    },
  });
}

/**
 * Reads a download into a blob, or rejects if it fails. The browser builds the blob from the stream,
 * outside the JavaScript heap, and moves a large one to disk.
 */
export async function collect(body: Bytes, { signal, onProgress }: CollectOptions, type = CSV): Promise<Blob> {
  let received = 0;
  const { readable, writable } = counter((bytes) => onProgress((received = bytes)));
  const pipe = new AbortController();
  const stop = () => pipe.abort(signal.reason);
  signal.throwIfAborted();
  signal.addEventListener('abort', stop);

  // `blob()` hides why its stream failed, so the pipe is the one to ask.
  const piped = body.pipeTo(writable, { signal: pipe.signal });
  const built = new Response(readable, { headers: { 'content-type': type } }).blob().catch((cause: unknown) => {
    pipe.abort(noSpace(cause));
    return undefined;
  });
  const [blob] = await Promise.all([built, piped]);
  if (blob?.size !== received) throw noSpace();
  return blob;
}

/** Streams a download into a file on disk. The browser gives the file its content only once all of it has arrived. */
export async function writeInto(
  target: FileSystemFileHandle,
  body: Bytes,
  { signal, onProgress }: CollectOptions,
): Promise<void> {
  const refuse = (cause: unknown): never => {
    throw noSpace(cause);
  };
  let file: FileSystemWritableFileStream;
  const sink = new WritableStream<Uint8Array<ArrayBuffer>>({
    start: async () => (file = await target.createWritable().catch(refuse)),
    write: (chunk) => file.write(chunk).catch(refuse),
    close: () => file.close().catch(refuse),
    abort: () => file.abort(),
  });
  await body.pipeThrough(counter(onProgress)).pipeTo(sink, { signal });
}
