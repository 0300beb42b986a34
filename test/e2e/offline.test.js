import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assistant, toolCall, toolResult, user } from '../support/agent.js';
import { launchChrome, servePage } from '../support/page.js';

/* global chat, list -- these are the page's. */

async function openThenGoOffline(t) {
  const [browser, server] = await Promise.all([launchChrome(), servePage('test/support/storage-page.js')]);
  t.after(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage();
  await page.goto(server.url);
  await page.locator('message-editor textarea').waitFor();
  await page.context().setOffline(true);
  return page;
}

/** `whileAway` takes the chat out of the page while the connection comes back. */
async function assertPartArrives(t, { whileAway }) {
  const page = await openThenGoOffline(t);
  const messages = [user('Go'), assistant(toolCall('count_rows')), toolResult('count_rows', '12'), assistant('Twelve')];
  await page.evaluate((messages) => {
    const session = list.createSession();
    session.state.messages = messages;
    chat.session = session;
  }, messages);
  const missing = page.getByText('Part of this message could not be loaded.');
  await missing.waitFor();

  if (whileAway) await page.evaluate(() => chat.remove());
  await page.context().setOffline(false);
  await page.waitForFunction(() => navigator.onLine);
  if (whileAway) await page.evaluate(() => list.after(chat));
  await page.getByRole('button', { name: 'count_rows' }).waitFor();
  assert.equal(await missing.count(), 0);
}

test('a part that could not be loaded arrives once the connection is back', (t) =>
  assertPartArrives(t, { whileAway: false }));

test('it also arrives in a chat that was out of the page at that moment', (t) =>
  assertPartArrives(t, { whileAway: true }));

test('so does an element that could not be loaded', async (t) => {
  const page = await openThenGoOffline(t);
  await page.evaluate(
    (messages) => {
      const session = list.createSession();
      session.state.messages = messages;
      Object.assign(chat, { session, feedback: true });
    },
    [user('Go'), assistant('Gone')],
  );
  await page.locator('message-editor [role=alert]').getByText(/./).first().waitFor();

  await page.context().setOffline(false);
  await page.getByRole('button', { name: 'Good reply' }).waitFor();
});
