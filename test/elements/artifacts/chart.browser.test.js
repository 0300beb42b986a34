import { expect } from '@open-wc/testing';
import { chartTool, fileResult, storeSource, tableResult } from '../../../src/tools/index.ts';
import { assistant, scriptedAgent, toolCall, toolResult } from '../../support/agent.js';
import { mountChat, shows } from '../../support/chat.js';
import { button, find, findAll, textOf, until } from '../../support/dom.js';
import { memoryStore } from '../../support/memory-store.js';

const rowsIn = (text) => text.split(' ').map((line) => line.split(','));
const SALES = {
  columns: ['day', 'region', 'amount'],
  rows: rowsIn(
    '2024-01-05,North,1200.25 2024-01-20,South,800 2024-02-02,North,0.10 2024-02-03,North,0.20 ,Total,2000.55',
  ),
};
const BY_MONTH = { x: 'day', y: ['amount'], series: 'region', interval: 'month', stacked: true };

/** A chat in which a real agent has drawn a chart. `reshape` changes the result, as a back end might. */
async function mount(args, { table = SALES, width = 1100, reshape = (result) => result, isGone = () => false } = {}) {
  const place = { store: memoryStore(), scope: 'a' };
  const result = await tableResult({ ...place, tool: 'sql', ...table });
  const { id } = result.details.artifact;
  const drawing = chartTool(place);
  const tools = [{ ...drawing, execute: async (...call) => reshape(await drawing.execute(...call), place) }];
  const replies = [[toolCall('show_chart', { id, type: 'bar', title: 'Sales / month', ...args })], 'There it is.'];
  const session = scriptedAgent({
    tools,
    replies,
    messages: [assistant([toolCall('sql')]), toolResult('sql', '', result)],
  });
  await session.prompt('Plot it');

  const source = storeSource(place.store, 'a');
  const downloads = [];
  const artifactSource = {
    preview: source.preview,
    download(wanted) {
      downloads.push(wanted === id ? 'table' : 'chart');
      return source.download(isGone(wanted === id) ? 'gone' : wanted);
    },
  };
  const chat = await mountChat({ session, artifactSource }, { width, height: 900 });
  const card = await until(() => find(chat, 'artifact-stored-chart'));
  return { chat, card, downloads };
}

function coloursIn(root) {
  const canvas = find(root, 'canvas');
  const { data } = canvas?.getContext('2d').getImageData(0, 0, canvas.width || 1, canvas.height || 1) ?? {};
  return new Set(new Uint32Array(data?.buffer));
}
const ORANGE = 0xff009fe6;
const withoutCopy = ({ content, details: { artifact } }) => ({ content, details: { artifact } });

async function dataOf(card) {
  (await until(() => button(card, 'Chart data'))).click();
  await until(() => find(card, 'td'));
  return findAll(card, 'tr').map((row) => [...row.cells].map(textOf));
}

describe('a chart in a reply', () => {
  afterEach(() => localStorage.clear());

  it('has a legend and its data, says what it left out, and needs none of its files', async () => {
    const { chat, card, downloads } = await mount(BY_MONTH, { isGone: () => true });
    await until(() => coloursIn(card).has(ORANGE));
    expect(textOf(card)).to.include('Per month.').and.include('Row 5 looks like a total and is left out');
    await expect(chat).to.be.accessible();
    button(card, 'South').click();
    await until(() => !coloursIn(card).has(ORANGE));
    expect((await dataOf(card)).map((row) => row.join(' '))).to.eql([
      'day North South',
      '2024-01 1,200.25 800',
      '2024-02 0.30 0',
    ]);
    expect(downloads).to.eql([]);
  });

  it('is read from its own file once, for the reply and the panel, when the table has expired', async () => {
    const { chat, card, downloads } = await mount(BY_MONTH, { reshape: withoutCopy, isGone: (isTable) => isTable });
    await until(() => coloursIn(card).has(ORANGE));
    button(find(chat, 'message-list'), 'Preview Sales _ month').click();
    const view = await until(() => find(chat, 'artifact-view'));
    await until(() => coloursIn(view).has(ORANGE));
    expect(textOf(find(view, 'h2'))).to.equal('Sales / month');
    expect(downloads).to.eql(['chart']);
  });

  it('opens its table in the explorer, and says that the table is cut', async () => {
    const { chat, card } = await mount({ x: 'region' }, { table: { ...SALES, maxRows: 3 } });
    await shows(chat, 'The table is cut');
    button(card, 'Open in explorer').click();
    await until(() => find(chat, 'artifact-grid') && textOf(find(chat, 'artifact-grid')).includes('1200.25'));
  });

  it('is saved as a PNG file', async () => {
    const { card } = await mount(BY_MONTH);
    const { click } = HTMLAnchorElement.prototype;
    let link;
    HTMLAnchorElement.prototype.click = function () {
      link = { name: this.download, href: this.href };
    };
    (await until(() => button(card, 'Download PNG'))).click();
    await until(() => link).finally(() => (HTMLAnchorElement.prototype.click = click));
    const image = await createImageBitmap(await (await fetch(link.href)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
    expect([link.name, image.width, pixels[0], pixels.includes(ORANGE)]).to.eql([
      'Sales / month.png',
      1920,
      0xffffffff,
      true,
    ]);
  });

  const table = { columns: ['kind', 'a', 'b'], rows: rowsIn('x,1,30 y,2,10 x,7,20') };
  const KINDS = [
    [{ type: 'line', x: 'a', y: ['b'] }, 'a,b 1,30 2,10 7,20'],
    [{ type: 'area', x: 'kind', y: ['a', 'b'] }, 'kind,a,b x,8,50 y,2,10'],
    [{ type: 'scatter', x: 'a', y: ['b'], series: 'kind' }, 'kind,a,b x,1,30 x,7,20 y,2,10'],
    [{ type: 'pie', x: 'kind', y: ['a'] }, 'kind,Sumofa,% x,8,80% y,2,20%'],
    [{ type: 'histogram', x: 'a' }, 'a,Numberofrows 0–<2,1 2–<4,1 4–<6,0 6–<8,1'],
  ];
  for (const [args, expected] of KINDS) {
    it(`draws and lists a ${args.type}`, async () => {
      const { card } = await mount(args, { table });
      await until(() => coloursIn(card).size > 10);
      expect((await dataOf(card)).map((row) => row.join().replaceAll(' ', '')).join(' ')).to.equal(expected);
    });
  }

  it('turns its bars where their names would not fit', async () => {
    const rows = Array.from({ length: 25 }, (_, n) => [`Branch ${n}`, n % 7]);
    const { card } = await mount({ x: 'name', y: ['n'] }, { table: { columns: ['name', 'n'], rows }, width: 375 });
    await until(() => find(card, 'artifact-plot')?.figure.horizontal);
    await until(() => find(card, 'canvas').clientHeight > 25 * 16);
  });

  it('says so when its file is from a newer version, or damaged', async () => {
    for (const [body, message] of [
      ['{"version":2}', 'newer version'],
      ['{', 'is damaged'],
    ]) {
      const reshape = ({ details: { artifact } }, place) => fileResult({ ...place, tool: 'other', ...artifact, body });
      await shows((await mount(BY_MONTH, { reshape })).chat, message);
    }
  });
});
