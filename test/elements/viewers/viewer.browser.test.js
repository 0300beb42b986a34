import { expect } from '@open-wc/testing';
import { ArtifactError } from '../../../src/artifacts/source/source.ts';
import { button, find, findAll, textOf, until } from '../../support/dom.js';
import { appears, mountViewer, pixelOf, png, says, showBytes, showText, sourceOf } from '../../support/viewer.js';

const open = (artifact, source) => mountViewer({ artifact }, { source });

describe('<artifact-viewer>', () => {
  it('fetches an artifact once, however often it is given an equal reference', async () => {
    const source = sourceOf({ a: 'SELECT 1;\n' });
    const viewer = await open({ id: 'a', fileName: 'query.sql' }, source);
    const keyword = await appears(viewer, '.code-keyword');
    expect(textOf(keyword)).to.equal('SELECT');
    expect(getComputedStyle(keyword).color).not.to.equal(getComputedStyle(keyword.parentElement).color);
    viewer.artifact = { ...viewer.artifact };
    await viewer.updateComplete;
    expect(source.asked).to.eql(['a']);
  });

  it('shows nothing of bytes that fail their checksum', async () => {
    const viewer = await open({ id: 'a', fileName: 'a.txt', crc32: '00000001' }, sourceOf({ a: 'forged' }));
    await says(viewer, 'not the original file');
    expect(textOf(viewer)).not.to.include('forged');
  });

  it('offers Retry after a lost connection, but not for a file that is gone', async () => {
    const failures = ['network'];
    const body = () => (failures.length ? Promise.reject(new ArtifactError(failures.pop(), '')) : 'arrived');
    const viewer = await open({ id: 'a', fileName: 'a.txt' }, sourceOf({ a: body, b: body }));
    (await until(() => button(viewer, 'Retry'))).click();
    await says(viewer, 'arrived');
    failures.push('gone');
    viewer.artifact = { id: 'b', fileName: 'b.txt' };
    await says(viewer, 'no longer available');
    expect(button(viewer, 'Retry')).to.equal(undefined);
  });

  for (const [artifact, message] of [
    [{ fileName: 'all.zip', mediaType: 'application/zip' }, 'no preview for this kind'],
    [{ fileName: 'all.log', mediaType: 'text/plain', sizeBytes: 3e8 }, 'The limit is 200 MB'],
  ]) {
    it(`fetches nothing of ${artifact.fileName}, says why and offers Download`, async () => {
      const source = sourceOf({});
      const viewer = await open({ id: 'a', ...artifact }, source);
      await says(viewer, message);
      await until(() => button(viewer, 'Download'));
      expect(source.asked).to.eql([]);
    });
  }

  it('hangs up on a file of unknown size once it is over the limit', async () => {
    let cancelled = false;
    const chunk = new Uint8Array(4e6);
    const endless = new ReadableStream({ pull: (stream) => stream.enqueue(chunk), cancel: () => (cancelled = true) });
    const viewer = await open({ id: 'a', fileName: 'a.png' }, sourceOf({ a: endless }));
    await says(viewer, 'The limit is 100 MB');
    await until(() => cancelled);
  });

  it('says that a file is empty', async () => says(await showBytes('a.png', ''), 'This file is empty.'));
});

describe('text', () => {
  const rowsOf = (viewer) => findAll(viewer, '.row');

  it('grows in place while it streams, and keeps its end in view', async () => {
    const lines = (count) => Array.from({ length: count }, (_, n) => `line ${n + 1}`).join('\n');
    const viewer = await showText('a.txt', lines(40), { streaming: true });
    const first = await appears(viewer, '.row');
    viewer.content = { fileName: 'a.txt', text: lines(90) };
    await says(viewer, '90 lines');
    expect(rowsOf(viewer)[0]).to.equal(first);
    const scroller = find(viewer, '.scroller');
    await until(() => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 2);
  });

  it('reaches the last of more lines than a browser can lay out, with few rows in the page', async () => {
    const viewer = await showBytes('big.log', `${'x\n'.repeat(1_999_999)}the end\n`);
    await says(viewer, '2,000,000 lines');
    const scroller = find(viewer, '.scroller');
    scroller.scrollTop = scroller.scrollHeight;
    await says(viewer, 'the end');
    const last = rowsOf(viewer).at(-1);
    expect(last.dataset.number).to.equal('2000000');
    expect(last.getBoundingClientRect().bottom).to.be.closeTo(scroller.getBoundingClientRect().bottom, 24);
    expect(rowsOf(viewer).length).to.be.below(150);
  });

  it('reads UTF-16 by its mark, and says so when bytes are not UTF-8', async () => {
    await says(await showBytes('a.txt', Uint16Array.from([0xfeff, 0x5a, 0x6f, 0xeb])), 'Zoë');
    await says(await showBytes('a.txt', Uint8Array.from([0x5a, 0x6f, 0xeb, 0x21])), 'could not be read');
  });
});

describe('an image', () => {
  it('fits its box, and zooms around the middle', async () => {
    const viewer = await showBytes('wide.png', await png(3000, 1000));
    await says(viewer, '3000 × 1000');
    const [canvas, scroller] = [find(viewer, 'canvas'), find(viewer, '.scroller')];
    await until(() => canvas.offsetWidth === scroller.offsetWidth - 32);
    expect(pixelOf(canvas, 10, 10)).to.eql([255, 0, 0, 255]);
    button(viewer, 'Zoom in').click();
    await until(() => canvas.offsetWidth === 1500);
    expect(scroller.scrollLeft).to.be.closeTo((scroller.scrollWidth - scroller.clientWidth) / 2, 10);
    button(viewer, 'Fit to view').click();
    await until(() => canvas.offsetWidth < 780);
  });

  it('says that it is damaged, and still downloads', async () => {
    const viewer = await showBytes('a.png', 'not a picture');
    await says(viewer, 'damaged');
    expect(button(viewer, 'Download')).not.to.equal(undefined);
  });
});
