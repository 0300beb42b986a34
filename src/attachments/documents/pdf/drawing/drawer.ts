import { getDocument, VerbosityLevel, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { Refusal } from '../../../refusal.js';
import { offscreenOptions, surface } from './canvas.js';
import { placeLinks, placeText, type PlacedLink, type PlacedText } from './overlay.js';

export interface PageSize {
  width: number;
  height: number;
}

export interface DrawnPage {
  bitmap: ImageBitmap;
  texts: PlacedText[];
  links: PlacedLink[];
  /** A picture on it could not be decoded. */
  isIncomplete: boolean;
}

/** Asks for one of pdf.js's data files, which is then to be given to `supply`. */
export type NeedFile = (fileName: string) => void;

export interface PdfDrawer {
  /** The size of each page, in points. */
  open(file: Blob, need: NeedFile): Promise<PageSize[]>;
  /** `scale` is in pixels for each point. */
  draw(pageNumber: number, scale: number, need: NeedFile): Promise<DrawnPage>;
  supply(fileName: string, bytes: Uint8Array | undefined): void;
}

/** Draws the pages of one file. All of pdf.js runs in the worker, so no page of any weight can hold up the host's. */
export function pdfDrawer(): PdfDrawer {
  let pdf: PDFDocumentProxy;
  let needFile: NeedFile;
  const waiting = new Set<{ fileName: string; take: (bytes: Uint8Array | undefined) => void }>();

  class BinaryDataFactory {
    async fetch({ filename: fileName }: { filename: string }): Promise<Uint8Array> {
      const bytes = await new Promise<Uint8Array | undefined>((take) => {
        waiting.add({ fileName, take });
        needFile(fileName);
      });
      if (!bytes) throw new Error(`${fileName} is not bundled`);
      return bytes;
    }
  }

  return {
    async open(file, need) {
      needFile = need;
      pdf = await getDocument({
        ...offscreenOptions(),
        data: await file.arrayBuffer(),
        BinaryDataFactory,
        isEvalSupported: false,
        verbosity: VerbosityLevel.ERRORS,
      }).promise.catch((error: unknown) => {
        throw (error as Error).name === 'PasswordException' ? new Refusal('encrypted') : error;
      });
      const sizeOf = async (number: number) => {
        const { width, height } = (await pdf.getPage(number)).getViewport({ scale: 1 });
        return { width, height };
      };
      const first = await sizeOf(1);
      // A broken page says so when its turn comes to be drawn.
      return Promise.all(Array.from({ length: pdf.numPages }, (_, index) => sizeOf(index + 1).catch(() => first)));
    },

    async draw(pageNumber, scale, need) {
      needFile = need;
      const page = await pdf.getPage(pageNumber);
      const viewport = page.getViewport({ scale });
      const { canvas } = surface(Math.ceil(viewport.width), Math.ceil(viewport.height));
      // Drawing for display waits on the window's animation frames.
      await page.render({ canvas: canvas as unknown as HTMLCanvasElement, viewport, intent: 'print' }).promise;
      const isIncomplete = [...page.objs].some(([, data]) => data === null);
      const [texts, links] = await Promise.all([placeText(page), placeLinks(page, pdf)]);
      page.cleanup();
      return { bitmap: canvas.transferToImageBitmap(), texts, links, isIncomplete };
    },

    supply(fileName, bytes) {
      const request = [...waiting].find((each) => each.fileName === fileName);
      if (!request) return;
      waiting.delete(request);
      request.take(bytes);
    },
  };
}
