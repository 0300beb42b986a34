import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { artifactHandler, fileStore, nodeListener } from '../../src/server/index.ts';
import { tableResult } from '../../src/tools/index.ts';
import { launchChrome, listen, servePage } from '../support/page.js';

const POLICY = "default-src 'self'; connect-src http://127.0.0.1:*; require-trusted-types-for 'script'";
const rows = Array.from({ length: 100_000 }, (_, at) => [at, `東京 ${(at * 7919) % 10_007}`]);
const expected = Buffer.from(`\uFEFFk,v\r\n${rows.map((row) => `${row}\r\n`).join('')}`);

/** Sends the first 50 kB of a response. Then it drops the connection, or ends the body as if it were whole. */
function breakOff(response, how) {
  const { write, end } = response;
  let sent = 0;
  response.write = (chunk) => {
    if (sent > 50_000) return true;
    if ((sent += chunk.length) <= 50_000) write.call(response, chunk);
    else
      write.call(response, chunk.subarray(0, -1), () => (how === 'drop' ? response.socket.end() : end.call(response)));
    return true;
  };
  response.end = () => response;
}

describe('a download in a real browser, from another origin', () => {
  let root, site, browser, store, artifact;

  before(async () => {
    root = await mkdtemp(join(tmpdir(), 'download-'));
    store = fileStore({ root });
    const table = { store, scope: 'case-a', tool: 'sql', fileName: '売上 100%.csv', columns: ['k', 'v'], rows };
    ({ artifact } = (await tableResult(table)).details);
    site = await servePage('test/support/artifacts-page.js', { headers: { 'content-security-policy': POLICY } });
    browser = await launchChrome();
  });

  after(async () => {
    await browser.close();
    site.close();
    await rm(root, { recursive: true });
  });

  describe('with no room for a blob', () => {
    /** Presses Download, then Save as. `fail(response, count)` may spoil the response to each download request. */
    async function saveAs(t, picker, fail = () => false) {
      const serve = nodeListener(artifactHandler({ store, authorize: () => 'case-a', allowedOrigins: [site.url] }));
      let count = 0;
      const backend = await listen(
        (request, response) => (request.method === 'GET' && fail(response, ++count)) || serve(request, response),
      );
      t.after(backend.close);
      const page = await browser.newPage();
      await page.goto(site.url);
      // A test can neither fill the disk nor answer the native picker. The file that it gives is real.
      await page.evaluate(async (picker) => {
        const folder = await navigator.storage.getDirectory();
        Response.prototype.blob = () => Promise.reject(new TypeError('Failed to fetch'));
        window.showSaveFilePicker = async ({ suggestedName }) => {
          if (picker !== 'chosen') throw new DOMException('', picker);
          return (window.chosen = await folder.getFileHandle(suggestedName, { create: true }));
        };
      }, picker);
      await page.evaluate((args) => window.showArtifact(...args), [artifact, backend.url]);
      const button = (name) => page.getByRole('button', { name });
      await button(/^Download/).click();
      await button('Save as…').click();
      const saved = () => page.evaluate(async () => (await window.chosen.getFile()).text());
      const finished = () => page.locator('[part=download-status]').waitFor({ state: 'detached' });
      return { page, button, saved, finished };
    }
    const whole = new TextDecoder().decode(expected);

    it('streams into a chosen file', async (t) => {
      const { page, saved, finished } = await saveAs(t, 'chosen');
      await finished();
      assert.equal(await page.evaluate(() => window.chosen.name), '売上 100%.csv');
      assert.ok((await saved()) === whole);
    });

    it('leaves nothing of a short download in the file, and retries into it', async (t) => {
      const headers = { 'content-type': 'text/csv', 'access-control-allow-origin': site.url };
      const endShort = (response, count) => count === 2 && response.writeHead(200, headers).end('k,v\r\n');
      const { page, button, saved, finished } = await saveAs(t, 'chosen', endShort);
      await page.getByText('The download was incomplete').waitFor();
      assert.equal(await saved(), '');
      await button('Retry').click();
      await finished();
      assert.ok((await saved()) === whole);
    });

    it('keeps the offer when the picker is dismissed, and drops it when the picker is barred', async (t) => {
      await (await saveAs(t, 'AbortError')).button('Save as…').click();
      await (await saveAs(t, 'SecurityError')).page.getByText('leave private browsing').waitFor();
    });
  });

  it('is whole when Content-Encoding is dropped', async (t) => {
    const handler = artifactHandler({ store, authorize: () => 'case-a', allowedOrigins: [site.url] });
    const backend = await listen(
      nodeListener(async (request) => {
        const response = await handler(request);
        response.headers.delete('content-encoding');
        return response;
      }),
    );
    t.after(backend.close);
    const page = await browser.newPage();
    await page.goto(site.url);
    await page.evaluate((args) => window.showArtifact(...args), [artifact, backend.url]);
    const saved = page.waitForEvent('download');
    await page.getByRole('button', { name: /^Download/ }).click();
    assert.ok(expected.equals(await readFile(await (await saved).path())));
  });

  for (const how of ['drop', 'end']) {
    it(`is whole, under its own name, after a gzipped body breaks off (${how})`, async (t) => {
      const authorize = (request) => request.headers.get('x-token') ?? undefined;
      const serve = nodeListener(artifactHandler({ store, authorize, allowedOrigins: [site.url] }));
      const ranges = [];
      const backend = await listen((request, response) => {
        if (request.method === 'GET' && ranges.push(request.headers.range) === 1) breakOff(response, how);
        return serve(request, response);
      });
      t.after(backend.close);

      const page = await browser.newPage();
      const violations = [];
      page.on(
        'console',
        (message) => /Content Security|Trusted/.test(message.text()) && violations.push(message.text()),
      );
      await page.goto(site.url);
      await page.evaluate((args) => window.showArtifact(...args), [artifact, backend.url]);
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('button', { name: /^Download/ }).click(),
      ]);

      assert.equal(download.suggestedFilename(), '売上 100%.csv');
      assert.ok(expected.equals(await readFile(await download.path())));
      assert.equal(ranges.length, 2);
      assert.match(ranges[1], /^bytes=\d+-$/);
      assert.deepEqual(violations, []);
    });
  }
});
