import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { RowLayout } from '../../../src/elements/chat/list/row-layout.ts';

const rowsOf = (ids) => ids.map((id) => ({ id: String(id) }));
const upTo = (count) => Array.from({ length: count }, (_, n) => n);

function layoutOf(count, anchor) {
  const layout = new RowLayout();
  layout.setRows(rowsOf(upTo(count)));
  layout.anchorTo(anchor);
  layout.drawn = { start: anchor, end: anchor + 3 };
  return layout;
}

test('the anchor stays where it is, whatever is measured and whichever other rows come and go', () => {
  const heights = fc.array(fc.tuple(fc.nat(59), fc.nat(5000)));
  const property = fc.property(heights, fc.subarray(upTo(60)), fc.nat(20), (measured, gone, added) => {
    const layout = layoutOf(60, 30);
    const { anchor } = layout;
    for (const [position, height] of measured) layout.measure(position, height);
    const ids = [...upTo(added).map((n) => `earlier ${n}`), ...upTo(60).filter((n) => n === 30 || !gone.includes(n))];
    layout.setRows(rowsOf(ids));
    assert.deepEqual(layout.anchor, anchor);
    for (const [id, height] of new Map(measured))
      if (ids.includes(id)) assert.equal(layout.heightOf(ids.indexOf(id)), height);
  });
  fc.assert(property, { seed: 16 });
});

test('when the anchor goes, the next drawn row stays where it is', () => {
  const layout = layoutOf(60, 30);
  const top = layout.topOf(32);
  layout.setRows(rowsOf(upTo(60).filter((n) => n < 20 || n > 31)));
  assert.deepEqual(layout.anchor, { id: '32', top });
});

test('a million rows fit in a height that browsers lay out, and the scrollbar reaches each part of them', () => {
  for (const share of [0, 0.25, 0.999]) {
    const layout = layoutOf(1e6, 500_000);
    const height = layout.topOf(layout.drawn.end) + layout.gapBelow;
    assert.ok(height < 5e6);
    layout.scrolledTo(height * share, 600);
    assert.ok(Math.abs(layout.anchor.id - 1e6 * share) < 1000);
  }
});

test('at the end, a few rows too many stay drawn, but never too few', () => {
  const layout = layoutOf(60, 57);
  for (const position of [57, 58, 59]) layout.measure(position, 100);
  assert.deepEqual(layout.lastSpan(100, 2), { start: 57, end: 60 });
  assert.deepEqual(layout.lastSpan(100, 1), { start: 59, end: 60 });
  assert.deepEqual(layout.lastSpan(400, 2), { start: 56, end: 60 });
});
