import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isListed } from '../../src/markdown/urls.ts';

test('an image host is listed by its name, its name and port, or a wildcard for subdomains', () => {
  const hosts = ['Charts.test', '*.cdn.test', 'files.test:8080'];
  const listed = (host) => isListed(new URL(`https://${host}/a.png`), hosts);
  for (const host of ['charts.test', 'charts.test:444', 'a.cdn.test', 'a.b.cdn.test', 'files.test:8080']) {
    assert.ok(listed(host), host);
  }
  for (const host of ['a.charts.test', 'charts.test.other.test', 'cdn.test', 'mycdn.test', 'files.test']) {
    assert.ok(!listed(host), host);
  }
});
