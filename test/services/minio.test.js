// The tests of the S3 store once more, against a throwaway MinIO on loopback.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { freePorts } from '../../scripts/system.mjs';
import { S3Client } from '../../src/server/stores/s3-client.ts';
import { until } from '../support/stores.js';
import { condaProgram } from './conda.mjs';

const minio = condaProgram('minio-server', 'minio');
const dir = mkdtempSync(join(tmpdir(), 'minio-'));
const [accessKeyId, secretAccessKey] = [10, 20].map((size) => randomBytes(size).toString('hex'));
const address = `127.0.0.1:${(await freePorts(1))[0]}`;
const server = spawn(minio, ['server', join(dir, 'data'), '--address', address, '--certs-dir', join(dir, 'certs')], {
  stdio: 'ignore',
  env: {
    HOME: dir,
    MINIO_ROOT_USER: accessKeyId,
    MINIO_ROOT_PASSWORD: secretAccessKey,
    MINIO_UPDATE: 'off',
    MINIO_BROWSER: 'off',
  },
});
const exited = once(server, 'exit');
process.on('exit', () => server.kill('SIGKILL'));

const connection = {
  endpoint: `http://${address}`,
  bucket: 'artifacts',
  credentials: { accessKeyId, secretAccessKey },
};
await until(() => new S3Client(connection).call('PUT', '').catch(() => false));
Object.assign(process.env, {
  S3_ENDPOINT: connection.endpoint,
  S3_BUCKET: connection.bucket,
  S3_REGION: 'us-east-1',
  S3_ACCESS_KEY_ID: accessKeyId,
  S3_SECRET_ACCESS_KEY: secretAccessKey,
});
await import('./s3-store.test.js');

after(async () => {
  server.kill('SIGKILL');
  await exited;
  rmSync(dir, { recursive: true, force: true });
});
