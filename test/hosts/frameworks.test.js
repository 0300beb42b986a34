import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { before, describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import express from 'express';
import { assistant, model, user } from '../support/agent.js';
import { App, tarball } from './support/app.js';
import { backend } from './support/backend.js';
import { keepsItsChildren, useOwnComponent } from './support/renderer.js';
import { attachFiles, button, doMainJob, shows, visit } from './support/visit.js';

/** Builds a host, then does the main job in it, followed by `more(page, app)`. */
const host = (name, more) => async () => {
  const app = await App.host(name);
  await app.run('npm', 'run', 'build');
  await visit((await backend(app)).use(express.static(app.path('dist'))), async (page) => {
    await doMainJob(page);
    await attachFiles(page);
    await more?.(page, app);
  });
};

it('works in React 19 under StrictMode', host('react', useOwnComponent));

it('works in Svelte 5, built by Vite 7', host('svelte', useOwnComponent));

it('works in a webpack 5 build', host('webpack'));

it('works in Angular 21', host('angular', keepsItsChildren));

it(
  'works in Vue 3 with a reactive session, and saves it',
  host('vue', async (page) => {
    await button(page, 'Save').click();
    await page.getByText('Restored 4 messages').waitFor();
    await useOwnComponent(page);
  }),
);

it(
  'is imported by a server render, and hydrates',
  host('ssr', async (page, app) => {
    assert.match(readFileSync(app.path('dist/index.html'), 'utf8'), /<agent-interface /);
    const options = await page.locator('agent-interface').evaluate((chat) => [chat.imageHosts, chat.noSettings]);
    assert.deepEqual(options, [['a.example', 'b.example'], true]);

    await page.goto('/?ask');
    await button(page, 'List the calls').click();
    await button(page, 'Approve').click();
    await shows(page, 'Here are the calls.');
  }),
);

describe('a Vite app with no configuration, and only pi 1.x', () => {
  let app;
  before(async () => (app = await App.host('vite')));

  const check = (listener) =>
    visit(listener, async (page) => {
      await doMainJob(page);
      await attachFiles(page);
    });

  it('builds and works', async () => {
    assert.equal(existsSync(app.path('node_modules/@mariozechner')), false);
    await app.run('npm', 'run', 'build');
    await check((await backend(app)).use(express.static(app.path('dist'))));
  });

  it('loads at most 70 kB gzipped, pi aside, to show a chat', async (t) => {
    app.write(
      'chat.html',
      `<agent-interface></agent-interface><script type="module">import 'agent-interface';</script>`,
    );
    const { build } = await app.import('vite');
    await build({ root: app.folder, logLevel: 'error', build: { rolldownOptions: { input: app.path('chat.html') } } });
    let bytes = 0;
    const site = (await backend(app))
      .use('/assets', (request, _, next) => {
        bytes += gzipSync(readFileSync(app.path(`dist${request.originalUrl}`))).length;
        next();
      })
      .use('/pi', express.static(app.path('node_modules/agent-interface/dist/standalone')))
      .use(express.static(app.path('dist')));
    await visit(site, async (page) => {
      await page.goto('/chat.html');
      const initialState = { model, messages: [user('A question'), assistant('A **plain** answer')] };
      await page.evaluate(async (initialState) => {
        const { Agent } = await import('/pi/pi-agent-core.js');
        document.querySelector('agent-interface').session = new Agent({ initialState, streamFn() {} });
      }, initialState);
      await shows(page, 'A plain answer');
    });
    t.diagnostic(`${bytes} bytes`);
    assert.ok(bytes > 0 && bytes <= 70_000, `${bytes} bytes`);
  });

  it('works on the dev server', async (t) => {
    await check((await backend(app)).use(await app.devServer(t)));
  });

  it('has nothing of DuckDB until it installs it, and then serves it itself', async (t) => {
    assert.equal(existsSync(app.path('node_modules/@duckdb')), false);
    await app.run('npm', 'install', '--no-save', '--ignore-scripts', tarball, '@duckdb/duckdb-wasm@1.32.0');
    app.write(
      'query.html',
      `<link rel="icon" href="data:,"><body><script type="module">
        import { queryTool } from 'agent-interface/duckdb';
        import { openStorage } from 'agent-interface/storage';
        import { tableResult } from 'agent-interface/tools';
        const place = { store: openStorage().artifacts, scope: 'page' };
        tableResult({ ...place, tool: 'prices', rows: [{ price: '$0.10' }, { price: '$0.20' }] })
          .then(({ details }) => queryTool(place).execute('call', { sql: 'SELECT sum(price) FROM t', tables: { t: details.artifact.id } }))
          .then(({ content }) => document.body.append('Total ' + JSON.parse(content[0].text).rows), (error) => document.body.append('Total ' + error.cause));
      </script>`,
    );
    const { build } = await app.import('vite');
    await build({ root: app.folder, logLevel: 'error', build: { rolldownOptions: { input: app.path('query.html') } } });
    for (const site of [express.static(app.path('dist')), await app.devServer(t)]) {
      await visit(express().use(site), async (page) => {
        await page.goto('/query.html');
        assert.equal((await page.getByText('Total').innerText()).trim(), 'Total 0.30');
      });
    }
  });
});
