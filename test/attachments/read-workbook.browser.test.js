import { expect } from '@open-wc/testing';
import { openStorage } from '../../src/storage/index.ts';
import { sheetRows, xlsx } from '../support/documents.js';
import { button, until } from '../support/dom.js';
import { mountEditor } from '../support/editor.js';

async function attach(sheets) {
  const storage = openStorage({ name: `workbook-${Math.random()}` });
  const mounted = await mountEditor({ storage, replies: ['Seen'] });
  mounted.choose(new File([xlsx(sheets)], 'Sales.xlsx'));
  return { ...mounted, storage };
}

async function sendAll({ agent, enter }) {
  enter();
  return until(() => agent.state.messages[0]);
}

describe('attaching a workbook', () => {
  it('makes an artifact of each sheet that has values', async () => {
    const calls = Array.from({ length: 2000 }, (_, index) => [`Call ${index}`, [45_352 + index, 1]]);
    const mounted = await attach({
      Calls: sheetRows(['Report'], [], ['Name', 'Day'], ...calls),
      Empty: '',
      汇率: sheetRows(['Rate'], [1.234]),
    });
    await until(() => mounted.tiles().join() === 'Sales.xlsx (Calls),Sales.xlsx (汇率)');
    const { content, attachments } = await sendAll(mounted);
    const { artifact } = attachments[0];
    expect(artifact).to.deep.include({ fileName: 'Sales (Calls).csv', totalRows: 2000, columnTypes: ['text', 'date'] });
    expect(content[0].text).to.contain(artifact.id).and.contain('["Report"]').and.not.contain('Call 1999');
    expect(content[1].text).to.contain('[["1.234"]]').and.contain('Sheets without cells: ["Empty"]');
    const page = await mounted.storage.artifactSource.preview(artifact.id, { offset: 1999, limit: 1 });
    expect(page.rows).to.eql([['Call 1999', '2029-08-21']]);
  });

  it('asks about the total of each sheet in turn, by its row in Excel', async () => {
    const sheet = sheetRows([], ['City', 'Sum'], ['Oslo', 5], ['Rome', 7], ['Total', 12]);
    const mounted = await attach({ North: sheet, South: sheet });
    for (const name of ['North', 'South']) {
      await until(() => mounted.alerts().startsWith(`Row 5 of Sales.xlsx (${name})`));
      button(mounted.editor, 'Read again').click();
    }
    await until(() => mounted.tiles().length === 2);
    const { attachments } = await sendAll(mounted);
    expect(attachments.map(({ artifact }) => artifact.totalRows)).to.eql([2, 2]);
  });
});
