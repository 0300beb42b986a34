import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChrome, servePage } from '../support/page.js';

/* global chat, storage, script, LiveReply, sessions, showKeyedChat -- these are the page's. */

const POLICY = "default-src 'self'; style-src 'self'; require-trusted-types-for 'script'";
let browser, server;

before(async () => {
  const headers = { 'content-security-policy': POLICY };
  [browser, server] = await Promise.all([launchChrome(), servePage('test/support/storage-page.js', { headers })]);
});

after(() => Promise.all([browser.close(), server.close()]));

async function openTab(context) {
  const page = await context.newPage();
  await page.goto(server.url);
  await page.locator('message-editor textarea').waitFor();
  return page;
}

async function ask(page, question, answer) {
  await page.evaluate((text) => script.push(text ?? new LiveReply().write('In progress')), answer);
  await page.locator('message-editor textarea').fill(question);
  await page.keyboard.press('Enter');
  await shown(page, answer ?? 'In progress');
}

const shown = (page, text) => page.locator('message-list').getByText(text).waitFor();
const flush = (page) => page.evaluate(() => storage.chats.persist(chat.session).flush());

const editorOf = (page) => page.locator('message-editor textarea');

test('a second tab shows a run as running, and keeps its text when the first is closed', async () => {
  const context = await browser.newContext();
  const [first, second] = [await openTab(context), await openTab(context)];
  await ask(first, 'First question', 'First answer');
  await second.getByRole('button', { name: 'First question', exact: true }).click();
  await ask(first, 'Second question');
  await shown(second, 'In progress');
  await second.getByRole('button', { name: 'Stop reply' }).waitFor();
  await second.getByRole('img', { name: 'Running' }).waitFor();
  await first.close();

  await shown(second, 'This reply broke off');
  await second.getByRole('img', { name: 'Running' }).waitFor({ state: 'hidden' });
  await second.reload();
  await shown(second, 'In progress');
  assert.equal(await second.evaluate(() => chat.session.state.messages.length), 4);
  await second.evaluate(() => script.push('And the rest'));
  await second.getByRole('button', { name: 'Continue' }).click();
  await shown(second, 'And the rest');
  assert.equal(await second.evaluate(() => chat.session.state.messages.length), 5);
});

test('a reload keeps what was typed and streamed in the very last moment', async () => {
  const page = await openTab(await browser.newContext());
  const typeAndReload = (text) =>
    Promise.all([
      page.waitForEvent('load'),
      page.evaluate((typed) => {
        // No write can finish before the page has gone.
        IDBDatabase.prototype.transaction = () => {
          throw new DOMException('The connection is closing', 'InvalidStateError');
        };
        chat.setInput(typed);
        location.reload();
      }, text),
    ])
      .then(() => editorOf(page).waitFor())
      .then(() => editorOf(page).inputValue());

  assert.equal(await typeAndReload('In a new chat'), 'In a new chat');
  await ask(page, 'Question');
  assert.equal(await typeAndReload('During a reply'), 'During a reply');
  await shown(page, 'In progress');
});

test('a file that waits on a question holds the message back, and outlasts a reload', async () => {
  const page = await openTab(await browser.newContext());
  const buffer = Buffer.from('day,calls\n01/02/2030,7\n');
  await page
    .locator('message-editor input[type=file]')
    .setInputFiles({ name: 'days.csv', mimeType: 'text/csv', buffer });
  await page.getByRole('button', { name: 'Read again' }).waitFor();
  await editorOf(page).fill('Sum it');
  await page.keyboard.press('Enter');
  await page.getByText('Not sent: answer the question about days.csv').waitFor();
  await flush(page);

  await page.reload();
  await page.getByRole('button', { name: 'Read again' }).click();
  await page.evaluate(() => script.push('Seven'));
  await editorOf(page).press('Enter');
  await shown(page, 'Seven');
  const [sent] = await page.evaluate(() => chat.session.state.messages);
  assert.deepEqual([sent.content[0].text, sent.attachments[0].name], ['Sum it', 'days.csv']);
});

test('a typed key lasts for its tab, unless the user has it remembered', async () => {
  const context = await browser.newContext();
  async function isAskedForKey(page) {
    await page.evaluate(() => showKeyedChat());
    await editorOf(page).fill('Hi');
    await page.keyboard.press('Enter');
    const field = page.getByLabel('API key', { exact: true });
    await field.or(page.locator('message-list').getByText('Answer')).waitFor();
    return field.isVisible();
  }
  async function enterKey(page) {
    await page.getByLabel('API key', { exact: true }).fill('typed-key-0123');
    await page.getByRole('button', { name: 'Save' }).click();
    await shown(page, 'Answer');
  }

  const first = await openTab(context);
  assert.equal(await isAskedForKey(first), true);
  await enterKey(first);
  await first.reload();
  assert.equal(await isAskedForKey(first), false);

  const second = await openTab(context);
  assert.equal(await isAskedForKey(second), true);
  await second.getByLabel('Remember on this device').check();
  await enterKey(second);
  assert.equal(await isAskedForKey(await openTab(context)), false);
});

test('a really full quota shows an error, and the next write makes up for it', async () => {
  const context = await browser.newContext();
  const page = await context.newPage();
  await page.goto(`${server.url}/page.css`);
  const cdp = await context.newCDPSession(page);
  const setQuota = (quotaSize) => cdp.send('Storage.overrideQuotaForOrigin', { origin: server.url, quotaSize });
  await setQuota(100_000);
  await page.goto(server.url);
  await page.locator('message-editor textarea').waitFor();
  // Random, because the browser compresses what it stores.
  await page.evaluate(() => script.push(Array.from({ length: 20_000 }, Math.random).join(' ')));
  await page.evaluate(() => chat.sendMessage('Large'));
  await page.getByRole('alert').getByText('storage is full').waitFor();

  await setQuota(undefined);
  await ask(page, 'Small', 'Fits');
  await flush(page);
  await page.reload();
  await shown(page, 'Fits');
  assert.equal(await page.evaluate(() => chat.session.state.messages.length), 4);
});

test('chats that were left are freed, but not one that is running', async () => {
  const page = await openTab(await browser.newContext());
  await page.evaluate(() => (window.sessions = []));
  for (const answer of [undefined, 'A', 'B', 'C', 'D'].map((name) => name && `Answer ${name}`)) {
    await ask(page, 'Question', answer);
    await page.evaluate(() => sessions.push(new WeakRef(chat.session)));
    await flush(page);
    await page.getByRole('button', { name: 'New chat' }).click();
    await page.locator('message-list').getByText('Question', { exact: true }).waitFor({ state: 'hidden' });
  }
  await page.requestGC();
  const alive = await page.evaluate(() => sessions.map((session) => session.deref() !== undefined));
  assert.deepEqual(alive.slice(0, 4), [true, false, false, false]);
});
