// Runs the Node tests. Node 20's test runner takes no patterns.
import { spawnSync } from 'node:child_process';
import { testFiles } from './test-files.mjs';

const { status } = spawnSync(process.execPath, ['--import=tsx', '--test', ...testFiles('node')], { stdio: 'inherit' });
process.exit(status ?? 1);
