import assert from 'node:assert/strict';
import { test } from 'node:test';
import Papa from 'papaparse';
import { CASES } from '../../demo/shared/cases.ts';
import { startDemo, visitDemo } from '../support/demo.js';
import { launchChrome } from '../support/page.js';
import { until } from '../support/stores.js';

const QUESTION = 'Export all call records';
const FILE = '通话记录.csv';

test('ask, and get a complete CSV in the artifact panel', async (t) => {
  const demo = await startDemo();
  t.after(demo.stop);
  const browser = await launchChrome();
  t.after(() => browser.close());
  const { page, panel, list, button, send, shown, idle, download, problems } = await visitDemo(t, browser, demo.url);

  const rows = panel.getByRole('listitem');
  const collapse = button('Collapse artifacts');
  const expand = page.getByRole('button', { name: 'Show artifacts' });
  const resizer = page.getByRole('separator', { name: 'Resize artifacts' });
  const hasWidth = (width) => until(async () => (await panel.boundingBox())?.width === width);
  async function act(name) {
    await rows.hover();
    return rows.getByRole('button', { name });
  }
  async function artifactList() {
    await rows.waitFor();
    return {
      shown: await rows.allInnerTexts(),
      references: await panel.locator('artifact-download').evaluateAll(referencesOf),
    };
  }

  // Ask: the panel opens by itself with the artifact.
  await hasWidth(0);
  await send(QUESTION);
  await shown('The file has');
  await idle();
  await page.getByRole('heading', { name: 'Artifacts 1' }).waitFor();
  const live = await artifactList();
  assert.match(live.shown[0], /通话记录\.csv[^]*New[^]*SELECT \* FROM calls[^]*38,263 rows · [\d.]+ MB/);
  const restored = { ...live, shown: [live.shown[0].replace('New\n', '')] };
  await hasWidth(340);

  // Collapse, expand, resize.
  await collapse.click();
  await hasWidth(6);
  await expand.press('Enter');
  await hasWidth(340);
  const grip = await resizer.boundingBox();
  const [x, y] = [grip.x + grip.width / 2, grip.y + 200];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 100, y, { steps: 4 });
  await page.mouse.up();
  await hasWidth(440);

  // Preview 200 rows.
  const [response] = await Promise.all([page.waitForResponse(/\/preview\?/), (await act('Preview')).click()]);
  assert.equal((await response.json()).rows.length, 200);
  await page.getByText('38,263 rows in total').waitFor();
  await page.getByRole('columnheader', { name: '主叫号码' }).last().waitFor();
  await page.getByLabel('Go to row').fill('200');
  await page.getByLabel('Go to row').press('Enter');
  await page.locator('[role=grid] [aria-rowindex="201"] [aria-colindex="2"]', { hasText: '200' }).waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });

  // Download: a BOM, the header, every row and the long cell whole.
  const { name, bytes } = await download(await act('Download'));
  assert.equal(name, FILE);
  assert.deepEqual([...bytes.subarray(0, 3)], [0xef, 0xbb, 0xbf]);
  const { data, errors } = Papa.parse(bytes.subarray(3).toString(), { newline: '\r\n', skipEmptyLines: true });
  const [header, ...records] = data;
  assert.deepEqual(errors, []);
  assert.deepEqual(header, ['序号', '主叫号码', '被叫号码', '开始时间', '通话时长', '基站', '备注']);
  assert.equal(records.length, 38_263);
  assert.ok(records.every((record, at) => record.length === header.length && record[0] === String(at + 1)));
  assert.equal(records[149][6], '通话记录全文摘要，续'.repeat(500));
  assert.deepEqual([records[2][6], records[4][6]], ['对方说 "明天再谈", 随后挂断', '第一次未接通\n十分钟后回拨']);

  // A long reply pushes the producing message out of view.
  await send('Explain how to spot outliers');
  await shown('Review the flagged accounts');
  await idle();
  await page.locator('agent-interface').evaluate(({ storage, session }) => storage.chats.persist(session).flush());

  // Reload: the artifact, the width and the collapsed state are still there.
  await collapse.click();
  await page.reload();
  await shown('Review the flagged accounts');
  await button('Show artifacts: 1').waitFor();
  await hasWidth(6);
  await expand.press('Enter');
  await hasWidth(440);
  assert.deepEqual(await artifactList(), restored);

  // Show in chat.
  const card = list.locator('artifact-card');
  const isCardInView = async () => {
    const [box, frame] = [(await card.count()) > 0 && (await card.boundingBox()), await list.boundingBox()];
    return Boolean(box) && box.y >= frame.y && box.y < frame.y + frame.height;
  };
  assert.equal(await isCardInView(), false);
  await (await act('Show in chat')).click();
  await list.locator('[data-highlighted] artifact-card').waitFor();
  await until(isCardInView);

  // Another case's token gets 404.
  const query = new URLSearchParams({ id: live.references[0].id });
  for (const route of ['preview', 'download']) {
    const statusFor = async ({ token }) =>
      (
        await page.request.get(`${demo.url}/agent/artifact/${route}?${query}`, { headers: { 'x-token': token } })
      ).status();
    assert.deepEqual(await Promise.all(CASES.map(statusFor)), [200, 404]);
  }

  // Reopening the chat, from storage and not from memory, gives the same list.
  await button('New chat').click();
  await page.getByText('No artifacts yet').waitFor();
  await page.reload();
  await page.getByText('No artifacts yet').waitFor();
  await button(QUESTION, page.locator('agent-session-list')).click();
  assert.deepEqual(await artifactList(), restored);
  assert.deepEqual(problems, []);
});

const referencesOf = (controls) => controls.map(({ artifact }) => artifact);
