/* global app, harness */
// The page's side of a chat on the server: opening a long one, and streaming a reply beside an agent in the page.
import { PGlite } from '@electric-sql/pglite';
import { chatHandler, nodeListener, postgresChats } from '../../../src/server/index.ts';
import { LiveReply, scriptedAgent, scriptedStream } from '../../support/agent.js';
import { buildPage, openPage } from '../lib/browser.js';
import { median, printTable, runs, wanted } from '../lib/report.js';
import { chats as samples } from '../page/chats.js';
import { replies, script } from '../page/replies.js';

const [REPLY_CHARACTERS, REPLY_SECONDS] = [20_000, 5];

const database = new PGlite();
const streamFn = scriptedStream();
const createAgent = () => scriptedAgent({ streamFn });
const handler = chatHandler({ authorize: () => 'bench', chats: postgresChats({ database }), createAgent });

async function store(count) {
  const { session, marker } = samples.history(count);
  const body = JSON.stringify(session.state.messages);
  const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
  const { id } = await (await handler(new Request('http://bench.invalid/import', init))).json();
  return { id, marker };
}

async function inNewBrowser(scenario) {
  const tab = await openPage('remote', { beside: 'harness', listener: nodeListener(handler) });
  try {
    const figures = await scenario(tab);
    const { laterMs } = await tab.settle();
    if (tab.errors.length > 0) throw new Error(tab.errors[0]);
    return { ...figures, totalMs: figures.cpuMs + laterMs };
  } finally {
    await tab.close();
  }
}

const open = ({ page, timed }, chat) =>
  timed(() => page.evaluate(({ id, marker }) => harness.measure(() => app.open(id), marker), chat));

async function remoteReply(tab) {
  await open(tab, await store(50));
  await tab.settle();
  const reply = script(replies.markdown(REPLY_CHARACTERS), REPLY_SECONDS);
  const live = new LiveReply();
  streamFn.replies.push(live);
  return tab.timed(async () => {
    const shown = tab.page.evaluate((marker) => harness.measure(app.send, marker), reply.marker);
    await reply.play(live.write);
    live.end();
    return shown;
  });
}

async function localReply({ page, timed, settle }) {
  const prepare = ([characters, seconds]) => {
    window.chat = harness.chats.history(50);
    window.reply = harness.script(harness.replies.markdown(characters), seconds);
    return harness.measure(() => app.mount(window.chat.session), window.chat.marker);
  };
  await page.evaluate(prepare, [REPLY_CHARACTERS, REPLY_SECONDS]);
  await settle();
  const play = () => harness.measure(() => harness.answer(window.chat.session, window.reply), window.reply.marker);
  return timed(() => page.evaluate(play));
}

/** The two take turns, so that a busy moment costs both alike. */
async function compare(title, key, target, scenarios) {
  const figures = scenarios.map(() => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, scenario] of scenarios.entries()) figures[index].push((await inNewBrowser(scenario))[key]);
  }
  const [measured, baseline] = figures.map(median);
  const ratio = measured / baseline;
  const verdict = `≤ ${target}: ${ratio <= target ? 'met' : '**missed**'}`;
  return [title, Math.round(measured), Math.round(baseline), ratio.toFixed(2), verdict];
}

await buildPage('harness', new URL('../page/harness.js', import.meta.url));
await buildPage('remote', new URL('remote/page.js', import.meta.url));
const rows = [];
if (wanted('open')) {
  const scenarios = [await store(5000), await store(50)].map((chat) => (tab) => open(tab, chat));
  rows.push(await compare('First screen of 5,000 messages, beside 50', 'wallMs', 1.5, scenarios));
}
if (wanted('reply')) {
  rows.push(
    await compare('Page CPU for a 20 KB remote reply, beside a local one', 'totalMs', 1.2, [remoteReply, localReply]),
  );
}
printTable('A chat on the server, in the page', ['Work', 'ms', 'Beside, ms', 'Ratio', 'Target'], rows);
console.log(`\nMedians of ${runs}, each in a new Chromium. The server is on PGlite, over loopback.`);
await handler.drain();
await database.close();
