// Starts a throwaway PostgreSQL on loopback, installing Debian's package when there is none.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { aptInstall, findProgram, freePorts, isRoot, requireProgram } from '../../scripts/system.mjs';

const DEBIAN_HOME = '/usr/lib/postgresql';

function findInitdb() {
  const versions = existsSync(DEBIAN_HOME) ? readdirSync(DEBIAN_HOME).sort((a, b) => b - a) : [];
  return findProgram(...versions.map((version) => join(DEBIAN_HOME, version, 'bin/initdb')), 'initdb');
}

/** The options with which to start PostgreSQL or PgBouncer, which refuse to run as root. */
export function unprivileged() {
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return isRoot ? { uid: id('-u'), gid: id('-g') } : {};
}

export async function startPostgres() {
  if (!findInitdb()) aptInstall('postgresql');
  const bin = dirname(realpathSync(findInitdb()));
  const folder = mkdtempSync(join(tmpdir(), 'agent-interface-postgres-'));
  const data = join(folder, 'data');

  const owner = unprivileged();
  if (isRoot) chownSync(folder, owner.uid, owner.gid);
  const run = (program, ...args) =>
    execFileSync(join(bin, program), ['-D', data, ...args], { cwd: folder, stdio: 'pipe', ...owner });

  function stop() {
    if (existsSync(join(data, 'postmaster.pid'))) run('pg_ctl', '--mode=immediate', 'stop');
    rmSync(folder, { recursive: true, force: true });
  }

  const password = randomUUID();
  const [port] = await freePorts(1);
  const settings = `-h 127.0.0.1 -p ${port} -k '' -c fsync=off -c timezone=UTC -c ssl=on`;
  try {
    writeFileSync(join(folder, 'password'), password);
    run('initdb', '-U', 'postgres', '--auth=scram-sha-256', '--pwfile=password', '-E', 'UTF8', '--no-locale', '-N');
    const certificate = 'req -x509 -nodes -newkey rsa:2048 -subj /CN=localhost -keyout server.key -out server.crt';
    execFileSync(requireProgram(['openssl'], ['openssl']), certificate.split(' '), {
      cwd: data,
      stdio: 'pipe',
      ...owner,
    });
    run('pg_ctl', '--wait', '--log=log', '-o', settings, 'start');
  } catch (error) {
    stop();
    throw error;
  }
  const env = { DATABASE_URL: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`, PSQL: join(bin, 'psql') };
  return { env, stop };
}
