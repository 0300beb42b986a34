// With its parser loaded beside it, pdf.js starts no worker of its own.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import { getDocument, VerbosityLevel } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { Refusal } from '../../refusal.js';
import { dataFile } from '../data-file.js';
import type { DocumentRequest, Section } from '../protocol.js';
import { drawingOf } from './drawing.js';
import { pageText } from './page.js';
import { LineWriter } from './tables.js';

type DocumentOptions = Extract<Parameters<typeof getDocument>[0], { stopAtErrors?: boolean }>;

export async function* readPdf({ file, characterMaps = {} }: DocumentRequest): AsyncGenerator<Section> {
  // pdf.js drops the text of a font whose map is missing, with no error.
  const missingMaps: string[] = [];
  class BinaryDataFactory {
    fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
      const bytes = dataFile(characterMaps, filename);
      if (bytes) return Promise.resolve(bytes);
      if (kind === 'cMapUrl') missingMaps.push(filename);
      return Promise.reject(new Error(`${filename} is not bundled`));
    }
  }

  const open = async (options: Pick<DocumentOptions, 'stopAtErrors' | 'maxImageSize' | 'disableFontFace'>) =>
    getDocument({
      data: await file.arrayBuffer(),
      BinaryDataFactory,
      isEvalSupported: false,
      verbosity: VerbosityLevel.ERRORS,
      ...options,
    }).promise.catch((error: unknown) => {
      throw (error as Error).name === 'PasswordException' ? new Refusal('encrypted') : error;
    });
  const pdf = await open({ stopAtErrors: true });
  // Lines are read from a second copy, which skips images. To the first, a skipped image would be an error.
  const drawn = await open({ maxImageSize: 0, disableFontFace: true });

  const writer = new LineWriter();
  for (let number = 1; number <= pdf.numPages; number++) {
    const drawing = await drawingOf(await drawn.getPage(number));
    const text = await pageText(await pdf.getPage(number), drawing, writer).finally(() => {
      if (missingMaps.length > 0) throw new Refusal('font');
    });
    yield { heading: `Page ${number}`, text, share: number / pdf.numPages };
  }
}
