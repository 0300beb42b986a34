import { serve } from '../../shared/worker/serve.js';
import { Refusal } from '../refusal.js';
import { OfficePackage } from './office/package.js';
import { readPptx } from './office/slides.js';
import { joinSections, type OfficeReader } from './protocol.js';
import { readDocx } from './word/read.js';
import { readWorkbook } from './workbook/read.js';

const reader: OfficeReader = {
  async read(request, onProgress) {
    const office = await OfficePackage.open(request.file);
    return joinSections(request.format === 'docx' ? readDocx(office) : readPptx(office), request, onProgress);
  },
  readWorkbook,
};
serve(reader, Refusal);
