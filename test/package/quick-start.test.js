// Follows the README's quick start to the letter. Only the provider's answers are scripted.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { pathToFileURL } from 'node:url';
import express from 'express';
import { samplesOf } from '../../scripts/samples.mjs';
import { App, tarball } from '../hosts/support/app.js';
import { download, enterKey, send, shows, visit } from '../hosts/support/visit.js';
import { answerAsAnthropic } from './anthropic.js';

const quickStart = samplesOf('README.md').filter(({ section }) => section === 'Quick start');
const block = (language) => quickStart.find((sample) => sample.language === language).code;

const SOURCES = { 'a tarball': tarball, 'a git URL': `git+${pathToFileURL(process.cwd())}` };

for (const [name, source] of Object.entries(SOURCES)) {
  it(`runs the quick start, installed from ${name}`, async (t) => {
    const app = new App();
    app.write('package.json', '{ "type": "module" }');
    app.write('index.html', block('html'));
    app.write('main.ts', block('ts'));
    await app.run('sh', '-ec', block('sh').replace(/git\+file:\S+/, `'${source}'`));
    await app.run('npm', 'install', 'vite@8', 'typescript@6');
    await app.run('npx', 'tsc', '--noEmit', '--strict', '--skipLibCheck', 'main.ts');
    await app.run('npx', 'vite', 'build');

    const servers = { built: express.static(app.path('dist')), 'on the dev server': await app.devServer(t) };
    for (const [how, files] of Object.entries(servers)) {
      const site = express().get('/favicon.ico', (_, response) => response.end());
      await t.test(how, () => visit(site.use(files), askForSquares));
    }
  });
}

async function askForSquares(page) {
  const requests = await answerAsAnthropic(page, [{ tool: 'list_squares' }, { text: 'Here they are.' }]);
  await page.goto('/');
  await send(page, 'List the squares');
  await enterKey(page, 'not-a-real-key');
  await shows(page, 'Here they are.');

  const lines = (await download(page)).split('\r\n');
  assert.deepEqual([lines.length, lines[0], lines.at(-2)], [100_002, '\uFEFFn,square', '99999,9999800001']);
  assert.deepEqual(
    requests.map((request) => request.headers()['x-api-key']),
    ['not-a-real-key', 'not-a-real-key'],
  );
  assert.ok(requests[1].postData().length < 20_000, 'the model gets a reference, not the rows');
}
