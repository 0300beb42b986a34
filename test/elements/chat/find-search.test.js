import assert from 'node:assert/strict';
import { test } from 'node:test';
import { search, sectionsOf } from '../../../src/elements/chat/find/search.ts';
import { assistant } from '../../support/agent.js';

const count = (markdown, query) =>
  search(sectionsOf({ entry: { message: assistant(markdown) }, results: [] }), query).length;

test('find matches what is on screen, whatever markdown lies between', () => {
  const cases = [
    ['SELECT * FROM t', 'select * from', 1],
    ['`COUNT(*)` and COUNT(*)', 'count(*)', 2],
    ['rows[0]', 'rows[0]', 1],
    ['a _big_ deal, a **big**\ndeal', 'big deal', 2],
    ['a\\_b', 'a_b', 1],
    ['AT&amp;T', 'at&t', 1],
    ['see [the doc](https://example.com/hidden) now', 'doc now', 1],
    ['see [the doc](https://example.com/hidden) now', 'hidden', 0],
    ['order_id', 'orderid', 0],
    ['*'.repeat(5000), `${'*'.repeat(40)}x`, 0],
  ];
  for (const [markdown, query, expected] of cases) assert.equal(count(markdown, query), expected, query);
});
