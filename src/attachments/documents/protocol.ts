import type { ImportChoices } from '../../tables/import/choices.js';
import { Refusal } from '../refusal.js';

export interface DocumentRequest {
  file: File;
  format: 'pdf' | 'docx' | 'pptx';
  maxLength: number;
  /** For a PDF: `data:` URLs of character maps, by path. */
  characterMaps?: Record<string, string>;
}

/** The reader's answers to questions about a workbook, by the index of their sheet. */
export interface WorkbookChoices {
  sheets?: Partial<Record<number, ImportChoices>>;
}

export interface WorkbookRequest extends WorkbookChoices {
  file: File;
}

export interface SheetTable {
  csv: Blob;
  /** What the workbook and the reader have settled. */
  choices: ImportChoices;
  /** For each column, the unit that its numbers are shown with. */
  units: (string | undefined)[];
  hasMerges: boolean;
}

export interface Sheet {
  name: string;
  isHidden: boolean;
  /** The text of its charts, text boxes and comments. */
  remarks: string[];
  /** Absent if no cell has a value, as on a chart's own sheet. */
  table?: SheetTable;
}

export type OnProgress = (share: number) => void;

/** What a document's worker offers. */
export interface DocumentReader {
  read(request: DocumentRequest, onProgress: OnProgress): Promise<string>;
}

export interface OfficeReader extends DocumentReader {
  readWorkbook(request: WorkbookRequest, onProgress: OnProgress): Promise<Sheet[]>;
}

/** A page or slide. */
export interface Section {
  heading?: string;
  text: string;
  /** The share of the document that has been read with it. */
  share?: number;
}

export async function joinSections(
  sections: AsyncIterable<Section>,
  { maxLength }: DocumentRequest,
  onProgress: OnProgress,
): Promise<string> {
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
