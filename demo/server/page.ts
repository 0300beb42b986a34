import { fileURLToPath } from 'node:url';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { build, type Rolldown } from 'vite';
import { fromSource } from '../../vite.config.js';

/**
 * Code comes from this server alone, except for the inline code that Run needs: a frame inherits this policy.
 * `connect-src` is open only so that the user can choose any provider.
 */
const POLICY = [
  `default-src 'self'`,
  `script-src 'self' 'wasm-unsafe-eval' 'unsafe-inline'`,
  `style-src 'self' 'unsafe-inline'`,
  `img-src 'self' data:`,
  `font-src 'self' data:`,
  `media-src blob:`,
  `connect-src 'self' http: https: wss:`,
].join('; ');

/** Builds the host page in memory, and serves it. */
export async function hostPage() {
  const { output } = (await build({
    ...fromSource,
    root: fileURLToPath(new URL('../page', import.meta.url)),
    configFile: false,
    logLevel: 'error',
    build: { write: false, target: 'es2022', reportCompressedSize: false, cssMinify: false },
  })) as Rolldown.RolldownOutput;
  const files = new Map(output.map((file) => [file.fileName, Buffer.from('code' in file ? file.code : file.source)]));

  return new Hono().get('*', (context) => {
    const name = context.req.path.slice(1) || 'index.html';
    const file = files.get(name);
    if (!file) return context.notFound();
    return context.body(file, 200, { 'content-type': getMimeType(name) ?? '', 'content-security-policy': POLICY });
  });
}
