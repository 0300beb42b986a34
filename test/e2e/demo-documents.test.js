import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import axe from 'axe-core';
import { unzipSync } from 'fflate';
import { PROMPTS } from '../../demo/shared/prompts.ts';
import { startDemo, visitDemo } from '../support/demo.js';
import { launchChrome } from '../support/page.js';

const NAMES = ['Payments review.md', 'Payments by city.pdf', 'Payment amounts.png', 'Loan calculator.html'];

/** The bytes of the latest file of each name in the demo's store. */
async function storedFiles(folder) {
  const paths = (await readdir(folder, { recursive: true })).filter((path) => path.endsWith('.bin'));
  // The edit is the later version of the report.
  paths.sort((a, b) => a.includes('_edit_') - b.includes('_edit_'));
  const files = {};
  for (const path of paths) {
    const { fileName } = JSON.parse(await readFile(join(folder, `${path}.meta`), 'utf8'));
    files[fileName] = await readFile(join(folder, path));
  }
  return files;
}

test('a report, its revision, a PDF, an image and a page open beside the chat, download and outlast a reload', async (t) => {
  const demo = await startDemo();
  t.after(demo.stop);
  const browser = await launchChrome();
  t.after(() => browser.close());
  const { page, panel, list, input, button, send, idle, download, problems } = await visitDemo(t, browser, demo.url);
  const view = panel.locator('artifact-view');
  async function ask(prompt, cards) {
    await send(prompt.en);
    await list
      .getByRole('button', { name: `Preview ${cards}` })
      .last()
      .waitFor();
    await idle();
  }

  await send(PROMPTS.report.en);
  await view.getByText('Writing…').waitFor();
  await view.getByRole('heading', { name: 'Findings' }).waitFor();
  await view.getByText('No action is needed').waitFor();
  await idle();
  assert.ok(await input.evaluate((field) => field.matches(':focus')));

  await send(PROMPTS.revise.en);
  await view.getByText('Version 2 of 2').waitFor();
  await idle();
  await button('Show changes', view).click();
  for (const text of ['No action is needed', 'Review the refunds']) await view.getByText(text).first().waitFor();

  await ask(PROMPTS.pdf, NAMES[1]);
  await ask(PROMPTS.image, NAMES[2]);
  await list.getByRole('img', { name: NAMES[2] }).waitFor();
  await ask(PROMPTS.page, NAMES[3]);

  const contents = [
    view.getByText('Review the refunds'),
    view.getByText('Zürich'),
    view.getByRole('img', { name: NAMES[2] }),
    view.getByRole('button', { name: /^Run/ }),
  ];
  const stored = await storedFiles(demo.folder);
  async function openEach() {
    for (const [at, name] of NAMES.entries()) {
      await button(`Preview ${name}`, panel).click();
      await contents[at].first().waitFor();
      assert.deepEqual(await download(button(`Download ${name}`, view)), { name, bytes: stored[name] });
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ iframes: false }));
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
      await button('Back to artifacts').click();
    }
  }
  await button('Back to artifacts').click();
  await openEach();

  await page.locator('agent-interface').evaluate(({ storage, session }) => storage.chats.persist(session).flush());
  await page.reload();
  await panel.getByRole('heading', { name: 'Artifacts 4' }).waitFor();
  await openEach();
  const zipped = Object.entries(unzipSync((await download(button('Download all'))).bytes));
  assert.deepEqual(Object.fromEntries(zipped.map(([name, bytes]) => [name, Buffer.from(bytes)])), stored);
  assert.deepEqual(problems, []);
});

test('the page works once the reader presses Run, where the policy allows it', async (t) => {
  const demo = await startDemo({ DEMO_RUN_PAGES: '1' });
  t.after(demo.stop);
  const browser = await launchChrome();
  t.after(() => browser.close());
  const { panel, button, send, shown } = await visitDemo(t, browser, demo.url);
  await send(PROMPTS.page.en);
  await shown('The page is ready');
  await button('Run', panel).click();
  const calculator = panel.frameLocator('iframe[sandbox~=allow-scripts]').frameLocator('iframe');
  await calculator.getByLabel('Amount').fill('500000');
  await calculator.getByText('2,358.34').waitFor();
});
