import { expect } from '@open-wc/testing';
import { parseCsv } from '../../../src/tables/csv/reader.ts';
import { mountChat } from '../../support/chat.js';
import { button, find, findAll, textOf, until } from '../../support/dom.js';
import { choose, openIn, showExplorer } from '../../support/explorer-dialog.js';

const ORDERS = `item,price,shipped,lat,year
A,$950.00,12/30/2024,47.3765,2023
B,"$1,207.90",01/15/2025,47.3766,2024
C,N/A,03/02/2023,47.3765,2024
D,on request,11/05/2025,47.3767,2025
E,$0.10,01/20/2025,47.3766,2025
`;

/** A back end that declares no types. `before` runs ahead of each download. */
function sourceOf(text, before = () => {}) {
  const [columns, ...rows] = parseCsv(text, { delimiter: ',' });
  return {
    preview: async () => ({ columns, rows, totalRows: rows.length, offset: 0 }),
    download: async () => (await before(), { body: new Blob([text]).stream() }),
  };
}

async function inspect(view, name) {
  view.header(name).querySelector('button').click();
  await until(() => find(view.dialog, 'dl') && textOf(find(view.dialog, 'h3')) === name);
  const panel = find(view.dialog, 'artifact-column');
  const facts = () => Object.fromEntries(findAll(panel, 'dt').map((dt) => [textOf(dt), textOf(dt.nextElementSibling)]));
  async function filter(condition, ...values) {
    if (condition) choose(find(panel, 'select'), condition);
    await find(panel, 'artifact-filter').updateComplete;
    const fields = findAll(panel, 'input, textarea');
    for (const [at, value] of values.entries()) {
      fields[at].value = value;
      fields[at].dispatchEvent(new Event('input', { bubbles: true }));
    }
    find(panel, 'form').requestSubmit();
    return fields[0];
  }
  return { panel, facts, filter };
}

async function chartData(view, choices) {
  button(view.dialog, 'Chart').click();
  const chart = find(view.dialog, 'artifact-chart');
  await until(() => find(chart, 'canvas'));
  if (!find(chart, 'td')) button(chart, 'Chart data').click();
  for (const [label, option] of Object.entries(choices)) {
    const field = await until(() => findAll(chart, 'label').find((other) => textOf(other).startsWith(label)));
    choose(field.querySelector('select'), option);
    await chart.updateComplete;
    await until(() => find(chart, '[aria-busy=false]'));
  }
  await find(chart, 'artifact-figure').updateComplete;
  return findAll(chart, 'td').map(textOf);
}

/** Resolves to the text of the next file that the page saves. */
function nextSavedFile() {
  const { click } = HTMLAnchorElement.prototype;
  return new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = function () {
      HTMLAnchorElement.prototype.click = click;
      resolve(fetch(this.href).then((response) => response.text()));
    };
  });
}

const close = async (view) => {
  button(view.dialog, 'Close').click();
  await until(() => !view.dialog.isConnected);
};

describe('exploring untidy columns', () => {
  it('shows types, and profiles amounts without the cells that are missing or do not fit', async () => {
    const view = await showExplorer(sourceOf(ORDERS), { id: 'a' });
    const types = ['item', 'price', 'shipped'].map((name) => view.header(name).getAttribute('aria-description'));
    expect(types).to.eql(['Text', 'Number', 'Date']);
    const { panel, facts } = await inspect(view, 'price');
    expect(facts()).to.include({ Missing: '1', Minimum: '$0.10', Maximum: '$1,207.90', Sum: '2,158', Median: '950' });
    expect(textOf(panel)).to.include('1 cell does not fit').and.include('on request');
    await expect(view.dialog).to.be.accessible();
    button(panel, 'Show these rows').click();
    await until(() => view.row(1)[0] === 'D');
  });

  it('says that a total row is left out of the figures, and counts it when asked', async () => {
    const view = await showExplorer(sourceOf('region,sales\nNorth,120\nSouth,30\nTotal,150\n'), { id: 'a' });
    const { facts } = await inspect(view, 'sales');
    await view.says('Row 3 looks like a total');
    expect(facts().Sum).to.equal('150');
    await expect(view.dialog).to.be.accessible();
    button(view.dialog, 'Count it').click();
    await until(() => facts().Sum === '300');
  });

  it('reads a filter as its column is, refuses what it cannot read, and lets a chip be edited', async () => {
    const view = await showExplorer(sourceOf(ORDERS), { id: 'a' });
    const { panel, filter } = await inspect(view, 'price');
    const field = await filter('is not', '812,50');
    await until(() => field.validationMessage.includes('such as 1,234.5'));
    await filter('is one of', '1,207.90 \n950');
    await view.says('2 of 5 rows match');

    button(view.dialog, 'Edit filter: price is one of').click();
    await until(() => find(panel, 'textarea').value === '1,207.90\n950');
    await filter('is between', '0', '1,000');
    await until(() => view.row(2)?.[0] === 'E');
    expect(findAll(view.dialog, '.chips li').map(textOf)).to.eql(['price is between 0 and 1,000']);
    await expect(view.dialog).to.be.accessible();
  });

  it('asks about a column that can be read in two ways, and lets the reader change a type', async () => {
    const view = await showExplorer(sourceOf('day\n01/12/2030\n02/01/2030\n'), { id: 'a' });
    view.header('day').querySelector('.name').click();
    await view.says('can be read in more than one way');
    await view.says('it is read as Date (12/31/2030)');
    button(view.dialog, 'Date (31/12/2030)').click();
    await until(() => view.row(1)[0] === '02/01/2030');
    expect(textOf(view.dialog)).not.to.include('more than one way');

    const { panel } = await inspect(view, 'day');
    choose(find(panel, '.type select'), 'Text');
    await until(() => view.header('day').getAttribute('aria-description') === 'Text');
  });

  it('marks what a search found', async () => {
    const view = await showExplorer(sourceOf(ORDERS), { id: 'a' });
    await view.search('REQ');
    expect(textOf(await until(() => view.inGrid('mark')))).to.equal('req');
  });

  it('charts dates in order and by interval, and neither rounds values nor groups years', async () => {
    const view = await showExplorer(sourceOf(ORDERS), { id: 'a' });
    const byYear = await chartData(view, { 'Chart type': 'Bar', 'Combine by': 'Sum', Interval: 'Year' });
    expect(byYear).to.eql(['2024', '950', '2025', '1,208']);
    const means = await chartData(view, { 'X axis': 'year', 'Y axis': 'lat', 'Combine by': 'Mean' });
    expect(means).to.eql(['2023', '47.3765', '2024', '47.37655', '2025', '47.37665']);
  });

  it('writes computed figures with the mark of their column', async () => {
    const chat = await mountChat({ artifactSource: sourceOf('n,whole\n1000.5,1\n812.50,1000\n') });
    chat.lang = 'de';
    await until(() => chat.env.locale.translate({}, 'explorer.sum') === 'Summe');
    const view = await openIn(chat, { id: 'a' });
    const { facts, filter } = await inspect(view, 'n');
    expect(facts()).to.include({ Minimum: '812.50', Median: '906.5', Summe: '1 813' });
    await filter('ist', '812,50');
    await until(() => view.row(1)[0] === '812.50');

    const field = await (await inspect(view, 'whole')).filter('ist', '1.000');
    await until(() => field.validationMessage.includes('ohne Tausendertrennzeichen'));
  });
});

describe('exporting and coming back', () => {
  it('exports the rows of a search that failed, and never all rows', async () => {
    let downloads = 0;
    const failOnce = () => (downloads++ === 0 ? Promise.reject(new Error('Offline')) : undefined);
    const view = await showExplorer(sourceOf('a\nx\ny\n', failOnce), { id: 'a' });
    await view.search('y');
    await until(() => button(view.dialog, 'Retry'));
    const saved = nextSavedFile();
    button(view.dialog, 'Export CSV').click();
    expect(await saved).to.equal('a\r\ny\r\n');
    await view.says('1 of 2 rows matches');
  });

  it('finishes an export after closing, and reopens with the search and the sort', async () => {
    let arrive;
    const arrival = new Promise((resolve) => (arrive = resolve));
    const view = await showExplorer(
      sourceOf('a\nx2\ny\nx1\n', () => arrival),
      { id: 'a' },
    );
    await view.search('x');
    view.header('a').querySelector('.name').click();
    const saved = nextSavedFile();
    button(view.dialog, 'Export CSV').click();
    await close(view);
    arrive();
    expect(await saved).to.equal('a\r\nx1\r\nx2\r\n');

    const again = await openIn(view.chat, { id: 'a' });
    await again.says('2 of 3 rows match');
    await until(() => again.row(1)[0] === 'x1');
    expect(find(again.dialog, '[type=search]').value).to.equal('x');
  });

  it('comes back to say that an export failed after closing', async () => {
    let fail;
    const failure = new Promise((_, reject) => (fail = reject));
    const view = await showExplorer(
      sourceOf('a\nx\n', () => failure),
      { id: 'a' },
    );
    button(view.dialog, 'Export CSV').click();
    await until(() => find(view.dialog, 'progress'));
    await close(view);
    fail(new Error('Offline'));
    await until(() => button(view.chat, 'Retry'));
  });
});
