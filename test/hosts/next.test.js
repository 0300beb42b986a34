import assert from 'node:assert/strict';
import { cpSync, existsSync } from 'node:fs';
import { it } from 'node:test';
import { App } from './support/app.js';
import { attachFiles, doMainJob, visit } from './support/visit.js';

// Next serves the handlers itself, and rewrites their responses on the way.
it('works in a Next.js 16 production build, page and route handlers, with no pg', async (t) => {
  const app = await App.host('next');
  cpSync('test/hosts/support/handlers.js', app.path('src/handlers.js'));
  assert.equal(existsSync(app.path('node_modules/pg')), false);
  const log = await app.run('npm', 'run', 'build');
  assert.doesNotMatch(log, /warning/i);
  await visit(await app.nextServer(t), async (page) => {
    await doMainJob(page);
    await attachFiles(page);
  });
});
