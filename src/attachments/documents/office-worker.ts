import { serveReader } from './protocol.js';

serveReader(async function* ({ file, format, maxLength }) {
  const parts = await (await import('./package.js')).unpack(file);
  if (format === 'docx') yield* (await import('./docx.js')).readDocx(parts, maxLength);
  else if (format === 'xlsx') yield* (await import('./xlsx.js')).readXlsx(parts);
  else yield* (await import('./pptx.js')).readPptx(parts);
});
