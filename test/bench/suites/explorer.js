// The explorer beside AG Grid Community fed by papaparse, on one file from the library's own server.
/* global app, gc */
import { execFileSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { artifactHandler, fileStore, nodeListener } from '../../../src/server/index.ts';
import { tableResult } from '../../../src/tools/index.ts';
import generatingBackend from '../../mocks/artifacts.js';
import { CALL_COLUMNS, callRows } from '../../support/calls-table.js';
import { buildPage, openPage } from '../lib/browser.js';
import { median, options, printTable, runs, wanted } from '../lib/report.js';

const ROWS = 1_000_000;
const SORTS = { amount: 'decimals', started: 'dates', city: 'repeated text', customer: 'nearly unique text' };
const HUGE = { content: [], details: { artifact: { id: 'rows=10000000&columns=500&pages', fileName: 'huge.csv' } } };
const CONTESTANTS = ['agent-interface', 'ag-grid'].filter((name) => name.includes(options.only ?? ''));

/** The resident memory of the page's process, which holds its workers too, after collecting garbage everywhere. */
async function residentMB({ browser, page, cdp }) {
  for (const worker of page.workers()) await worker.evaluate(() => gc({ type: 'major', flavor: 'last-resort' }));
  await cdp.send('HeapProfiler.collectGarbage');
  await sleep(1500);
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const [busiest] = processInfo.filter(({ type }) => type === 'renderer').sort((a, b) => b.cpuTime - a.cpuTime);
  return (Number(execFileSync('ps', ['-o', 'rss=', '-p', String(busiest.id)])) * 1024) / 1e6;
}

async function inPage(name, result, listener, play) {
  const tab = await openPage(`explorer-${name}`, { listener, args: ['--js-flags=--expose-gc'] });
  const call = (method, ...args) => tab.page.evaluate(([method, args]) => app[method](...args), [method, args]);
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

async function explore(call, tab) {
  const before = await residentMB(tab);
  const figures = await browse(call);
  figures.paging = (await residentMB(tab)) - before;
  figures.load = await call('load');
  for (const column of Object.keys(SORTS)) figures[column] = await call('sort', column);
  figures.filter = await call('filter', 'amount', 20);
  figures.search = await call('search', 'zürich');
  figures.memory = (await residentMB(tab)) - before;
  await call('close');
  // A worker that was told to end takes a moment to do so.
  while (tab.page.workers().length > 0) await sleep(50);
  return { ...figures, left: (await residentMB(tab)) - before };
}

if (wanted('explorer')) {
  const root = await mkdtemp(join(tmpdir(), 'explorer-bench-'));
  try {
    const store = fileStore({ root });
    const scope = 'bench';
    const result = await tableResult({ store, scope, tool: 'calls', columns: CALL_COLUMNS, rows: callRows(ROWS) });
    // On loopback, compressing would only measure zlib taking a core from the browser.
    const serve = nodeListener(artifactHandler({ store, authorize: () => scope, gzip: false }));
    const samples = { 'agent-interface': [], 'ag-grid': [], parse: [], huge: [] };
    for (const name of ['agent-interface', 'ag-grid']) {
      await buildPage(`explorer-${name}`, new URL(`explorer/${name}.js`, import.meta.url));
    }
    for (let run = 0; run < runs; run++) {
      for (const name of CONTESTANTS) samples[name].push(await inPage(name, result, serve, explore));
      samples.huge.push(await inPage('agent-interface', HUGE, generatingBackend, browse));
      samples.parse.push(await inPage('ag-grid', result, serve, async (call) => ({ ms: await call('bareParse') })));
    }

    const of = (name, key) => median(samples[name].map((figures) => figures[key]));
    const show = (value, unit) => (Number.isNaN(value) ? '–' : `${Math.round(value).toLocaleString('en')} ${unit}`);
    const fileMB = result.details.artifact.sizeBytes / 1e6;
    const row = (label, key, target, unit = 'ms') => {
      const [ours, peer] = [of('agent-interface', key), of('ag-grid', key)];
      return [
        label,
        show(ours, unit),
        show(peer, unit),
        ours > 0 && peer ? `${(peer / ours).toFixed(1)}×` : '–',
        target,
      ];
    };
    printTable(
      `Explorer: ${ROWS.toLocaleString('en')} × ${CALL_COLUMNS.length} rows, ${show(fileMB, 'MB')}`,
      ['Scenario', 'agent-interface', 'AG Grid + papaparse', 'Ahead by', 'Target'],
      [
        row('First rows', 'open', '≤ 150 ms'),
        row('Longest task over 50 ms, scrolling and jumping', 'scroll', 'none'),
        row('Ready to sort: download and parse', 'load', `≤ 1.5× bare Papa.parse (${show(of('parse', 'ms'), 'ms')})`),
        ...Object.entries(SORTS).map(([column, kind]) => row(`Sort ${kind}`, column, '≤ 500 ms')),
        row('Filter a column, while sorted', 'filter', '≤ 200 ms'),
        row('Search all columns, while sorted, from the last key', 'search', '≤ 200 ms'),
        row('Growth of the page’s process', 'memory', `≤ 3× the file (${show(fileMB * 3, 'MB')})`, 'MB'),
        row('Of that, from opening and scrolling alone', 'paging', '–', 'MB'),
        row('Left after closing', 'left', 'released', 'MB'),
        ['10,000,000 × 500: first rows', show(of('huge', 'open'), 'ms'), '–', '–', '–'],
        ['10,000,000 × 500: longest task over 50 ms', show(of('huge', 'scroll'), 'ms'), '–', '–', 'none'],
      ],
    );
  } finally {
    await rm(root, { recursive: true });
  }
}
