// With its parser loaded beside it, pdf.js starts no worker of its own.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import { getDocument, VerbosityLevel, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { Refusal } from '../refusal.js';
import type { DocumentRequest, Section } from './protocol.js';

interface Annotation {
  fieldName?: string;
  fieldValue?: string | string[] | null;
  subtype: string;
  contentsObj?: { str: string };
}

/** What people typed into form fields and comments is not part of a page's content. */
function annotationText({ fieldName, fieldValue, subtype, contentsObj }: Annotation): string {
  if (fieldName && fieldValue?.length) return `\n[Field ${fieldName}: ${String(fieldValue)}]`;
  return contentsObj?.str && subtype !== 'Popup' && subtype !== 'Link' ? `\n[Comment: ${contentsObj.str}]` : '';
}

async function pageText(page: PDFPageProxy): Promise<string> {
  let text = '';
  // Not getTextContent, which iterates a stream in a way that WebKit lacks.
  const reader = (
    page.streamTextContent() as ReadableStream<Awaited<ReturnType<typeof page.getTextContent>>>
  ).getReader();
  for (let next; !(next = await reader.read()).done;) {
    for (const item of next.value.items) if ('str' in item) text += item.str + (item.hasEOL ? '\n' : '');
  }
  return text + ((await page.getAnnotations()) as Annotation[]).map(annotationText).join('');
}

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

  for (let number = 1; number <= pdf.numPages; number++) {
    const text = await pageText(await pdf.getPage(number)).finally(() => {
      if (missingMaps.length > 0) throw new Refusal('font');
    });
    yield { heading: `Page ${number}`, text, share: number / pdf.numPages };
  }
}
