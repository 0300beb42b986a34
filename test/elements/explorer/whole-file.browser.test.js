import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { openStorage } from '../../../src/storage/index.ts';
import { tableResult } from '../../../src/tools/index.ts';
import { button, find, findAll, focused, textOf, until } from '../../support/dom.js';
import { choose, press, explorerOfMock, showExplorer } from '../../support/explorer-dialog.js';

/** A source whose preview announces three rows, and whose download is `text`. */
const sourceOfFile = (text) => ({
  preview: async () => ({ columns: ['a'], rows: [['1'], ['2'], ['3']], totalRows: 3, offset: 0 }),
  download: async () => ({ body: new Blob([text]).stream() }),
});

const sortBy = (view, name) => view.header(name).querySelector('.name').click();
const downloads = async (view) => (await view.requests()).filter(({ endpoint }) => endpoint === 'download');

describe('exploring the whole file', () => {
  it('searches, sorts and filters all rows of a minimal backend from one download', async () => {
    const view = await explorerOfMock('rows=5000&token=secret');
    await view.search('名前 49');
    await view.says('111 of 5,000 rows match');

    view.grid().focus();
    await press('ArrowUp');
    await press('Enter');
    await press('Enter');
    await until(() => view.header('id').getAttribute('aria-sort') === 'descending');
    expect(view.row(1)[0]).to.equal('4999');
    expect(textOf(view.inGrid('[role=rowheader]'))).to.equal('4,999');

    await press('Alt+ArrowDown');
    await view.says('Profile of 111 matching rows');
    const panel = find(view.dialog, 'artifact-column');
    expect(findAll(panel, 'dd').map(textOf)).to.eql(['0', '111', '49', '4999', '499,944', '4,504', '4,944']);
    await expect(view.dialog).to.be.accessible();

    choose(find(panel, 'select'), 'is less than');
    const value = find(panel, 'input');
    value.focus();
    await sendKeys({ type: '1,00' });
    await press('Enter');
    await until(() => value.validationMessage.startsWith('Enter a number'));
    value.select();
    await sendKeys({ type: '1000' });
    await press('Enter');
    await view.says('11 of 5,000 rows match');
    await until(() => view.row(1)[0] === '499');

    button(view.dialog, 'Remove filter: id is less than 1000').focus();
    await press('Enter');
    await view.says('111 of 5,000 rows match');
    expect(focused() === view.grid()).to.be.true;
    expect(await downloads(view)).to.have.length(1);
  });

  it('leaves focus where it is while results arrive', async () => {
    const view = await explorerOfMock('rows=10');
    const download = button(view.dialog, 'Download full CSV');
    download.focus();
    sortBy(view, 'id');
    await until(() => view.inGrid('[aria-sort]'));
    expect(focused() === download).to.be.true;
  });

  it('offers a way back when nothing matches', async () => {
    const view = await explorerOfMock('rows=10');
    const box = await view.search('absent');
    (await until(() => button(view.dialog, 'Clear search'))).click();
    await view.says('10 rows in total');
    expect(box.value).to.equal('');
  });

  it('shows progress, and on cancel drops the download and the query', async () => {
    const view = await explorerOfMock('rows=5000');
    const { artifactSource } = view.chat;
    const id = `rows=5000&fail=stall&case=${Date.now()}`;
    view.chat.artifactSource = { ...artifactSource, download: (_, request) => artifactSource.download(id, request) };
    const box = await view.search('1');
    await until(() => find(view.dialog, 'progress')?.value > 0);
    expect(view.grid().getAttribute('aria-busy')).to.equal('true');
    expect(textOf(view.dialog)).not.to.include('match');

    button(view.dialog, 'Cancel').click();
    await view.says('5,000 rows in total');
    expect(box.value).to.equal('');
    const log = async () => (await fetch(`/mock/artifacts/log?${new URLSearchParams({ id })}`)).json();
    await until(async () => (await log())[0].closed);
  });

  it('never sorts a download that broke off, and sorts after a retry', async () => {
    const view = await explorerOfMock('rows=5000&fail=short&times=2');
    sortBy(view, 'amount');
    await view.says('incomplete');
    expect(view.inGrid('[aria-sort]')).to.be.null;
    button(view.dialog, 'Retry').click();
    await until(() => view.row(1)[2] === '0.50' && view.inGrid('[aria-sort]'));
  });

  it('refuses a file past the limit without downloading it, and still pages', async () => {
    const view = await explorerOfMock('rows=10000000&pages', { sizeBytes: 2e9 });
    const box = await view.search('kept');
    await view.says('larger than the limit of 525 MB');
    expect(box.value).to.equal('kept');
    view.grid().focus();
    await press('Control+End');
    await until(() => view.row(10_000_000));
    expect(await downloads(view)).to.be.empty;
  });

  it('shows the rows again as soon as a search is cleared, without waiting for the file', async () => {
    const source = { ...sourceOfFile(''), download: () => new Promise(() => {}) };
    const view = await showExplorer(source, { id: 'a' });
    const box = await view.search('x');
    await until(() => view.grid().ariaBusy === 'true');
    box.value = '';
    box.dispatchEvent(new InputEvent('input'));
    await until(() => view.grid().ariaBusy === 'false');
    await view.says('3 rows in total');
  });

  it('sorts a file with semicolons that the backend did not declare', async () => {
    const preview = async () => ({
      columns: ['a', 'b'],
      rows: [
        ['1', 'y'],
        ['2', 'x'],
      ],
      totalRows: 2,
    });
    const view = await showExplorer({ ...sourceOfFile('a;b\n1;y\n2;x\n'), preview }, { id: 'a' });
    sortBy(view, 'b');
    await until(() => view.row(1).at(-1) === 'x');
  });

  it('names the row at which a file is malformed', async () => {
    const view = await showExplorer(sourceOfFile('a\n1\n2,x\n3\n'), { id: 'a' });
    sortBy(view, 'a');
    await view.says('Row 2 of the file has more cells than the header');
  });

  it('says when the file has other rows than were announced', async () => {
    const view = await showExplorer(sourceOfFile('a\n1\n2\n'), { id: 'a' });
    sortBy(view, 'a');
    await view.says('The file has 2 rows, though 3 were announced');
    await view.says('2 rows in total');
  });

  it('ends its worker on closing', async () => {
    const { terminate } = Worker.prototype;
    let ended = 0;
    Worker.prototype.terminate = function () {
      ended++;
      terminate.call(this);
    };
    try {
      const view = await explorerOfMock('rows=10');
      sortBy(view, 'id');
      await until(() => view.inGrid('[aria-sort]'));
      expect(ended).to.equal(0);
      await press('Escape');
      await until(() => ended === 1);
    } finally {
      Worker.prototype.terminate = terminate;
    }
  });

  it('shows and finds the original text of a guarded file with another delimiter', async () => {
    const storage = openStorage({ name: `explorer-${Date.now()}` });
    const rows = [
      ['=A1', 'ä;x'],
      ["it's", '1.5'],
    ];
    const table = { store: storage.artifacts, tool: 'demo', columns: ['=a', 'b'], rows, delimiter: ';' };
    const { artifact } = (await tableResult({ ...table, scope: 'local' })).details;
    const view = await showExplorer(storage.artifactSource, { ...artifact, local: false });
    await view.search('=');
    await view.says('1 of 2 rows matches');
    expect(view.row(1)).to.eql(['=A1', 'ä;x']);
    expect(view.header('=a')).to.exist;
  });

  it('draws a chart of the matching rows that follows the theme and can be read as a table', async () => {
    const view = await explorerOfMock('rows=40');
    await view.search('名前 4');
    await view.says('2 of 40 rows match');
    button(view.dialog, 'Chart').click();
    const chart = find(view.dialog, 'artifact-chart');
    await until(() => find(chart, 'canvas'));
    choose(findAll(chart, 'select')[2], 'amount');
    await until(() => find(chart, 'canvas').getAttribute('aria-label') === 'Sum of amount by name');
    button(chart, 'Chart data').click();
    await until(() => find(chart, 'td'));
    expect(findAll(chart, 'td').map(textOf)).to.eql(['名前 40', '443.5', '名前 4', '111.5']);
    // The chart that was offered first has the same values, and fades while the chosen one is computed.
    await until(() => find(chart, 'artifact-figure[aria-busy=false]'));
    await expect(view.dialog).to.be.accessible();

    const hasColour = (colour) => {
      const canvas = find(chart, 'canvas');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width || 1, canvas.height || 1);
      return new Uint32Array(data.buffer).includes(colour);
    };
    const RED = 0xff0000ff;
    expect(hasColour(RED)).to.be.false;
    view.chat.parentElement.style.setProperty('--agent-accent', 'red');
    await until(() => hasColour(RED));
  });
});
