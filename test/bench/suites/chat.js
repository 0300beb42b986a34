/* global app, harness */
// Opening, swapping and streaming, beside the peers. `--only=ours` leaves the peers out; `--shots=dir` saves pictures.
import { gzipSync } from 'node:zlib';
import { attempt, buildContestants } from '../lib/chat-page.js';
import { median, options, printTable, runs, wanted } from '../lib/report.js';

const OURS = 'agent-interface.js';
const ALL_PEERS = {
  'pi-web-ui.js': 'pi-web-ui',
  'deep-chat.js': 'deep-chat',
  'assistant-ui-streamdown.jsx': 'assistant-ui, Streamdown',
  'assistant-ui-markdown.jsx': 'assistant-ui, react-markdown',
};
const peers = options.only === 'ours' ? [] : Object.keys(ALL_PEERS);
const [CAP_SECONDS, SIZE_KB, LAG_MS] = [22, 70, 100];

const open = (count) => async (tab) => tab.withLaterWork(await tab.show('mount', 'history', count));

/** Times the last of `count` swaps. The second chat is the first to show code, so the first swap loads a highlighter. */
const swap = (count) => async (tab) => {
  for (let seed = 1; seed <= count; seed++) {
    await tab.show(seed === 1 ? 'mount' : 'swap', 'history', 1000, seed);
    await tab.settle();
  }
  return tab.withLaterWork(await tab.show('swap', 'history', 1000, count + 1));
};

function streaming(title, kind, size, seconds, history) {
  async function begin(tab) {
    await (history ? tab.show('mount', 'history', history) : tab.show('mount', 'empty'));
    await tab.settle();
  }
  async function play(tab) {
    await begin(tab);
    const figures = await tab.withLaterWork(await tab.stream(kind, size, seconds));
    // The reply has to outlive its stream.
    await tab.page.evaluate(() => harness.untilOnScreen(window.reply.marker));
    return { ...figures, ...(kind === 'code' && { colours: await tab.page.evaluate(() => harness.codeColours()) }) };
  }
  async function lag(tab) {
    await begin(tab);
    const measure = ([kind, size, seconds]) =>
      harness.measureLag(harness.replies[kind](size), seconds, (reply) => app.stream(reply, window.chat));
    return tab.page.evaluate(measure, [kind, size, seconds]);
  }
  return { title, target: 0.15, play, lag };
}

const SCENARIOS = {
  'stream-20k': streaming('20 KB reply in 1,000 messages', 'markdown', 20_000, 5, 1000),
  'stream-100k': streaming('100 KB reply in 1,000 messages', 'markdown', 100_000, 10, 1000),
  'stream-code': streaming('1,500-line code fence', 'code', 1500, 10),
  'stream-table': streaming('500-row table', 'table', 500, 5),
  'open-100': { title: 'Open 100 messages', target: 1 / 2, play: open(100) },
  'open-1000': { title: 'Open 1,000 messages', target: 1 / 8, play: open(1000) },
  'open-5000': { title: 'Open 5,000 messages', target: 1 / 20, play: open(5000) },
  swap: { title: 'Swap 1,000-message chats', target: 1 / 10, play: swap(1) },
  'swap-again': { title: 'Swap them a second time', target: 1 / 10, play: swap(2) },
};

/** Cells that take longer than the cap, and are left out to save the wait. */
const HOPELESS = { 'open-5000': ['pi-web-ui.js', 'deep-chat.js'], 'stream-table': ['deep-chat.js'] };

/** Cells that are shown but are not the one to beat. deep-chat ends a fence at each blank line. */
const INCORRECT = { 'stream-code': ['deep-chat.js'] };

const middle = (samples, key) => median(samples.map((sample) => sample[key]));
const cpu = (samples) => (samples.some(({ failure }) => failure) ? Infinity : middle(samples, 'totalMs'));
const whole = (value) => Math.round(value).toLocaleString('en');
const verdict = (met) => (met ? 'met' : '**missed**');
const cpuCell = (samples) => samples.find(({ failure }) => failure)?.failure ?? whole(cpu(samples));

/** Every peer runs once. The later runs, which alternate with ours, go to whichever is in the lead. */
async function contest(name, { play, lag }) {
  const cells = new Map([OURS, ...peers].map((file) => [file, []]));
  for (const file of HOPELESS[name] ?? []) cells.get(file)?.push({ failure: 'left out' });
  const rivals = peers.filter((peer) => !INCORRECT[name]?.includes(peer));
  const best = () => rivals.toSorted((a, b) => cpu(cells.get(a)) - cpu(cells.get(b))).slice(0, 1);
  for (let run = 0; run < runs; run++) {
    for (const file of [OURS, ...(run === 0 ? peers.filter((peer) => cells.get(peer).length === 0) : best())]) {
      cells.get(file).push(await attempt(file, name, play, CAP_SECONDS));
    }
  }
  const ours = cells.get(OURS);
  const trailing = lag && (await attempt(OURS, `${name}-lag`, lag, CAP_SECONDS));
  if ([...ours, trailing].some((sample) => sample?.failure)) process.exitCode = 1;
  return {
    ...SCENARIOS[name],
    cells,
    ours,
    trailing,
    ratio: cpu(ours) / Math.min(...rivals.map((peer) => cpu(cells.get(peer)))),
  };
}

async function size(tab) {
  const own = ([path]) => /\.(m?js|css)$/.test(path) && !path.startsWith('/harness/');
  const kilobytes = () => [...tab.served].filter(own).reduce((sum, [, body]) => sum + gzipSync(body).length / 1000, 0);
  await tab.show('mount', 'hello');
  // What every chat fetches straight after its first render is part of that render.
  await tab.settle();
  const first = kilobytes();
  await tab.show('swap', 'oneMessage', 20_000, 1);
  await tab.settle();
  return { first, rich: kilobytes() };
}

const names = Object.keys(SCENARIOS).filter(wanted);
if (names.length === 0 && !wanted('size'))
  throw new Error(`The scenarios are size, ${Object.keys(SCENARIOS).join(', ')}.`);
await buildContestants([OURS, ...peers]);
const results = [];
for (const name of names) results.push(await contest(name, SCENARIOS[name]));
const sizes = [];
for (const file of wanted('size') ? [OURS, ...peers] : []) sizes.push(await attempt(file, 'size', size, CAP_SECONDS));

const header = ['Scenario', 'Ours', ...peers.map((file) => ALL_PEERS[file]), 'Ours ÷ best', 'Target'];
printTable(
  'Main-thread CPU time, ms',
  header,
  results.map(({ title, cells, ratio, target }) => [
    title,
    ...[...cells.values()].map(cpuCell),
    ...(ratio > 0 ? [ratio.toFixed(2), `≤ ${target}: ${verdict(ratio <= target)}`] : ['–', '–']),
  ]),
);
printTable(
  'Ours while opening',
  ['Scenario', 'Longest task over 50 ms', 'Target'],
  results
    .filter(({ trailing }) => !trailing)
    .map(({ title, ours }) => {
      const longestMs = middle(ours, 'longestMs');
      return [title, longestMs ? whole(longestMs) : 'none', `none: ${verdict(longestMs === 0)}`];
    }),
);
printTable(
  'Ours while streaming',
  [
    'Scenario',
    'Frames a second',
    'Long tasks, worst run',
    'Text behind the stream, mean',
    'Worst',
    'Highlighted',
    'Target',
  ],
  results
    .filter(({ trailing }) => trailing)
    .map(({ title, ours, trailing: { lagMs, meanLagMs, failure } }) => {
      const longTasks = Math.max(...ours.map((sample) => sample.longTasks));
      const highlighted = 'colours' in ours[0] ? ours.every(({ colours }) => colours > 2) : undefined;
      return [
        title,
        whole(middle(ours, 'fps')),
        longTasks,
        failure ?? `${whole(meanLagMs)} ms`,
        failure ?? `${whole(lagMs)} ms`,
        { true: 'yes', false: 'no', undefined: '–' }[highlighted],
        `no long task, ≤ ${LAG_MS} ms: ${verdict(longTasks === 0 && lagMs <= LAG_MS && highlighted !== false)}`,
      ];
    }),
);
printTable(
  'Gzipped JS and CSS without the pi agent, kB',
  header,
  Object.entries(sizes.length ? { first: 'To first render', rich: 'With code and tables shown' } : {}).map(
    ([key, title]) => {
      const [ours, ...others] = sizes.map((sample) => sample[key] ?? Infinity);
      return [
        title,
        ...sizes.map((sample) => sample.failure ?? sample[key].toFixed(1)),
        others.length ? (ours / Math.min(...others)).toFixed(2) : '–',
        key === 'first' ? `≤ ${SIZE_KB} kB: ${verdict(ours <= SIZE_KB)}` : '–',
      ];
    },
  ),
);
console.log(`
Each run is in a new Chromium and lasts until 400 ms after the last word is on screen. Ours and the leading peer are
medians of ${runs}; the other peers ran once. A run is stopped after ${CAP_SECONDS} s, and cells known to take longer are left out.
How far the text is behind comes from one further run. deep-chat uses \`partialRender\`, which breaks the fence, so it is not
the best peer there; assistant-ui is virtualised and
has no highlighter; pi-web-ui's size includes the parts of pi that it imports itself.`);
