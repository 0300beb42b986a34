import express from 'express';
import { createHandlers } from './handlers.js';

/** Serves handlers.js, on the app's own copy of the package. */
export async function backend(app) {
  const library = { ...(await app.import('agent-interface/server')), ...(await app.import('agent-interface/tools')) };
  const site = express().get('/favicon.ico', (_, response) => response.end());
  for (const [name, handler] of Object.entries(createHandlers(library, app.path('.artifacts')))) {
    site.use(`/agent/${name}`, library.nodeListener(handler));
  }
  return site;
}
