// Runs a throwaway SeaweedFS on loopback, as the S3 service for tests and benchmarks.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AwsClient } from 'aws4fetch';
import { freePorts } from '../../scripts/system.mjs';
import { condaProgram } from './conda.mjs';

const HOST = '127.0.0.1';
const SERVERS = ['master', 'volume', 'filer', 's3'];

/** Resolves, once an object can be written, to the `S3_*` variables and a function that stops it and drops its data. */
export async function startSeaweedFS() {
  const weed = condaProgram('seaweedfs', 'weed');
  const dir = mkdtempSync(join(tmpdir(), 'seaweedfs-'));
  const [accessKeyId, secretAccessKey] = [10, 20].map((size) => randomBytes(size).toString('hex'));
  const credentials = [{ accessKey: accessKeyId, secretKey: secretAccessKey }];
  const actions = ['Admin', 'Read', 'Write', 'List'];
  writeFileSync(join(dir, 's3.json'), JSON.stringify({ identities: [{ name: 'test', credentials, actions }] }));

  const ports = await freePorts(2 * SERVERS.length);
  const flags = {
    dir,
    ip: HOST,
    'ip.bind': HOST,
    ...Object.fromEntries(SERVERS.map((name, at) => [`${name}.port`, ports[at]])),
    ...Object.fromEntries(SERVERS.map((name, at) => [`${name}.port.grpc`, ports[SERVERS.length + at]])),
    'master.telemetry': false,
    'master.peers': 'none',
    'volume.max': 32,
    'volume.minFreeSpace': '100MiB',
    'filer.localSocket': join(dir, 'filer.sock'),
    s3: true,
    's3.config': join(dir, 's3.json'),
    's3.localSocket': join(dir, 's3.sock'),
    's3.port.iceberg': 0,
  };
  const args = Object.entries(flags).map(([name, value]) => `-${name}=${value}`);
  const server = spawn(weed, ['server', ...args], { cwd: dir, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  server.stderr.on('data', (text) => (log = (log + text).slice(-4000)));
  const exited = once(server, 'exit');

  async function stop() {
    server.kill('SIGKILL');
    await exited;
    rmSync(dir, { recursive: true, force: true });
    // No flag moves these.
    for (const name of SERVERS)
      rmSync(`/tmp/seaweedfs-${name}-grpc-${flags[`${name}.port.grpc`]}.sock`, { force: true });
  }

  const env = {
    S3_ENDPOINT: `http://${HOST}:${flags['s3.port']}`,
    S3_BUCKET: 'artifacts',
    S3_REGION: 'us-east-1',
    S3_ACCESS_KEY_ID: accessKeyId,
    S3_SECRET_ACCESS_KEY: secretAccessKey,
  };
  const s3 = new AwsClient({ accessKeyId, secretAccessKey, service: 's3', region: env.S3_REGION, retries: 0 });
  const put = (path, body) =>
    s3.fetch(`${env.S3_ENDPOINT}/${env.S3_BUCKET}${path}`, { method: 'PUT', body }).catch(() => undefined);

  for (const deadline = Date.now() + 90_000; Date.now() < deadline && server.exitCode === null; await sleep(100)) {
    await put('');
    // A new master lets the first write through, and then holds the next for 15 seconds while it warms up.
    if ((await put('/ready', '1'))?.ok && (await put('/ready', '2'))?.ok) return { env, stop };
  }
  await stop();
  throw new Error(`SeaweedFS did not start:\n${log}`);
}
