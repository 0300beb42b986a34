import { serve } from '../../shared/worker/serve.js';
import { Refusal } from '../refusal.js';

export interface DocumentRequest {
  file: File;
  format: 'pdf' | 'docx' | 'xlsx' | 'pptx';
  maxLength: number;
  /** For a PDF: `data:` URLs of character maps, by path. */
  characterMaps?: Record<string, string>;
}

type OnProgress = (share: number) => void;

/** What a document's worker offers. */
export interface DocumentReader {
  read(request: DocumentRequest, onProgress: OnProgress): Promise<string>;
}

/** A page, sheet or slide. */
export interface Section {
  heading?: string;
  text: string;
  /** The share of the document that has been read with it. */
  share?: number;
}

async function join(sections: AsyncIterable<Section>, maxLength: number, onProgress: OnProgress): Promise<string> {
  let all = '';
  let hasText = false;
  for await (const { heading, text, share } of sections) {
    const body = text.trim();
    hasText ||= body !== '';
    all += `${heading ? `[${heading}]\n` : ''}${body || '(no text)'}\n\n`;
    if (all.length > maxLength) throw new Refusal('too-long', { limit: maxLength });
    if (share) onProgress(share);
  }
  if (!hasText) throw new Refusal('no-text');
  return all.trimEnd();
}

/** Makes this worker a `DocumentReader`. */
export function serveReader(sectionsOf: (request: DocumentRequest) => AsyncIterable<Section>): void {
  const reader: DocumentReader = {
    read: (request, onProgress) => join(sectionsOf(request), request.maxLength, onProgress),
  };
  serve(reader, Refusal);
}
