// Starts a throwaway PgBouncer on loopback, installing Debian's package when there is none.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePorts, requireProgram } from '../../scripts/system.mjs';
import { until } from '../support/stores.js';
import { unprivileged } from './postgres.mjs';

/** Pools the connections of `databaseUrl` until test `t` ends, and gives the URL to use in its place. */
export async function startPgBouncer(t, databaseUrl, settings) {
  const program = requireProgram(['pgbouncer', '/usr/sbin/pgbouncer'], ['pgbouncer']);
  const url = new URL(databaseUrl);
  const [port] = await freePorts(1);
  const folder = mkdtempSync(join(tmpdir(), 'agent-interface-pgbouncer-'));
  chmodSync(folder, 0o755);
  const own = { listen_addr: '127.0.0.1', listen_port: port, unix_socket_dir: '', auth_file: 'users', ...settings };
  const lines = Object.entries(own).map(([name, value]) => `${name} = ${value}`);
  const databases = `* = host=${url.hostname} port=${url.port}`;
  writeFileSync(join(folder, 'pgbouncer.ini'), ['[databases]', databases, '[pgbouncer]', ...lines, ''].join('\n'));
  writeFileSync(join(folder, 'users'), `"${url.username}" "${url.password}"\n`);

  const child = spawn(program, ['pgbouncer.ini'], { cwd: folder, ...unprivileged() });
  const exited = once(child, 'exit');
  t.after(async () => {
    child.kill('SIGKILL');
    await exited;
    rmSync(folder, { recursive: true });
  });
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  await until(() => log.includes('process up') || child.exitCode !== null);
  if (child.exitCode !== null) throw new Error(log);
  return Object.assign(url, { port }).href;
}
