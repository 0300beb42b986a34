import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { launchChrome, listen } from '../../support/page.js';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const output = join(root, '.cache/bench');
const { exports } = JSON.parse(await readFile(join(root, 'package.json'), 'utf8'));

/** How long deferred work is waited for. */
export const LATER_MS = 400;
/** A new browser is still starting its other processes, which on two cores makes any task take twice as long. */
const START_MS = 600;

const TYPES = { '.wasm': 'application/wasm', '.js': 'text/javascript', '.mjs': 'text/javascript', '.css': 'text/css' };
// No page may load anything from elsewhere.
const POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";

/** Builds `entry` for production as a host's app would, with `agent-interface` taken from the built package. */
export async function buildPage(name, entry, plugins = []) {
  const alias = Object.entries(exports).map(([path, target]) => ({
    find: new RegExp(`^agent-interface${path.slice(1)}$`),
    replacement: join(root, target.default ?? target),
  }));
  await build({
    root: join(root, 'test/bench'),
    base: `/${name}/`,
    configFile: false,
    logLevel: 'error',
    plugins,
    resolve: { alias },
    build: {
      outDir: join(output, name),
      emptyOutDir: true,
      cssCodeSplit: false,
      reportCompressedSize: false,
      rolldownOptions: {
        input: entry instanceof URL ? fileURLToPath(entry) : entry,
        preserveEntrySignatures: 'exports-only',
        output: { entryFileNames: 'page.js', assetFileNames: '[name][extname]' },
      },
    },
  });
}

const html = (name) => `<!doctype html><html lang="en"><meta charset="utf-8"><title>Benchmark</title>
<link rel="icon" href="data:,"><link rel="stylesheet" href="/${name}/style.css">
<body style="margin:0"><main style="height:100vh"></main>`;

/**
 * Opens a built page in a new browser. Its exports are the global `app`, and those of the page `beside` are `harness`.
 * Requests for anything else go to `listener`. `served` maps each file that the page fetched to its content.
 */
export async function openPage(name, { beside, listener = (_, response) => response.writeHead(404).end(), args } = {}) {
  const served = new Map();
  const server = await listen(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://page.invalid');
    const body = pathname === '/' ? html(name) : await readFile(join(output, pathname)).catch(() => undefined);
    if (body === undefined) return listener(request, response);
    served.set(pathname, body);
    const type = pathname === '/' ? 'text/html' : (TYPES[extname(pathname)] ?? 'application/octet-stream');
    response.writeHead(200, { 'content-type': type, 'content-security-policy': POLICY }).end(body);
  });
  const browser = await launchChrome(args ?? []);
  const close = () => browser.close().finally(server.close);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(server.url);
    await sleep(START_MS);
    if (beside) await page.evaluate(`import('/${beside}/page.js').then((module) => void (window.harness = module))`);
    await page.evaluate(`import('/${name}/page.js').then((module) => void (window.app = module))`);

    const cdp = await page.context().newCDPSession(page);
    await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
    const metrics = async () =>
      Object.fromEntries((await cdp.send('Performance.getMetrics')).metrics.map(({ name, value }) => [name, value]));

    /** Adds the main thread's CPU time to what `action` resolves to. */
    async function timed(action) {
      const before = await metrics();
      const result = await action();
      const after = await metrics();
      const spent = (key) => (after[key] - before[key]) * 1000;
      const layoutMs = spent('LayoutDuration') + spent('RecalcStyleDuration');
      return { ...result, cpuMs: spent('TaskDuration'), scriptMs: spent('ScriptDuration'), layoutMs };
    }

    /** Lets deferred work finish and collects garbage. Resolves to the CPU time of that work and what is left. */
    async function settle() {
      const { cpuMs } = await timed(() => sleep(LATER_MS));
      await cdp.send('HeapProfiler.collectGarbage');
      const { JSHeapUsedSize, Nodes } = await metrics();
      return { laterMs: cpuMs, heapMB: JSHeapUsedSize / 1e6, nodes: Nodes };
    }

    return { page, cdp, browser, served, errors, timed, settle, close };
  } catch (error) {
    await close();
    throw error;
  }
}
