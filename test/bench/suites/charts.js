/* global harness */
// Reopens a chat in which every answer has a chart, and a plain chat with as many answers.
import { chartTool, tableResult } from '../../../src/tools/index.ts';
import { memoryStore } from '../../support/memory-store.js';
import { attempt, buildContestants } from '../lib/chat-page.js';
import { median, printTable, runs } from '../lib/report.js';

const OURS = 'agent-interface.js';
const CHARTS = 50;
const BY_REGION = { x: 'day', y: ['amount'], series: 'region' };
const REQUESTS = [
  { type: 'pie', x: 'region', y: ['amount'] },
  { type: 'histogram', x: 'amount' },
  { type: 'scatter', x: 'quantity', y: ['amount'] },
  { type: 'line', ...BY_REGION, interval: 'week' },
  { type: 'bar', ...BY_REGION, interval: 'month', stacked: true },
];

async function drawCharts() {
  const place = { store: memoryStore(), scope: 'bench' };
  const rows = Array.from({ length: 20_000 }, (_, n) => [
    new Date(Date.UTC(2024, 0, 1 + (n % 730))).toISOString().slice(0, 10),
    ['North', 'South', 'East', 'West'][(n % 7) % 4],
    n % 40,
    ((n * 7919) % 100_003) / 100,
  ]);
  const table = await tableResult({ ...place, tool: 'sql', columns: ['day', 'region', 'quantity', 'amount'], rows });
  const { id } = table.details.artifact;
  const tool = chartTool(place);
  const requests = Array.from({ length: CHARTS }, (_, n) => ({
    id,
    title: `Chart ${n}`,
    ...REQUESTS[n % REQUESTS.length],
  }));
  return Promise.all(requests.map(async (args) => ({ args, result: await tool.execute('call', args) })));
}

/** The CPU time of the page's two costliest tasks, which other work on the machine does not lengthen. */
function costliestTasks(events) {
  const { pid, tid } = events.find(({ name }) => name === 'Layout');
  const tasks = events.filter((event) => event.name === 'RunTask' && event.pid === pid && event.tid === tid);
  const [firstMs, secondMs] = tasks.map(({ tdur = 0 }) => tdur / 1000).sort((a, b) => b - a);
  return { firstMs, secondMs };
}

/** Watches from the mount until the charts on screen are drawn, and for half a second after. */
const reopen = (kind, content) => async (tab) => {
  await tab.page.evaluate(([kind, content]) => void (window.chat = harness.chats[kind](content)), [kind, content]);
  const action = (hasCharts) =>
    harness.measure(async () => {
      window.app.mount(window.chat);
      await harness.untilOnScreen(window.chat.marker);
      while (hasCharts && !harness.findElement((element) => element.matches('canvas[width]'))) await harness.painted();
      await new Promise((resolve) => setTimeout(resolve, 500));
    });
  await tab.browser.startTracing(tab.page, {
    categories: ['disabled-by-default-devtools.timeline', 'devtools.timeline'],
  });
  const figures = await tab.timed(() => tab.page.evaluate(action, kind === 'charts'));
  return { ...figures, ...costliestTasks(JSON.parse(await tab.browser.stopTracing()).traceEvents) };
};

await buildContestants([OURS]);
const scenarios = { 'Plain chat': reopen('history', CHARTS * 2), 'With charts': reopen('charts', await drawCharts()) };
const rows = [];
for (const [name, scenario] of Object.entries(scenarios)) {
  const samples = [];
  for (let run = 0; run < runs; run++) samples.push(await attempt(OURS, name, scenario, 60));
  const { failure } = samples.find((sample) => sample.failure) ?? {};
  if (failure) throw new Error(`${name}: ${failure}`);
  rows.push([
    name,
    ...['longTasks', 'longestMs', 'firstMs', 'secondMs', 'cpuMs'].map((key) =>
      median(samples.map((one) => one[key])).toFixed(0),
    ),
  ]);
}
printTable(
  `Reopen a chat of ${CHARTS} answers`,
  ['Chat', 'Long tasks', 'Longest, ms', 'Costliest task, ms CPU', 'The next', 'All, ms CPU'],
  rows,
);
