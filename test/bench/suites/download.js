// Downloads a large file through the panel, and watches the page's JavaScript memory. `GIGABYTES=0.5` makes it shorter.
import assert from 'node:assert/strict';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { chromium } from 'playwright-core';
import { CHROME_FLAGS, findChrome } from '../../../scripts/system.mjs';
import { servePage } from '../../support/page.js';

const megabyte = Buffer.alloc(1e6, '13800000000,42,ok\r\n');
const count = Math.round(Number(process.env.GIGABYTES ?? 2.2) * 1000);
const sizeBytes = count * megabyte.length;

const site = await servePage('test/support/artifacts-page.js', {
  listener(_, response) {
    response.writeHead(200, { 'content-type': 'text/csv', 'content-length': sizeBytes });
    Readable.from(Array(count).fill(megabyte)).pipe(response);
  },
});
// Playwright's usual contexts are private windows, where a blob cannot move to disk.
const profile = await mkdtemp(join(tmpdir(), 'download-'));
const context = await chromium.launchPersistentContext(profile, {
  executablePath: await findChrome(),
  args: CHROME_FLAGS,
});

try {
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  await page.goto(site.url);
  await page.evaluate((artifact) => window.showArtifact(artifact), { id: 'large', fileName: 'large.csv', sizeBytes });

  const peak = { heap: 0, buffers: 0 };
  const sampler = setInterval(async () => {
    const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage').catch(() => ({}));
    peak.heap = Math.max(peak.heap, usedSize ?? 0);
    peak.buffers = Math.max(peak.buffers, backingStorageSize ?? 0);
  }, 100).unref();

  const started = performance.now();
  const saved = page.waitForEvent('download', { timeout: 300_000 });
  await page.getByRole('button', { name: /^Download/ }).click();
  const refused = page.getByRole('alert').textContent({ timeout: 300_000 }).then(assert.fail);
  const path = await (await Promise.race([saved, refused])).path();
  const seconds = (performance.now() - started) / 1000;
  clearInterval(sampler);
  assert.equal((await stat(path)).size, sizeBytes);

  const inMB = (bytes) => `${Math.round(bytes / 1e6)} MB`;
  console.log('| Download | Time | Peak JS heap | Peak array buffers |\n| --- | --- | --- | --- |');
  console.log(`| ${inMB(sizeBytes)} | ${seconds.toFixed(1)} s | ${inMB(peak.heap)} | ${inMB(peak.buffers)} |`);
} finally {
  await context.close();
  site.close();
  await rm(profile, { recursive: true });
}
