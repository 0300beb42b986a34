import { serveReader } from './protocol.js';

serveReader(async function* (request) {
  yield* (await import('./pdf.js')).readPdf(request);
});
