import { dataFile } from '../../../attachments/documents/data-file.js';
import type { DrawnPage, PageSize, PdfDrawer } from '../../../attachments/documents/pdf/drawing/drawer.js';
import { WorkerClient } from '../../../shared/worker/client.js';
import { fromWorker, type ViewerProblem } from '../problem.js';

export interface PdfFile {
  sizes: PageSize[];
  /** One page at a time. `scale` is in pixels for each point. */
  draw: (pageNumber: number, scale: number) => Promise<DrawnPage>;
}

async function loadDataFile(fileName: string): Promise<Uint8Array | undefined> {
  const urls = fileName.endsWith('.bcmap')
    ? (await import('../../../attachments/documents/character-maps.js')).characterMaps
    : (await import('../../../attachments/documents/drawing-data.js')).drawingData;
  return dataFile(urls, fileName);
}

/** Opens a PDF in a worker, which ends with `signal`. */
export async function openPdf(blob: Blob, signal: AbortSignal): Promise<PdfFile> {
  // The one refusal that opening has is `encrypted`, which is a viewer's problem by the same name.
  const worker = await WorkerClient.start<PdfDrawer, ViewerProblem>(
    import('../../../attachments/documents/pdf-worker.js?standalone'),
    { signal, toError: fromWorker },
  );
  const need = (fileName: string) =>
    void loadDataFile(fileName)
      .catch(() => undefined)
      .then((bytes) => worker.call('supply', fileName, bytes))
      // The worker has ended, as the call that asked is told.
      .catch(() => undefined);
  return {
    sizes: await worker.call('open', blob, need),
    draw: (pageNumber, scale) => worker.call('draw', pageNumber, scale, need),
  };
}
