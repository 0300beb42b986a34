// The explorer beside duckdb-wasm, on one file from the library's own server.
/* global app */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { artifactHandler, fileStore, nodeListener } from '../../../src/server/index.ts';
import { tableResult } from '../../../src/tools/index.ts';
import generatingBackend from '../../mocks/artifacts.js';
import { CALL_COLUMNS, callRows } from '../../support/calls-table.js';
import { buildPage, openPage } from '../lib/browser.js';
import { median, printTable, runs, wanted } from '../lib/report.js';
import { watchMemory } from './explorer/memory.js';

const ROWS = 1_000_000;
const SORTS = { amount: 'decimals', started: 'dates', city: 'repeated text', customer: 'nearly unique text' };
const HUGE = { content: [], details: { artifact: { id: 'rows=10000000&columns=500&pages', fileName: 'huge.csv' } } };
/** Between two steps, so that neither contestant is still busy with the one before. */
const PAUSE_MS = 300;
/** Chromium keeps painted tiles and freed memory about this long, to use them again. */
const KEPT_MS = 5000;
const SETTLED_MB = 1;

async function inPage(name, result, listener, play) {
  const tab = await openPage(`explorer-${name}`, { listener, args: ['--js-flags=--expose-gc'] });
  async function call(method, ...args) {
    await sleep(PAUSE_MS);
    return tab.page.evaluate(([method, args]) => app[method](...args), [method, args]);
  }
  try {
    await call('mount', result);
    const figures = await play(call, tab);
    if (tab.errors.length > 0) throw new Error(`${name}: ${tab.errors[0]}`);
    console.error(
      name,
      JSON.stringify(figures, (_, value) => (typeof value === 'number' ? Math.round(value) : value)),
    );
    return figures;
  } finally {
    await tab.close();
  }
}

const browse = async (call) => ({ open: await call('open'), scroll: await call('scroll') });

async function query(call) {
  const figures = { load: await call('load') };
  for (const column of Object.keys(SORTS)) figures[column] = await call('sort', column);
  figures.filter = await call('filter', 'amount', 20);
  figures.search = await call('search', 'zürich');
  return figures;
}

async function close(call, { page }) {
  await call('close');
  // A worker that was told to end takes a moment to do so.
  while (page.workers().length > 0) await sleep(50);
}

const VISITS = {
  'agent-interface': async (call) => ({
    ...(await browse(call)),
    ...(await query(call)),
    end: await call('jumpToEnd'),
  }),
  'duckdb-wasm': query,
  control: async (call) => ({ ...(await browse(call)), load: await call('load') }),
};

/** Visits after the first. The explorer opens with its last sort, so each sorts by another column than the one before. */
const REVISITS = {
  'agent-interface': async (call, column) => ({ ...(await browse(call)), sort: await call('sort', column) }),
  control: VISITS.control,
};

/** The browser hands what it has freed back to the system bit by bit. This waits until that has stopped. */
async function onceSettled(growth) {
  for (let before = await growth(); ;) {
    await sleep(KEPT_MS);
    const now = await growth();
    if (before.resident - now.resident <= SETTLED_MB) return now;
    before = now;
  }
}

/** How much memory a visit takes and leaves. The browser's caches fill once, while a leak would grow with each visit. */
async function memoryOfVisit(name, call, tab) {
  const growth = await watchMemory(tab);
  await VISITS[name](call);
  const taken = await growth();
  await close(call, tab);
  const justAfter = await growth();
  const left = await onceSettled(growth);
  if (!REVISITS[name]) return { taken, justAfter, left };

  for (const column of Object.keys(SORTS)) {
    await REVISITS[name](call, column);
    await close(call, tab);
  }
  return { taken, justAfter, left, again: await onceSettled(growth) };
}

const show = (value = NaN, unit = 'ms') =>
  Number.isNaN(value) ? '–' : `${Math.round(value).toLocaleString('en')} ${unit}`;

function printTimes(samples, fileMB) {
  const of = (name, pick) => median(samples[name].map(pick));
  const alone = (label, name, key, target) => [label, show(of(name, (run) => run[key])), '', '', '', target];
  function beside(label, key, target) {
    const ours = of('agent-interface', (run) => run[key]);
    const [painted, queryAlone] = ['ms', 'queryMs'].map((part) => of('duckdb-wasm', (run) => run[key][part]));
    return [label, show(ours), show(painted), show(queryAlone), (ours / painted).toFixed(2), target];
  }
  printTable(
    `Explorer: ${ROWS.toLocaleString('en')} × ${CALL_COLUMNS.length} rows, ${show(fileMB, 'MB')}, until painted`,
    ['Scenario', 'agent-interface', 'duckdb-wasm', 'Its query alone', 'Ours ÷ duckdb-wasm', 'Target'],
    [
      alone('First rows', 'agent-interface', 'open', '≤ 150 ms'),
      alone('Longest task over 50 ms, scrolling and jumping', 'agent-interface', 'scroll', 'none'),
      beside('Ready to sort: start, download and load', 'load', '≤ 0.5'),
      ...Object.entries(SORTS).map(([column, kind]) => beside(`First screen of a sort: ${kind}`, column, '≤ 1')),
      beside('Filter a column, while sorted', 'filter', '≤ 200 ms'),
      beside('Search all columns, while sorted, from the last key', 'search', '≤ 200 ms'),
      alone('Last screen of a sort: nearly unique text', 'agent-interface', 'end', '≤ 500 ms'),
      alone('10,000,000 × 500: first rows', 'huge', 'open', '≤ 150 ms'),
      alone('10,000,000 × 500: longest task over 50 ms', 'huge', 'scroll', 'none'),
    ],
  );
}

function printMemory(visits) {
  const row = (label, moment, part = 'resident') => [
    label,
    ...visits.map((visit) => show(visit[moment]?.[part], 'MB')),
  ];
  printTable(
    'Growth of the page’s process, workers included',
    ['', 'agent-interface', 'duckdb-wasm', 'Control: a bare table and worker'],
    [
      row('While open', 'taken'),
      row('Just after closing', 'justAfter'),
      row('Of that, painted tiles', 'justAfter', 'tiles'),
      row('Left, once the browser has handed back what is free', 'left'),
      row('Of that, the browser’s code and fonts, mapped from disk', 'left', 'files'),
      row('Of that, painted tiles', 'left', 'tiles'),
      row('Of that, private to the process', 'left', 'own'),
      row('Of the private part, held by scripts and elements', 'left', 'heap'),
      row('Left after five visits', 'again'),
      row('Of that, held by scripts and elements', 'again', 'heap'),
    ],
  );
}

const root = await mkdtemp(join(tmpdir(), 'explorer-bench-'));
try {
  const store = fileStore({ root });
  const scope = 'bench';
  const result = await tableResult({ store, scope, tool: 'calls', columns: CALL_COLUMNS, rows: callRows(ROWS) });
  // On loopback, compressing would only measure zlib taking a core from the browser.
  const serve = nodeListener(artifactHandler({ store, authorize: () => scope, gzip: false }));
  for (const name of Object.keys(VISITS)) {
    await buildPage(`explorer-${name}`, new URL(`explorer/${name}.js`, import.meta.url));
  }
  if (wanted('times')) {
    const samples = { 'agent-interface': [], 'duckdb-wasm': [], huge: [] };
    for (let run = 0; run < runs; run++) {
      for (const name of ['agent-interface', 'duckdb-wasm']) {
        samples[name].push(await inPage(name, result, serve, VISITS[name]));
      }
      samples.huge.push(await inPage('agent-interface', HUGE, generatingBackend, browse));
    }
    printTimes(samples, result.details.artifact.sizeBytes / 1e6);
  }
  // Once is enough, since memory varies little.
  if (wanted('memory')) {
    const visits = [];
    for (const name of Object.keys(VISITS)) {
      visits.push(await inPage(name, result, serve, (call, tab) => memoryOfVisit(name, call, tab)));
    }
    printMemory(visits);
  }
} finally {
  await rm(root, { recursive: true });
}
