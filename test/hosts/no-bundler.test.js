import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { before, describe, it } from 'node:test';
import express from 'express';
import { samplesOf } from '../../scripts/samples.mjs';
import { answerAsAnthropic } from '../package/anthropic.js';
import { bundle } from '../support/bundle.js';
import { listen } from '../support/page.js';
import { App } from './support/app.js';
import { backend } from './support/backend.js';
import { STRICT_POLICY } from './support/policy.js';
import { TOUR_RESULT } from './support/tour.js';
import { attachFiles, doMainJob, enterKey, send, shows, visit } from './support/visit.js';

describe('the standalone build', () => {
  let app, vendor, tourFiles;
  before(async () => {
    app = await App.host('plain');
    await app.run('npm', 'run', 'build');
    vendor = express.static(app.path('dist/vendor'));
    const build = { rolldownOptions: { preserveEntrySignatures: 'strict' } };
    tourFiles = await bundle({ tour: 'test/hosts/support/tour.js' }, { build });
  });

  /** Serves `html` as the page, the build at /vendor and again at /copy, and the tour. */
  const site = (html, headers = {}) =>
    express()
      .use((request, response, next) => {
        response.set(headers);
        return tourFiles.has(request.path) ? response.type('js').send(tourFiles.get(request.path)) : next();
      })
      .use(['/vendor', '/copy'], vendor)
      .get('/favicon.ico', (_, response) => response.end())
      .get('/', (_, response) => response.send(`<!doctype html><html lang="en"><body>${html}`));

  /** Loads the build from each of `folders`, then takes the tour with the exports of the last. */
  async function takeTour(page, ...folders) {
    await page.goto('/');
    const [result, before, after] = await page.evaluate(async (folders) => {
      const { tour, footprint } = await import('/tour.js');
      const before = footprint();
      const library = {};
      for (const folder of folders) {
        for (const name of ['index', 'tools', 'storage', 'remote', 'pi-agent-core']) {
          Object.assign(library, await import(`${folder}/${name}.js`));
        }
      }
      return [await tour(library), before, footprint()];
    }, folders);
    assert.deepEqual(result, TOUR_RESULT);
    assert.deepEqual(after, before);
  }

  /** Takes the tour under `policy`, which workers get too, and checks that the browser reports nothing. */
  async function tourUnder(policy, ...folders) {
    const reports = [];
    let probed;
    const probe = new Promise((resolve) => (probed = resolve));
    const reporting = site('', { 'content-security-policy': `${policy}; report-uri /report` });
    reporting.post('/report', express.json({ type: '*/*' }), ({ body: { 'csp-report': report } }, response) => {
      if (report['effective-directive'] === 'media-src') probed();
      else reports.push(report);
      response.end();
    });
    const use = async (page) => {
      await takeTour(page, ...folders);
      // This violation shows that reports arrive.
      page.removeAllListeners('console');
      await page.evaluate(() => void new Audio('data:,'));
      await probe;
    };
    await visit(reporting, use);
    assert.deepEqual(reports, []);
  }

  it('does the main job in a page with no bundler', async () => {
    await visit((await backend(app)).use(express.static(app.path('dist'))), async (page) => {
      await doMainJob(page);
      await attachFiles(page);
    });
  });

  it('calls a provider as the manual shows', async () => {
    const { code } = samplesOf('docs/frameworks.md').find(({ section }) => section === 'No bundler');
    await visit(site(code), async (page) => {
      await answerAsAnthropic(page, [{ text: 'Hello from the provider.' }]);
      await page.goto('/');
      await send(page, 'Hello');
      await enterKey(page, 'not-a-real-key');
      await shows(page, 'Hello from the provider.');
    });
  });

  it('shows every view under the documented CSP', async () => {
    assert.ok(readFileSync('docs/frameworks.md', 'utf8').includes(`\n${STRICT_POLICY}\n`));
    await tourUnder(STRICT_POLICY, '/vendor');
  });

  it('shows every view when loaded twice', () => tourUnder(`${STRICT_POLICY} 'allow-duplicates'`, '/vendor', '/copy'));

  it('shows every view when it is on another origin', async (t) => {
    const cdn = await listen(site('', { 'access-control-allow-origin': '*' }));
    t.after(cdn.close);
    await tourUnder(`${STRICT_POLICY}; script-src 'self' ${cdn.url}; worker-src blob: ${cdn.url}`, `${cdn.url}/vendor`);
  });

  it('shows every view on an intranet page that is not a secure context', async () => {
    const use = async (page) => {
      await takeTour(page, '/vendor');
      assert.equal(await page.evaluate(() => isSecureContext), false);
    };
    await visit(site(''), use, { hostname: 'intranet.test' });
  });

  it('warns of a second copy with another version', async () => {
    await visit(site(''), async (page) => {
      await page.goto('/');
      await page.evaluate(() => import('/vendor/index.js').then(() => {}));
      await page.route('/copy/**', async (route) => {
        const { version } = JSON.parse(readFileSync('package.json'));
        const response = await route.fetch();
        await route.fulfill({ response, body: (await response.text()).replaceAll(version, '99.0.0') });
      });
      const warning = page.waitForEvent('console', (line) => line.type() === 'warning');
      await page.evaluate(() => import('/copy/index.js').then(() => {}));
      assert.match((await warning).text(), /^agent-interface 99\.0\.0 is loaded, but <[\w-]+> is from \d/);
    });
  });

  it('names a tag that another library has taken', async () => {
    await visit(site(''), async (page) => {
      await page.goto('/');
      await page.evaluate(() => customElements.define('message-list', class extends HTMLElement {}));
      await assert.rejects(
        page.evaluate(() => import('/vendor/index.js')),
        /cannot register <message-list>: another library/,
      );
    });
  });
});
