import { Refusal, type RefusalReason, type RefusalValues } from '../refusal.js';

export interface DocumentRequest {
  file: File;
  format: 'pdf' | 'docx' | 'xlsx' | 'pptx';
  maxLength: number;
  /** For a PDF: `data:` URLs of character maps, by path. */
  characterMaps?: Record<string, string>;
}

export type DocumentReply =
  | { type: 'progress'; share: number }
  | { type: 'text'; text: string }
  | { type: 'refusal'; reason: RefusalReason; values: RefusalValues; detail: string };

/** A page, sheet or slide. */
export interface Section {
  heading?: string;
  text: string;
  /** The share of the document that has been read with it. */
  share?: number;
}

const reply = (message: DocumentReply) => postMessage(message);

async function join(sections: AsyncIterable<Section>, maxLength: number): Promise<string> {
  let all = '';
  let hasText = false;
  for await (const { heading, text, share } of sections) {
    const body = text.trim();
    hasText ||= body !== '';
    all += `${heading ? `[${heading}]\n` : ''}${body || '(no text)'}\n\n`;
    if (all.length > maxLength) throw new Refusal('too-long', { limit: maxLength });
    if (share) reply({ type: 'progress', share });
  }
  if (!hasText) throw new Refusal('no-text');
  return all.trimEnd();
}

/** In a worker, answers a `DocumentRequest`. */
export function serve(read: (request: DocumentRequest) => AsyncIterable<Section>): void {
  if (!('WorkerGlobalScope' in globalThis)) return;
  addEventListener('message', ({ data }: MessageEvent<DocumentRequest>) => {
    join(read(data), data.maxLength).then(
      (text) => reply({ type: 'text', text }),
      (error: unknown) => {
        const { reason, values } = error instanceof Refusal ? error : new Refusal('unreadable');
        reply({ type: 'refusal', reason, values, detail: String(error) });
      },
    );
  });
}
