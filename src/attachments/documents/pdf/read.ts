// With its parser loaded beside it, pdf.js starts no worker of its own.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import { getDocument, VerbosityLevel } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { Refusal } from '../../refusal.js';
import type { DocumentRequest, Section } from '../protocol.js';
import { pageText } from './page.js';
import { LineWriter } from './tables.js';

export async function* readPdf({ file, characterMaps = {} }: DocumentRequest): AsyncGenerator<Section> {
  // pdf.js drops the text of a font whose map is missing, with no error.
  const missingMaps: string[] = [];
  class BinaryDataFactory {
    fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
      const url = Object.entries(characterMaps).find(([path]) => path.endsWith(`/${filename}`))?.[1];
      if (url) return Promise.resolve(Uint8Array.from(atob(url.replace(/^.*?,/, '')), (byte) => byte.charCodeAt(0)));
      if (kind === 'cMapUrl') missingMaps.push(filename);
      return Promise.reject(new Error(`${filename} is not bundled`));
    }
  }

  const pdf = await getDocument({
    data: await file.arrayBuffer(),
    BinaryDataFactory,
    isEvalSupported: false,
    stopAtErrors: true,
    verbosity: VerbosityLevel.ERRORS,
  }).promise.catch((error: unknown) => {
    throw (error as Error).name === 'PasswordException' ? new Refusal('encrypted') : error;
  });

  const writer = new LineWriter();
  for (let number = 1; number <= pdf.numPages; number++) {
    const text = await pageText(await pdf.getPage(number), writer).finally(() => {
      if (missingMaps.length > 0) throw new Refusal('font');
    });
    yield { heading: `Page ${number}`, text, share: number / pdf.numPages };
  }
}
