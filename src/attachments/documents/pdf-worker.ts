import { serve } from '../../shared/worker/serve.js';
import { Refusal } from '../refusal.js';
import { readPdf } from './pdf/read.js';
import { joinSections, type DocumentReader } from './protocol.js';

const reader: DocumentReader = {
  read: (request, onProgress) => joinSections(readPdf(request), request, onProgress),
};
serve(reader, Refusal);
