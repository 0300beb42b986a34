import { serve } from '../../shared/worker/serve.js';
import { Refusal } from '../refusal.js';
import { pdfDrawer } from './pdf/drawing/drawer.js';
import { readPdf } from './pdf/read.js';
import { joinSections, type DocumentReader } from './protocol.js';

const reader: DocumentReader = {
  read: (request, onProgress) => joinSections(readPdf(request), request, onProgress),
};
// The viewer draws with the same worker, so that the package holds pdf.js once.
serve({ ...reader, ...pdfDrawer() }, Refusal);
