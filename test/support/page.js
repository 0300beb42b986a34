import { once } from 'node:events';
import { createServer } from 'node:http';
import { chromium } from 'playwright-core';
import { CHROME_FLAGS, findChrome } from '../../scripts/system.mjs';
import { bundle } from './bundle.js';

const HTML = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test page</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="/favicon.ico">
<link rel="stylesheet" href="/page.css"><body><main></main><script type="module" src="/page.js"></script>`;
const CSS = ':root{color-scheme:light dark}html,body,main{height:100%;margin:0}';
const TYPES = {
  wasm: 'application/wasm',
  js: 'text/javascript',
  mjs: 'text/javascript',
  css: 'text/css',
  '/': 'text/html',
  ico: 'image/x-icon',
};

export const launchChrome = async (args = []) =>
  chromium.launch({ executablePath: await findChrome(), args: [...CHROME_FLAGS, ...args] });

/** Serves a Node request listener on a free loopback port. */
export async function listen(listener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Serves a page with an empty `<main>` that runs the module `entry`. Other requests go to `listener`. */
export async function servePage(entry, { listener = (_, response) => response.writeHead(404).end(), headers } = {}) {
  const files = (await bundle({ page: entry })).set('/', HTML).set('/page.css', CSS).set('/favicon.ico', '');
  return listen((request, response) => {
    const [path] = request.url.split('?');
    if (!files.has(path)) return listener(request, response);
    const type = TYPES[path.split('.').at(-1)] ?? 'application/octet-stream';
    response.writeHead(200, { 'content-type': type, ...headers }).end(files.get(path));
  });
}
