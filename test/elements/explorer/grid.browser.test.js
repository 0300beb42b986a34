import { expect } from '@open-wc/testing';
import { resetMouse, sendKeys, sendMouse } from '@web/test-runner-commands';
import { frames } from '../../support/chat.js';
import { button, find, findAll, focused, textOf, until } from '../../support/dom.js';
import { press, explorerOfMock, showExplorer } from '../../support/explorer-dialog.js';

const middleOf = (element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [Math.round(left + width / 2), Math.round(top + height / 2)];
};

async function dragBetween(from, to) {
  await sendMouse({ type: 'move', position: from });
  await sendMouse({ type: 'down' });
  await sendMouse({ type: 'move', position: to });
  await sendMouse({ type: 'up' });
}

/** A source that has only pages, and counts no rows. */
const pagesOf = (columns, rows) => ({
  preview: async (_, { offset, limit }) => ({ columns, rows: rows.slice(offset, offset + limit), offset }),
});

describe('the preview grid', () => {
  afterEach(() => resetMouse());

  it('opens on the first 200 rows, all readable, from one request', async () => {
    const view = await explorerOfMock('rows=38263&pages');
    await until(() => view.row(200));
    expect(findAll(view.dialog, '[role=rowheader]')).to.have.length(200);
    expect(view.row(200)).to.eql(['200', '名前 200', '363.50']);
    expect(findAll(view.dialog, '[role=columnheader]').map(textOf)).to.eql(['Row', 'id', 'name', 'amount']);
    await view.says('38,263 rows in total');
    expect(button(view.dialog, 'Download full CSV')).to.exist;
    expect(focused() === view.grid()).to.be.true;
    expect((await view.requests()).map(({ endpoint, limit }) => `${endpoint} ${limit}`)).to.eql(['preview 200']);
    await expect(view.dialog).to.be.accessible();
  });

  it('says when there are no rows, when the file is cut, and why it cannot open', async () => {
    const empty = await explorerOfMock('rows=0', { truncated: true });
    await empty.says('The result has no rows');
    await empty.says('This file is cut');
    await expect(empty.dialog).to.be.accessible();
    empty.dialog.close();

    const failed = await explorerOfMock('fail=401&times=1');
    await failed.says('signed out');
    button(failed.dialog, 'Retry').click();
    await until(() => failed.row(1));
  });

  it('reaches the last of 10,000,000 rows and 500 columns by keyboard, without a download', async () => {
    const view = await explorerOfMock('rows=10000000&columns=500&pages');
    await press('Control+End');
    await until(() => textOf(view.active()) === 'c500-10000000');
    expect(view.isInView(view.active())).to.be.true;
    await press('ArrowUp');
    await press('Home');
    await until(() => textOf(view.active()) === '9999999' && view.isInView(view.active()));
    await until(() => findAll(view.dialog, '[role=gridcell]').length < 1000);
    await press('Control+Home');
    await until(() => textOf(view.active()) === '1' && view.isInView(view.active()));
    expect((await view.requests()).every(({ endpoint }) => endpoint === 'preview')).to.be.true;
  });

  it('maps scrollbar jumps in proportion and small moves one to one', async () => {
    const view = await explorerOfMock('rows=10000000&pages');
    const grid = view.grid();
    const cellInView = () => findAll(grid, '[aria-busy=false] > [role=gridcell]').findLast(view.isInView);
    grid.scrollTop = (grid.scrollHeight - grid.clientHeight) / 2;
    await until(() => Math.abs(cellInView()?.parentElement.getAttribute('aria-rowindex') - 5_000_000) < 50);
    const cell = cellInView();
    const { top } = cell.getBoundingClientRect();
    grid.scrollTop += 40;
    await frames(3);
    expect(cell.getBoundingClientRect().top).to.be.closeTo(top - 40, 1);
    grid.scrollTop = grid.scrollHeight;
    await until(() => cellInView()?.parentElement.getAttribute('aria-rowindex') === '10000001');
  });

  it('goes to a row, filling the view from pages shorter than it asked for', async () => {
    const view = await explorerOfMock('rows=5000&pages&cap=3');
    find(view.dialog, '[name=row]').focus();
    await sendKeys({ type: '4321' });
    await press('Enter');
    await until(() => textOf(view.active()) === '4321' && view.row(4330));
    expect(view.isInView(view.active())).to.be.true;
    expect(view.row(4330)[0]).to.equal('4330');
  });

  it('scrolls a backend that cannot page through one download, and never shows page 1 again', async () => {
    const view = await explorerOfMock('rows=3000&token=secret');
    await press('Control+End');
    expect((await until(() => view.row(3000)))[0]).to.equal('3000');
    view.grid().scrollTop /= 2;
    expect((await until(() => view.row(1500)))[0]).to.equal('1500');
    expect((await view.requests()).map(({ endpoint }) => endpoint)).to.eql(['preview', 'preview', 'download']);
  });

  it('finds the end when the backend gives no total', async () => {
    const view = await showExplorer(
      pagesOf(
        ['n'],
        Array.from({ length: 230 }, (_, at) => [String(at + 1)]),
      ),
      { id: 'a' },
    );
    await view.says('Total not known');
    await press('Control+End');
    await until(() => view.row(205));
    await press('Control+End');
    await view.says('230 rows in total');
  });

  it('resizes columns by drag and by keyboard', async () => {
    const view = await explorerOfMock('rows=5');
    const width = () => view.header('id').offsetWidth;
    const before = width();
    const [x, y] = middleOf(view.header('id').querySelector('.resizer'));
    await dragBetween([x, y], [x + 50, y]);
    await until(() => width() === before + 50);
    await press('ArrowUp');
    await press('Shift+ArrowLeft');
    await until(() => width() === before + 34);
    expect(await view.requests()).to.have.length(1);
  });

  it('follows the reading direction', async () => {
    const view = await explorerOfMock('rows=5&columns=40');
    view.chat.dir = 'rtl';
    await press('ArrowLeft');
    await until(() => textOf(view.active()) === '名前 1');
    await press('End');
    await until(() => textOf(view.active()) === 'c40-1' && view.isInView(view.active()));
  });

  it('shows a long cell in full, and markup as text', async () => {
    const long = `<img src=x onerror=alert(1)>\n${'长'.repeat(60_000)}`;
    const view = await showExplorer(pagesOf(['text'], [[long]]), { id: 'a' });
    expect(view.row(1)[0]).to.have.length(501);
    await press('Enter');
    (await until(() => button(view.dialog, 'Show the rest'))).click();
    await until(() => find(view.dialog, '.cell-text').textContent === long);
    expect(find(view.dialog, 'img')).to.be.undefined;
    await press('Escape');
    await until(() => !find(view.dialog, '.cell-text') && focused() === view.grid());
  });

  describe('copying', () => {
    let copied;
    let refusals;
    beforeEach(() => {
      copied = [];
      refusals = 0;
      // Tests may not read the system's clipboard.
      navigator.clipboard.writeText = async (text) => {
        if (refusals-- > 0) throw new DOMException('No gesture', 'NotAllowedError');
        copied.push(text);
      };
    });
    afterEach(() => delete navigator.clipboard.writeText);

    it('gives a dragged range as tab-separated text that no spreadsheet would run', async () => {
      const rows = [
        ['x', '=1+1', '-7.50'],
        ['y', 'a\t=b', 'say "c"\nd'],
        ['z', '', ''],
      ];
      const view = await showExplorer(pagesOf(['a', 'b', 'c'], rows), { id: 'a', totalRows: 3 });
      await dragBetween(middleOf(view.inGrid('#cell0-1')), middleOf(view.inGrid('#cell1-2')));
      await press('Control+c');
      await view.says('Copied 4 cells');
      expect(copied).to.eql([`'=1+1\t-7.50\r\n"a\t=b"\t"say ""c""\nd"`]);
    });

    it('fetches rows that are not loaded, and keeps them for a second try', async () => {
      const view = await explorerOfMock('rows=2500&pages&cap=700');
      refusals = 1;
      await press('Control+a');
      await press('Control+c');
      await view.says('did not allow copying');
      find(view.dialog, '.notice .outlined').click();
      const [header, ...lines] = (await until(() => copied[0])).split('\r\n');
      expect(header).to.equal('id\tname\tamount');
      expect(lines.map((line) => parseInt(line))).to.eql(Array.from({ length: 2500 }, (_, at) => at + 1));
    });

    it('refuses a range past the limit at once', async () => {
      const view = await explorerOfMock('rows=10000000&pages');
      await press('Control+a');
      await press('Control+c');
      await view.says('Nothing was copied');
      expect(copied).to.be.empty;
      expect(await view.requests()).to.have.length(1);
    });
  });
});
