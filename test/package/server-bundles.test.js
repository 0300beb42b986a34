// A host's bundler meets the import of `pg` whether or not the host uses PostgreSQL.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { describe, it } from 'node:test';
import { App, tarball } from '../hosts/support/app.js';

// Its "database" hangs up, which only a `pg` that has loaded can report.
const PROGRAM = `
  import { createServer } from 'node:net';
  import { postgresSource } from 'agent-interface/server';

  const server = createServer((socket) => socket.resume().end()).listen(0, '127.0.0.1', () => {
    postgresSource({ connection: { host: '127.0.0.1', port: server.address().port, user: 'nobody' } })
      .query('SELECT 1', { scope: 'a', signal: new AbortController().signal })
      .catch((error) => console.log(error.message))
      .finally(() => server.close());
  });`;

const VITE_CONFIG = `export default { ssr: { noExternal: true }, build: { ssr: 'main.js', outDir: 'out/vite' } };`;

const BUNDLERS = {
  webpack: 'webpack ./main.js --mode production --no-optimization-minimize --target node -o out/webpack',
  esbuild: 'esbuild main.js --bundle --platform=node --outfile=out/esbuild/main.js',
  vite: 'vite build',
};

describe('the server entry in a bundle', () => {
  const app = new App();
  app.write('package.json', '{ "type": "module" }');
  app.write('main.js', PROGRAM);
  app.write('vite.config.js', VITE_CONFIG);

  for (const [situation, packages, outcome] of [
    ['without pg', [tarball, 'webpack@5', 'webpack-cli@6', 'esbuild', 'vite@8'], /needs the "pg" package/],
    ['with pg', ['pg@8'], /Connection terminated unexpectedly/],
  ]) {
    it(`builds and runs ${situation}`, async () => {
      await app.run('npm', 'install', '--ignore-scripts', ...packages);
      for (const [name, command] of Object.entries(BUNDLERS)) {
        await app.run('npx', ...command.split(' '));
        // Away from node_modules, as a bundle is deployed.
        const deployed = new App();
        cpSync(app.path(`out/${name}`), deployed.folder, { recursive: true });
        deployed.write('package.json', JSON.stringify({ type: name === 'vite' ? 'module' : 'commonjs' }));
        assert.match(await deployed.run(process.execPath, 'main.js'), outcome, name);
      }
    });
  }
});
