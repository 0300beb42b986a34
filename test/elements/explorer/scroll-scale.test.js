import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { ScrollScale } from '../../../src/elements/explorer/grid/scroll-scale.ts';

const VIEW = 600;

it('moves the content one to one by small steps, all the way to either end, from wherever the scrollbar jumps', () => {
  const check = (height, place, step) => {
    const scale = new ScrollScale();
    scale.resize(height, VIEW);
    const scrollEnd = scale.height - VIEW;
    const scrollTo = (top) => scale.follow(Math.max(0, Math.min(top, scrollEnd)));
    scrollTo(Math.round(scrollEnd * place));
    const end = step < 0 ? 0 : height - VIEW;
    while (scale.top !== end) {
      const expected = Math.max(0, Math.min(scale.top + step, height - VIEW));
      scrollTo(scale.scrollTop + step);
      if (scale.top !== expected) assert.fail(`${scale.top} instead of ${expected}`);
    }
    assert.equal(scale.scrollTop, step < 0 ? 0 : scrollEnd);
  };
  const heights = fc.constantFrom(5000, 8_000_000, 8_000_030, 36_000_000, 360_000_000);
  const places = fc.double({ min: 0, max: 1, noNaN: true });
  fc.assert(fc.property(heights, places, fc.constantFrom(-1900, -700, 700, 1900), check), { seed: 1, numRuns: 60 });
});
