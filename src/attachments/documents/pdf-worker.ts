import { serveReader } from './protocol.js';

export const url = import.meta.url;

// The page evaluates this module too, to learn its address, and must not get the reader's globals and polyfills.
serveReader(async function* (request) {
  yield* (await import('./pdf.js')).readPdf(request);
});
