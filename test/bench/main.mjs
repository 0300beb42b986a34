// npm run bench [suite…] [scenario…] [-- --runs=N]: installs what it needs, builds the package and runs the suites.
import { execSync, spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { fileURLToPath } from 'node:url';

const here = fileURLToPath(new URL('.', import.meta.url));
const root = fileURLToPath(new URL('../..', import.meta.url));
const modified = (path) => statSync(here + path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
// Standard output is kept for the tables.
const run = (command, cwd) => execSync(command, { cwd, stdio: ['ignore', process.stderr, 'inherit'] });

const suites = readdirSync(`${here}suites`).flatMap((file) => /^(.+)\.js$/.exec(file)?.[1] ?? []);
const words = process.argv.slice(2);
const named = suites.filter((suite) => words.includes(suite));
const rest = words.filter((word) => !suites.includes(word));
// Without `--`, npm takes the option for its own and passes it on in the environment.
if (process.env.npm_config_runs) rest.unshift(`--runs=${process.env.npm_config_runs}`);
if (named.length === 0 && rest.some((word) => !word.startsWith('--'))) {
  console.error(`Name a suite before its scenarios. The suites are ${suites.join(', ')}.`);
  process.exit(2);
}

run('node scripts/install.mjs --browser', root);
if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  run('npm ci --ignore-scripts --loglevel=error', here);
}
run('npx vite build --logLevel=warn', root);

const memory = Math.round(totalmem() / 2 ** 30);
console.log(`${cpus().length} × ${cpus()[0].model}, ${memory} GB, Node ${process.versions.node}`);
for (const suite of named.length ? named : suites) {
  console.log(`\n## ${suite}`);
  const command = ['--import', 'tsx', `${here}suites/${suite}.js`, ...rest];
  if (spawnSync(process.execPath, command, { cwd: root, stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
