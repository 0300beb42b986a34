import { WorkerClient, type WorkerFailure } from '../shared/worker/client.js';
import type { ReadProgress } from '../tables/import/decode.js';
import type { DocumentReader, DocumentRequest } from './documents/protocol.js';
import { LIMITS } from './limits.js';
import { loadReader, Refusal, requireSize } from './refusal.js';

/** The text of a PDF or Office file. A worker reads it, so the page stays alive and the work can be ended. */
export async function readDocument(request: DocumentRequest, progress: ReadProgress): Promise<string> {
  requireSize(request.file, LIMITS.documentBytes);
  try {
    return await readInWorker(request, progress);
  } catch (error) {
    if (!(error instanceof Refusal && error.reason === 'font')) throw error;
    const { characterMaps } = await loadReader(import('./documents/character-maps.js'));
    return readInWorker({ ...request, characterMaps }, progress);
  }
}

const toRefusal = ({ kind, expected, cause }: WorkerFailure<Refusal>) =>
  new Refusal(expected?.reason ?? (kind === 'not-loaded' ? 'no-reader' : 'unreadable'), expected?.values, { cause });

async function readInWorker(request: DocumentRequest, { signal, onProgress }: ReadProgress): Promise<string> {
  const reading = new AbortController();
  const worker = await WorkerClient.start<DocumentReader, Refusal>(
    request.format === 'pdf'
      ? import('./documents/pdf-worker.js?standalone')
      : import('./documents/office-worker.js?standalone'),
    { signal: signal ? AbortSignal.any([signal, reading.signal]) : reading.signal, toError: toRefusal },
  );
  const limit = LIMITS.readingSeconds;
  const deadline = setTimeout(() => reading.abort(new Refusal('too-slow', { limit })), limit * 1000);
  try {
    return await worker.call('read', request, (share) => onProgress?.(share));
  } finally {
    clearTimeout(deadline);
    reading.abort();
  }
}
