import type { ReadProgress } from '../tables/import/decode.js';
import { startWorker } from '../shared/start-worker.js';
import type { DocumentReply, DocumentRequest } from './documents/protocol.js';
import { LIMITS } from './limits.js';
import { loadReader, Refusal, requireSize } from './refusal.js';

/** The text of a PDF or Office file. A worker reads it, so the page stays alive and the work can be ended. */
export async function readDocument(request: DocumentRequest, progress: ReadProgress): Promise<string> {
  requireSize(request.file, LIMITS.documentBytes);
  const { url } = await loadReader(
    request.format === 'pdf'
      ? import('./documents/pdf-worker.js?standalone')
      : import('./documents/office-worker.js?standalone'),
  );
  try {
    return await run(url, request, progress);
  } catch (error) {
    if (!(error instanceof Refusal && error.reason === 'font')) throw error;
    const { characterMaps } = await loadReader(import('./documents/character-maps.js'));
    return run(url, { ...request, characterMaps }, progress);
  }
}

function run(url: string, request: DocumentRequest, { signal, onProgress }: ReadProgress): Promise<string> {
  signal?.throwIfAborted();
  const worker = startWorker(url);
  let deadline: ReturnType<typeof setTimeout>;
  return new Promise<string>((resolve, reject) => {
    const limit = LIMITS.readingSeconds;
    deadline = setTimeout(() => reject(new Refusal('too-slow', { limit })), limit * 1000);
    signal?.addEventListener('abort', () => reject(signal.reason as Error));
    worker.onerror = (event) => {
      // An error that is left unhandled would be reported as the page's own.
      event.preventDefault();
      reject(new Refusal(event instanceof ErrorEvent ? 'unreadable' : 'no-reader', {}, { cause: event }));
    };
    worker.onmessage = ({ data }: MessageEvent<DocumentReply>) => {
      // pdf.js posts a greeting of its own, which has no type.
      if (data.type === 'progress') onProgress?.(data.share);
      if (data.type === 'text') resolve(data.text);
      if (data.type === 'refusal') reject(new Refusal(data.reason, data.values, { cause: data.detail }));
    };
    worker.postMessage(request);
  }).finally(() => {
    clearTimeout(deadline);
    worker.terminate();
  });
}
