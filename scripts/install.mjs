// Lets `npm start` and `npm test` work alone in a fresh clone. `--browser` also makes sure of a Chrome.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { aptInstall, canUseApt, findChrome } from './system.mjs';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const run = (command) => execSync(command, { stdio: 'inherit' });

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  run('npm ci --include=dev --ignore-scripts --loglevel=error');
}

if (process.argv.includes('--browser') && !(await findChrome())) {
  if (canUseApt()) aptInstall('chromium', 'fonts-noto-cjk');
  else run('npx playwright-core install chromium');
}
