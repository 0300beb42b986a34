import { WorkerClient, type WorkerFailure } from '../shared/worker/client.js';
import type { ReadProgress } from '../tables/import/decode.js';
import type { DocumentReader, DocumentRequest, OfficeReader, Sheet, WorkbookRequest } from './documents/protocol.js';
import { LIMITS } from './limits.js';
import { loadReader, Refusal, requireSize } from './refusal.js';

const loadPdfWorker = () => import('./documents/pdf-worker.js?standalone');
const loadOfficeWorker = () => import('./documents/office-worker.js?standalone');

/** The text of a PDF, DOCX or PPTX file. */
export async function readDocument(request: DocumentRequest, { signal, onProgress }: ReadProgress): Promise<string> {
  requireSize(request.file, LIMITS.documentBytes);
  const read = (characterMaps?: DocumentRequest['characterMaps']) =>
    inWorker(
      request.format === 'pdf' ? loadPdfWorker() : loadOfficeWorker(),
      signal,
      (worker: Reader<DocumentReader>) =>
        worker.call('read', { ...request, characterMaps }, (share) => onProgress?.(share)),
    );
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Refusal && error.reason === 'font')) throw error;
    return read((await loadReader(import('./documents/character-maps.js'))).characterMaps);
  }
}

export function readSheets(request: WorkbookRequest, { signal, onProgress }: ReadProgress): Promise<Sheet[]> {
  requireSize(request.file, LIMITS.documentBytes);
  return inWorker(loadOfficeWorker(), signal, (worker: Reader<OfficeReader>) =>
    worker.call('readWorkbook', request, (share) => onProgress?.(share)),
  );
}

type Reader<Api> = WorkerClient<Api, Refusal>;

const toError = ({ kind, expected, cause }: WorkerFailure<Refusal>) =>
  new Refusal(expected?.reason ?? (kind === 'not-loaded' ? 'no-reader' : 'unreadable'), expected?.values, { cause });

/** Reads in a worker of its own, so that the page stays alive and the work can be ended. */
async function inWorker<Api, Result>(
  script: Promise<{ url: string | Promise<string> }>,
  signal: AbortSignal | undefined,
  read: (worker: Reader<Api>) => Promise<Result>,
): Promise<Result> {
  const reading = new AbortController();
  const ended = signal ? AbortSignal.any([signal, reading.signal]) : reading.signal;
  const worker = await WorkerClient.start<Api, Refusal>(script, { signal: ended, toError });
  const limit = LIMITS.readingSeconds;
  const deadline = setTimeout(() => reading.abort(new Refusal('too-slow', { limit })), limit * 1000);
  try {
    return await read(worker);
  } finally {
    clearTimeout(deadline);
    reading.abort();
  }
}
